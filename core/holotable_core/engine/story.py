"""A table's standing records, told as some seats saw them."""

from bisect import bisect_left
from typing import NamedTuple

from holotable_core.engine.events import Event, HandedOver, Reseeded, TakenBack
from holotable_core.engine.lines import Line
from holotable_core.engine.table import Table
from holotable_core.engine.text import counted


class Passage(NamedTuple):
    """A line of the story, at the position of the record that it tells."""

    position: int
    line: Line


class Story:
    """`catch_up` tells only what is new, so a live table can call it after every move."""

    def __init__(self, table: Table, viewers: tuple[int, ...]) -> None:
        self.passages: list[Passage] = []
        self._table = table
        self._eyes = viewers
        self._told = [0]  # The numbers of the standing records told so far.
        self._state = table.state_at(0)
        self.catch_up()

    def catch_up(self) -> list[Passage]:
        table = self._table
        self._forget_what_was_taken_back()
        before = self._state.view(self._eyes)
        for position in range(len(self._told), len(table.in_effect)):
            n = table.in_effect[position]
            if n > self._told[-1] + 1:
                self._tell_take_back(position - 1, n)
            self._told.append(n)
            by, event = table.history[n]
            if by == "table":
                self.passages.append(Passage(position, self._arrangement(event)))
                continue
            self._state.apply(event)
            after = self._state.view(self._eyes)
            if event.seen_by(self._eyes) and (line := table.game.tell(before, event, after)):
                self.passages.append(Passage(position, line))
            before = after
        if isinstance(table.history[-1][1], TakenBack):
            self._tell_take_back(len(table.in_effect) - 1, len(table.history))
        return self.passages

    def _forget_what_was_taken_back(self) -> None:
        in_effect, told = self._table.in_effect, len(self._told)
        while len(self._told) > len(in_effect) or self._told[-1] != in_effect[len(self._told) - 1]:
            self._told.pop()
        if len(self._told) < told:
            del self.passages[bisect_left(self.passages, len(self._told), key=lambda each: each.position) :]
            self._state = self._table.state_at(len(self._told) - 1)

    def _tell_take_back(self, position: int, until: int) -> None:
        """Marks the gap after a position, once, however often it grew."""
        gap = self._table.history[self._table.in_effect[position] + 1 : until]
        undone = sum(by != "table" for by, _ in gap)
        if self.passages and self.passages[-1].position == position and is_take_back(self.passages[-1].line):
            self.passages.pop()
        self.passages.append(Passage(position, Line(f"{_TAKEN_BACK}{counted(undone, 'record')}.", "moment")))

    def _arrangement(self, event: Event) -> Line:
        if isinstance(event, HandedOver):
            name = self._table.started.names[event.seat]
            return Line(f"{name} hands their seat to bot:{event.bot}.", "move", event.seat)
        assert isinstance(event, Reseeded)
        return Line("Play goes on from here with fresh dice.", "moment")


_TAKEN_BACK = "Taken back here: "


def is_take_back(line: Line) -> bool:
    return line.seat is None and line.text.startswith(_TAKEN_BACK)
