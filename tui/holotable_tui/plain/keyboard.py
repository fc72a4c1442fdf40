"""Lines in. They are read while the game goes on, and wait for their question."""

import asyncio
import io
import os
import signal
import sys
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from threading import Thread
from time import monotonic, sleep
from typing import NoReturn, TextIO

from holotable_core.engine.text import normalized
from holotable_play.host.background import fulfil
from holotable_tui.plain.commands import command_in

_LONGEST_ANSWER = 200  # Characters.
_MOST_KEPT = 1_000  # Of any line.
_MOST_AHEAD = 1_000  # Lines. Any more stay unread for now.
_STILL_COMING = 0.02  # Seconds in which lines that were typed earlier may still arrive.


class Keyboard:
    """`at_once` is offered each line as it is read, and says whether it has dealt with it.

    If it `never_ends`, the end of the input is only a silence.
    """

    def __init__(
        self, at_once: Callable[[str], Awaitable[bool]] | None = None, *, never_ends: bool = False
    ) -> None:
        self.is_a_person = sys.stdin.isatty()
        self.has_a_screen = self.is_a_person and sys.stdout.isatty()
        self._at_once, self._never_ends = at_once, never_ends
        self._most_ahead = _MOST_AHEAD if self.is_a_person or at_once else 1
        self._lines: deque[str | None] = deque()  # None is the end of the input.
        self._changed = asyncio.Condition()

    async def run(self) -> NoReturn:
        """Until it is cancelled."""
        with _line_editing() if self.has_a_screen else _unbuffered() as read:
            while (line := await _in_a_thread(read)) is not None:
                if not (self._at_once and await self._at_once(line)):
                    await self._add(normalized(line) if len(line) < _LONGEST_ANSWER else "…")
        if not self._never_ends:
            await self._add(None)
        while True:
            await asyncio.Future()

    async def line(self) -> str | None:
        """The next, or None at the end of the input."""
        return await self._take(lambda: self._lines)

    async def command(self) -> str | None:
        """The same, once it is one that needs no question."""

        def has_one() -> bool:
            self._drop_answers()
            return bool(self._lines) and _needs_no_question(self._lines[0])

        return await self._take(has_one)

    async def before_a_question(self) -> None:
        await asyncio.sleep(_STILL_COMING * self.is_a_person)
        self._drop_answers()

    def _drop_answers(self) -> None:
        """What a person types before a question can't be meant for it. A script's lines wait their turn."""
        if self.is_a_person:
            self._lines = deque(filter(_needs_no_question, self._lines))

    async def _add(self, line: str | None) -> None:
        async with self._changed:
            self._lines.append(line)
            self._changed.notify_all()
            await self._changed.wait_for(lambda: len(self._lines) < self._most_ahead)

    async def _take(self, is_ready: Callable[[], object]) -> str | None:
        async with self._changed:
            await self._changed.wait_for(is_ready)
            self._changed.notify_all()
            return None if self._lines[0] is None else self._lines.popleft()


def _needs_no_question(line: str | None) -> bool:
    return line is None or command_in(line) is not None


async def _in_a_thread(read: Callable[[], str]) -> str | None:
    """Nothing can stop a read, so the program must be able to end without waiting for its thread."""
    line = Future[str]()
    Thread(target=fulfil, args=(line, read), daemon=True).start()
    with suppress(EOFError, OSError, ValueError):
        return await asyncio.wrap_future(line)
    return None


@contextmanager
def _line_editing() -> Iterator[Callable[[], str]]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.platform == "win32" or not find_spec("readline"):  # A console on Windows edits lines itself.
        yield input
    else:
        import readline
        import termios

        readline.set_auto_history(False)  # Or one player could call up another's army.
        usual = termios.tcgetattr(sys.stdin)

        def pass_on(number: int, frame: object) -> None:
            """A signal that ends or suspends the program must leave the terminal as it was."""
            editing = termios.tcgetattr(sys.stdin)
            if os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp():  # Or this would suspend it again.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)
            signal.signal(number, handlers[number])
            signal.raise_signal(number)
            if number == signal.SIGTSTP:  # It has been resumed.
                signal.signal(number, pass_on)
                termios.tcsetattr(sys.stdin, termios.TCSANOW, editing)

        numbers: list[int] = [signal.SIGTERM, signal.SIGQUIT, signal.SIGTSTP]
        handlers = {number: signal.signal(number, pass_on) for number in numbers}
        try:
            yield input
        except BaseException:
            # The last read never ends, so it can't give the terminal back. It may only be about to take it.
            with suppress(termios.error):
                deadline = monotonic() + 1
                while termios.tcgetattr(sys.stdin) == usual and monotonic() < deadline:
                    sleep(0.002)
                termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)
            raise
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)


@contextmanager
def _unbuffered() -> Iterator[Callable[[], str]]:
    """Python can't exit cleanly while a thread is waiting in a buffered stream."""
    raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    yield partial(
        _read_line,
        io.TextIOWrapper(raw, sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig", "replace"),
    )


def _read_line(stream: TextIO) -> str:
    line = rest = stream.readline(_MOST_KEPT)
    while len(rest) == _MOST_KEPT and not rest.endswith("\n"):
        rest = stream.readline(_MOST_KEPT)
    if not line:
        raise EOFError
    return line.removesuffix("\n")
