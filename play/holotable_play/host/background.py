"""Thinking, away from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

T = TypeVar("T")

# More would think no faster, and would leave the event loop a smaller share of the interpreter.
_THINKERS = ThreadPoolExecutor(2, "thinking")


async def in_background(work: Callable[[Callable[[], bool]], T]) -> T:
    """The work is given a function that tells whether this call has been cancelled, and must then stop."""
    cancelled = Event()
    try:
        return await asyncio.wrap_future(_THINKERS.submit(work, cancelled.is_set))
    finally:
        cancelled.set()
