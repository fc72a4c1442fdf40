"""The records of a game that were not taken back, as some seats saw them: their events, and their story."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from holotable_core.engine.events import Abandoned, By, Event, HandedOver, Reseeded, StrictStruct, TakenBack
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import Message, plural, sentences
from holotable_core.engine.rules import Rule
from holotable_core.engine.state import Viewers
from holotable_core.engine.table import Table

E = TypeVar("E", covariant=True)

_BOTS = {bot.template: bot for bot in (Message("random"), Message("padawan"), Message("master"))}


class Seen(StrictStruct, Generic[E], frozen=True):
    """A record as the viewers saw it: who made it, under which rule, and its event unless that is secret."""

    by: By
    rule: Rule
    event: E | None
    forced: bool = False  # Only in a live game: the move was made for a person, who had no other.


class Passage(NamedTuple):
    """A line of the story, at the position of the record that it tells."""

    position: int
    line: Line


class Story:
    """`seen` has an entry for each position. A live game calls `catch_up` after every move."""

    def __init__(self, table: Table, viewers: Viewers, *, live: bool = False) -> None:
        self._table = table
        self._live = live
        self._viewers = viewers
        self._told = [0]  # The numbers of the records told so far.
        self._state = table.state_at(0)
        self.view = self._state.view(viewers)  # After all that has been told.
        self._records = 1  # How long the log was.
        self.seen: list[Seen[Event]] = [Seen("table", self._state.rule, None)]
        self.passages: list[Passage] = []
        self.catch_up()

    def catch_up(self) -> int:
        """Tell what is new. Returns the first position at which anything has changed."""
        table = self._table
        self._forget_what_was_taken_back()
        first = len(self._told)
        if self._has_a_take_back(self._records, len(table.history)):
            first -= 1  # That position gains a line that says so.
        self._records = len(table.history)
        for position in range(len(self._told), len(table.in_effect)):
            n = table.in_effect[position]
            if self._has_a_take_back(self._told[-1] + 1, n):
                self._tell_take_back(position - 1, n)
            self._told.append(n)
            (by, event), before = table.history[n], self.view
            is_seen = event.seen_by(self._viewers)
            forced = self._live and by == "player" and self._is_forced()
            self.seen.append(Seen(by, before.rule, event if is_seen else None, forced))
            if by == "table":
                self.passages.append(Passage(position, self._table_event(event)))
                continue
            self._state.turn_up(event)
            self._state.apply(event)
            self.view = self._state.view(self._viewers)
            line = table.game.tell(before, event, self.view) if is_seen else None
            if forced and before.rule.choices_in_run(before) == 1:
                line = _with_excuse(line, before.rule.why_forced(before), before.rule.seat)
            if line:
                self.passages.append(Passage(position, line))
        if isinstance(table.history[-1][1], TakenBack):
            self._tell_take_back(len(table.in_effect) - 1, len(table.history))
        return first

    def _is_forced(self) -> bool:
        """For the choice that is next to be told. The end of an army that somebody picked is no such move."""
        state, last = self._state, self.seen[-1]
        rule = state.rule
        if last.by == "player" and type(last.rule) is type(rule) and last.rule.seat == rule.seat:
            return last.forced
        may_know = rule.seat in self._viewers or rule.is_forced(state, in_public=True)
        return rule.seat in self._table.people and may_know and self._table.is_forced(state)

    def _has_a_take_back(self, first: int, until: int) -> bool:
        table = self._table
        return table.started.take_backs and any(
            type(each) is TakenBack for _, each in table.history[first:until]
        )

    def _forget_what_was_taken_back(self) -> None:
        in_effect, told = self._table.in_effect, self._told
        while len(told) > len(in_effect) or told[-1] != in_effect[len(told) - 1]:
            told.pop()
        if len(told) < len(self.seen):
            del self.seen[len(told) :], self.passages[first_at(self.passages, len(told)) :]
            self._state = self._table.state_at(len(told) - 1)
            self.view = self._state.view(self._viewers)

    def _tell_take_back(self, position: int, until: int) -> None:
        """Marks the gap after a position, once, however often it grew."""
        gap = self._table.history[self._table.in_effect[position] + 1 : until]
        undone = sum(by != "table" for by, _ in gap)
        if self.passages and self.passages[-1].position == position and self.passages[-1].line.is_take_back:
            self.passages.pop()
        text = plural("Taken back here: {count} record.", "Taken back here: {count} records.", undone)
        self.passages.append(Passage(position, Line(text, "moment", is_take_back=True)))

    def _table_event(self, event: Event) -> Line:
        if isinstance(event, HandedOver):
            name, bot = self._table.started.names[event.seat], _BOTS.get(event.bot, event.bot)
            text = Message("{player} hands their seat to the {bot} bot.", player=name, bot=bot)
            if self._table.started.is_hosted:  # The log doesn't say whether the host did it.
                text = Message("{player}'s seat goes to the {bot} bot.", player=name, bot=bot)
            return Line(text, "move", event.seat)
        if isinstance(event, Abandoned):
            return Line(Message("The game is abandoned, with no winner."), "moment")
        assert isinstance(event, Reseeded)
        return Line(Message("Play goes on from here with fresh dice."), "moment")


def _with_excuse(line: Line | None, excuse: Message, seat: int) -> Line:
    if line is None or line.weight == "aside":
        return Line(excuse, "move", seat)
    return line._replace(text=sentences(line.text, excuse))


def first_at(passages: Sequence[Passage], position: int) -> int:
    """The index of the first passage at this position or after it."""
    return bisect_left(passages, position, key=itemgetter(0))
