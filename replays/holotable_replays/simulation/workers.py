"""A pool of processes that stop at once, and quietly, when their caller does.

The standard pools don't: one can't end a task under way, and the other waits for ever on a killed worker.
"""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message

T = TypeVar("T")


def in_processes(tasks: Sequence[Callable[[], Iterable[T]]]) -> Generator[T, None, None]:
    """All that the tasks yield, as it comes, from one process each. Closing this ends them all."""
    context = multiprocessing.get_context("spawn")  # The same on every system, and safe beside threads.
    with ExitStack() as stack:
        pipes: list[Any] = []
        for task in tasks:
            pipe, far_end = context.Pipe(duplex=False)
            pipes.append(stack.enter_context(pipe))
            process = context.Process(target=_work, args=(task, far_end), daemon=True)
            with far_end, _ignoring_ctrl_c():
                process.start()
                stack.callback(process.join)
                stack.callback(process.terminate)
        while pipes:
            for ready in wait(pipes):
                if (result := _receive(ready)) is None:
                    pipes.remove(ready)
                else:
                    yield result


def _receive(pipe: Any) -> Any:
    try:
        result = pipe.recv()
    except EOFError:
        raise HolotableError(Message("A worker process stopped early. Try again, with fewer jobs.")) from None
    if isinstance(result, HolotableError):
        raise result
    return result


def _work(task: Callable[[], Iterable[object]], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Unwinds, so that no half-written file stays.
    failure = None
    with suppress(BrokenPipeError):  # The caller is gone.
        try:
            for result in task():
                pipe.send(result)
        except HolotableError as error:
            failure = error
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        pipe.send(failure)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process started meanwhile ignores it from its start, and so prints no traceback while it loads."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield
