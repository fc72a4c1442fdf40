"""Thinking that must never hold up a client, or the end of the program."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")


async def in_background(work: Callable[[Callable[[], bool]], T]) -> T:
    """Like `asyncio.to_thread`, whose threads would make the program wait for them before it ends.

    The work is given a function that tells whether this call has been cancelled, so that it can stop.
    """
    future: Future[T] = Future()
    cancelled = Event()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work(cancelled.is_set))
            except Exception as error:
                future.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        return await asyncio.wrap_future(future)
    finally:
        cancelled.set()
