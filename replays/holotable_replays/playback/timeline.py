"""A log opened for looking back: the game as it stood in the end, position by position."""

from bisect import bisect_right
from os import PathLike
from typing import NamedTuple

from holotable_core.engine.chance import digest, draw_text
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Event, Reseeded
from holotable_core.engine.messages import either
from holotable_core.engine.rules import State
from holotable_core.engine.steps import Chance
from holotable_core.engine.story import Passage, Story
from holotable_core.engine.text import normalized, quoted
from holotable_saves.errors import DamagedError
from holotable_saves.log.reader import Log, read_log
from holotable_saves.log.records import Record

Viewers = tuple[int, ...]


class Draw(NamedTuple):
    """How the seed gave a chance record. `text` holds the seed."""

    number: int
    text: str
    digest: int
    outcomes: int


class Timeline:
    """Positions run from 0, just after record 0, to `end`. A bad log opens up to its `fault`."""

    def __init__(self, log: Log, *, reveal: bool = False) -> None:
        self.log = log
        self.game = log.game
        self.started = log.started
        self.names = log.started.names
        self.table, self.fault = log.fold(reveal=reveal)
        self.end = len(self.table.in_effect) - 1
        self.finished = self.table.winner is not None
        self.revealed = reveal or self.finished  # Whether hands, the seed and the review may be shown.
        self._stories: dict[Viewers, list[Passage]] = {}

    @classmethod
    def open(cls, path: str | PathLike[str], *, reveal: bool = False) -> "Timeline":
        return cls(read_log(path), reveal=reveal)

    @property
    def viewers(self) -> Viewers:
        """The most that may be shown: everything, or else only what all of the game's people may see."""
        if self.revealed:
            return tuple(range(len(self.names)))
        people = self.started.people
        return people if len(people) == 1 else ()

    def check_valid(self) -> None:
        """Raises `DamagedError` if the log has a fault."""
        if self.fault:
            raise DamagedError.at(self.log.path, self.fault)

    def seat_named(self, name: str) -> int:
        """A seat whose view may be shown."""
        seats = [seat for seat, each in enumerate(self.names) if normalized(each) == normalized(name)]
        if not seats:
            raise SetupError(f"Nobody in this game is called {quoted(name)}. Use {either(self.names)}.")
        if seats[0] not in self.viewers:
            raise SetupError(
                f"The game is unfinished, so {self.names[seats[0]]}'s view is secret. Add --reveal."
            )
        return seats[0]

    def record(self, position: int) -> Record[Event]:
        return self.log.records[self.table.in_effect[position]]

    def position_of(self, n: int) -> int:
        """The position of record `n`, or of the last one before it that stands."""
        return max(0, bisect_right(self.table.in_effect, n) - 1)

    def state_at(self, position: int) -> State:
        return self.table.state_at(position)

    def story(self, viewers: Viewers | None = None) -> list[Passage]:
        viewers = self.viewers if viewers is None else viewers
        if viewers not in self._stories:
            self._stories[viewers] = Story(self.table, viewers).passages
        return self._stories[viewers]

    def draw_at(self, position: int) -> Draw | None:
        step = self.state_at(position - 1).step() if self.record(position).by == "chance" else None
        if not isinstance(step, Chance):
            return None
        seed, number = self.started.seed, 0
        for record in map(self.record, range(position)):
            number += record.by == "chance"
            if isinstance(record.event, Reseeded):
                seed, number = record.event.seed, 0
        text = draw_text(seed, number)
        return Draw(number, text, digest(text), len(step.among))
