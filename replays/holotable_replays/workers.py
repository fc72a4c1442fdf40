"""Work shared among processes that stop at once, and quietly, when their caller does.

The standard pools don't: one can't end a task under way, and the other waits for ever on a killed worker.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[int, int], object]
"""It is told how much is done, and out of how much. It may raise, to cancel."""

_SEND_EVERY = 0.01  # Seconds.


def no_progress(done: int, total: int) -> None:
    pass


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def results_of(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int, progress: Progress
) -> Iterator[Result]:
    """Like `map`, with the items dealt out in turn to this process and at most `jobs - 1` others."""
    jobs = max(1, min(jobs, len(items), cores()))
    with ExitStack() as stack:
        shares = [
            map(work, items[::jobs]),
            *[_start(work, items[job::jobs], stack) for job in range(1, jobs)],
        ]
        for done in range(len(items)):
            progress(done, len(items))
            yield next(shares[done % jobs])
    progress(len(items), len(items))


def _start(work: Callable[[Item], Result], items: Sequence[Item], stack: ExitStack) -> Iterator[Result]:
    """The results of a new worker. Closing the stack ends it."""
    import multiprocessing  # Slow to import, and seldom needed.

    # A fork saves loading the program again, but it is safe only on Linux and with no other thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe(duplex=False)
    stack.enter_context(pipe)
    process = context.Process(target=_work, args=(work, items, far_end, pipe), daemon=True)
    with far_end, _ignoring_ctrl_c():
        process.start()
        stack.callback(process.join)
        stack.callback(process.terminate)
    return _received(pipe)


def _received(pipe: Any) -> Iterator[Any]:
    while True:
        try:
            batch = pipe.recv()
        except (EOFError, OSError):
            raise HolotableError(Message("A worker process stopped early. Try again.")) from None
        if isinstance(batch, HolotableError):
            raise batch
        yield from batch


def _work(work: Callable[[Item], object], items: Sequence[Item], pipe: Any, callers_end: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Unwinds, so that no half-written file stays.
    callers_end.close()  # Or this copy would keep it from noticing that the caller is gone.
    batch: Any = []
    with suppress(BrokenPipeError):
        sent = monotonic()
        try:
            for item in items:
                if monotonic() > sent + _SEND_EVERY:
                    pipe.send(batch)
                    batch, sent = [], monotonic()
                batch.append(work(item))
        except HolotableError as error:
            batch = error
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        pipe.send(batch)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process started meanwhile ignores it from its start, and so prints no traceback while it loads."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield
