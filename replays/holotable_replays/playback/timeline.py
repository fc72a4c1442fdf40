"""A log opened for looking back: position by position, without what was taken back."""

from bisect import bisect_right
from functools import cached_property
from os import PathLike
from typing import NamedTuple

from holotable_core.engine.chance import digest
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Event, HandedOver, LinksReleased
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.state import State, Viewers
from holotable_core.engine.steps import Chance
from holotable_core.engine.story import Passage, Seen, Story
from holotable_saves.errors import DamagedError
from holotable_saves.library.dailies import check_no_spoiler
from holotable_saves.library.names import seat_named
from holotable_saves.log.reader import Log, read_log
from holotable_saves.log.records import Record


class Draw(NamedTuple):
    """How the seed gave a chance record. `text` contains the seed."""

    number: int
    text: str
    digest: int
    outcomes: int


class Timeline:
    """Positions run from 0, just after record 0, to `end`. A damaged log opens up to its `fault`."""

    def __init__(self, log: Log, *, reveal: bool = False) -> None:
        check_no_spoiler(log)
        self.log = log
        self.game = log.game
        self.started = log.started
        self.names = log.started.names
        self.table, self.fault = log.fold(reveal=reveal)
        self.end = len(self.table.in_effect) - 1
        self.finished = self.table.winner is not None
        self.revealed = reveal or self.table.is_over  # Whether hands, the seed and the review may be shown.
        self._stories: dict[Viewers, Story] = {}

    @classmethod
    def open(cls, path: str | PathLike[str], *, reveal: bool = False) -> "Timeline":
        return cls(read_log(path), reveal=reveal)

    @property
    def viewers(self) -> Viewers:
        """The most that may be shown: everything, or else only what all of the game's people may see."""
        if self.revealed:
            return tuple(range(len(self.names)))
        people = self.started.people
        return people if len(people) == 1 and not self.started.is_hosted else ()

    def secrecy(self, problem: Message) -> SetupError:
        """The error for something that can't be shown yet."""
        return SetupError(sentences(problem, self.log.how_to_reveal))

    def check_valid(self) -> None:
        """Raises `DamagedError` if the log has a fault."""
        if self.fault:
            raise DamagedError.at(self.log.path, self.fault)

    def seat_named(self, name: str) -> int:
        """A seat whose view may be shown."""
        seat = seat_named(name, self.names)
        if seat not in self.viewers:
            raise self.secrecy(
                Message("The game is unfinished, so {player}'s view is secret.", player=self.names[seat])
            )
        return seat

    def record(self, position: int) -> Record[Event]:
        return self.log.records[self.table.in_effect[position]]

    def position_of(self, n: int) -> int:
        """The position of record `n`, or of the last one before it that was not taken back."""
        return max(0, bisect_right(self.table.in_effect, n) - 1)

    def stands(self, record: Record[Event]) -> bool:
        """Whether it was not taken back. Links have no position, and can't be."""
        return (
            isinstance(record.event, LinksReleased) or self.record(self.position_of(record.n)).n == record.n
        )

    def start_of_move(self, n: int) -> int:
        """The position of record `n`, or of the first pick of the army or the lot of tiles that it is in."""
        position = self.position_of(n)
        while self.record(position - 1).event.is_like(self.record(position).event):
            position -= 1
        return position

    def whole_move(self, n: int) -> tuple[Event, ...]:
        """The choice in record `n`, with the rest of its army or its lot of tiles."""
        return tuple(self.table.run_from(self.start_of_move(n)))

    def before_choice(self, n: int) -> State:
        """The table where record `n` is to be chosen, with any other picks of its move already made."""
        state, others = self.state_at(self.start_of_move(n) - 1).clone(), [*self.whole_move(n)]
        others.remove(self.log.records[n].event)
        for event in others:
            state.apply(event)
        return state

    def is_by_a_person(self, n: int) -> bool:
        """Whether a person made the choice in record `n`, and not a bot that had the seat by then."""
        seat = getattr(self.log.records[n].event, "seat", None)
        return seat in self.started.people and n < self._handed_over.get(seat, n + 1)

    @cached_property
    def _handed_over(self) -> dict[int | None, int]:
        """By seat, the record in which it went to a bot."""
        events = ((n, self.log.records[n].event) for n in self.table.in_effect)
        return {event.seat: n for n, event in events if isinstance(event, HandedOver)}

    def state_at(self, position: int) -> State:
        return self.table.state_at(position)

    def story(self, viewers: Viewers | None = None) -> list[Passage]:
        return self._story(self.viewers if viewers is None else viewers).passages

    def seen(self, viewers: Viewers) -> list[Seen[Event]]:
        """Each position's record, as these seats saw it."""
        return self._story(viewers).seen

    def _story(self, viewers: Viewers) -> Story:
        if viewers not in self._stories:
            self._stories[viewers] = Story(self.table, viewers)
        return self._stories[viewers]

    def draw_at(self, position: int) -> Draw | None:
        """How the seed gave the record at a position, if it did."""
        record = self.record(position)
        for source in self.table.sources:
            if record.n in source.draws and not source.is_typed(type(record.event)):
                step, number = self.state_at(position - 1).step(), source.draws.index(record.n)
                assert isinstance(step, Chance)
                text = source.text(number)
                return Draw(number, text, digest(text), len(step.among))
        return None
