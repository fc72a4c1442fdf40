"""Lines that are typed while a game across machines goes on, and that wait for their question."""

import asyncio
import io
import sys
from collections import deque
from collections.abc import Callable
from typing import TextIO

from holotable_play.host.background import in_background
from holotable_tui.plain.commands import command_in
from holotable_tui.plain.console import as_answer, read_line

_MOST_AHEAD = 1_000  # Lines. Any more stay unread for now.


class Keyboard:
    """`at_once` is offered each line as it is read, and says whether it has dealt with it."""

    def __init__(self, at_once: Callable[[str], bool]) -> None:
        self.is_a_person = sys.stdin.isatty()
        self._at_once = at_once
        self._lines: deque[str] = deque()
        self._has_ended = False
        self._changed = asyncio.Condition()

    async def run(self) -> None:
        stream = _unbuffered_input()
        while (line := await in_background(lambda _: read_line(stream))) is not None:
            if not self._at_once(line):
                await self._add(as_answer(line))
        async with self._changed:
            self._has_ended = True
            self._changed.notify_all()
        await asyncio.Future()

    async def line(self) -> str | None:
        """The next, or None at the end of the input."""
        return await self._take(lambda line: True)

    async def command(self) -> str | None:
        """The same, once it is one that needs no question."""
        return await self._take(lambda line: command_in(line) is not None)

    async def _add(self, line: str) -> None:
        async with self._changed:
            if self.is_a_person and command_in(line):  # A stray Enter must not keep them from quitting.
                self._lines.appendleft(line)
            else:
                self._lines.append(line)
            self._changed.notify_all()
            await self._changed.wait_for(lambda: len(self._lines) < _MOST_AHEAD)

    async def _take(self, is_wanted: Callable[[str], bool]) -> str | None:
        async with self._changed:
            await self._changed.wait_for(
                lambda: is_wanted(self._lines[0]) if self._lines else self._has_ended
            )
            self._changed.notify_all()
            return self._lines.popleft() if self._lines else None


def _unbuffered_input() -> TextIO:
    """Python can't exit cleanly while a thread is waiting in a buffered stream."""
    if (raw := getattr(sys.stdin.buffer, "raw", None)) is None:
        return sys.stdin
    return io.TextIOWrapper(raw, sys.stdin.encoding, "replace")
