"""Thinking that must never hold up the screen, or the quit."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


async def in_background(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, whose threads would make the program wait for them before it ends."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


class _AbandonedError(Exception):
    pass


async def with_progress(
    work: Callable[[Callable[[int, int], None]], T], show: Callable[[float], object]
) -> T:
    """Long work that reports how far it is. Once this is cancelled, its next report stops it."""
    share, wanted = 0.0, True

    def report(done: int, total: int) -> None:
        nonlocal share
        if not wanted:
            raise _AbandonedError
        share = done / max(1, total)

    task = asyncio.ensure_future(in_background(lambda: work(report)))
    try:
        while not task.done():
            show(share)
            await asyncio.wait([task], timeout=0.1)
        return task.result()
    finally:
        wanted = False
        task.cancel()
