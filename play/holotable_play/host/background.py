"""Thinking, away from the event loop. A standard pool's threads would delay the program's end."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")

_THINKERS = 2  # More would think no faster, and would leave the event loop less of the interpreter.


async def in_background(work: Callable[[Callable[[], bool]], T]) -> T:
    """The work is given a function that tells whether this call has been cancelled, and should then stop."""
    future, cancelled = Future[T](), Event()
    _pool().put(partial(fulfil, future, partial(work, cancelled.is_set)))
    try:
        return await asyncio.wrap_future(future)
    finally:
        cancelled.set()


async def in_a_thread(work: Callable[[], T]) -> T:
    """One of its own, for a wait on the network, which must delay nothing else."""
    future = Future[T]()
    Thread(target=fulfil, args=(future, work), daemon=True).start()
    return await asyncio.wrap_future(future)


def fulfil(future: Future[T], work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)


@cache
def _pool() -> SimpleQueue[Callable[[], None]]:
    sys.setswitchinterval(0.0005)  # So that a thinking bot soon gives way to a key or a tap.
    jobs = SimpleQueue[Callable[[], None]]()

    def think() -> None:
        while True:
            jobs.get()()

    for _ in range(_THINKERS):
        Thread(target=think, daemon=True).start()
    return jobs
