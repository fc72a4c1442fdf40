"""Long work beside a screen, with a progress bar."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from holotable_play.host.background import in_background

T = TypeVar("T")


class _AbandonedError(Exception):
    pass


async def with_progress(
    work: Callable[[Callable[[int, int], None]], T], show: Callable[[float], object]
) -> T:
    """The work reports how far it is. Once this is cancelled, its next report stops it."""
    share = 0.0

    def run(cancelled: Callable[[], bool]) -> T:
        def report(done: int, total: int) -> None:
            nonlocal share
            if cancelled():
                raise _AbandonedError
            share = done / max(1, total)

        return work(report)

    task = asyncio.ensure_future(in_background(run))
    try:
        while not task.done():
            show(share)
            await asyncio.wait([task], timeout=0.1)
        return task.result()
    finally:
        task.cancel()
