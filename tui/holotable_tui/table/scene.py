"""All that a drawing of the table may know: a view, never a state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from holotable_core.engine.events import Event, Throw
from holotable_core.engine.messages import Message
from holotable_core.engine.rules import RollOff
from holotable_core.engine.state import View
from holotable_core.engine.story import Passage, Seen
from holotable_tui.drawing.canvas import Span
from holotable_tui.input.actions import key_names
from holotable_tui.language import translated

V = TypeVar("V", bound=View, covariant=True)

DIGITS = "1234567890"


@dataclass
class Selection:
    """A choice put to a person. Where several options are `wanted`, they are ticked and made together."""

    seat: int
    options: Sequence[Event]
    wanted: int = 0
    stock: Sequence[int] = ()  # How often each option can be taken, where that may be more than once.
    digits: str = DIGITS  # The key for each option.
    cursor: int = 0
    ticked: list[int] = field(default_factory=list)
    hinted: list[int] = field(default_factory=list)
    neutral: bool = False  # What is filled in is no advice, but the game's `default_choice`.
    untouched: bool = True

    @property
    def highlighted(self) -> Event:
        return self.options[self.cursor]

    @property
    def answer(self) -> tuple[Event, ...]:
        """Empty until as many are ticked as are wanted."""
        if not self.wanted:
            return (self.highlighted,)
        return (
            tuple([self.options[index] for index in self.ticked]) if len(self.ticked) == self.wanted else ()
        )

    def digit(self, index: int) -> str:
        return self.digits[index : index + 1]

    def label(self, index: int, text: str) -> str:
        """An option's text, with its key and the mark of a hint."""
        return f"{self.digit(index)} {translated(text)}{' ◆' if index in self.hinted else ''}".strip()

    def places(self, events: Sequence[Event], taken: Sequence[int] = ()) -> list[int]:
        """Where these are among the options. Copies of a card each take a place of their own."""
        found = list(taken)
        for event in events:
            places = (index for index, each in enumerate(self.options) if each == event)
            found.append(next(index for index in places if found.count(index) < self.most(index)))
        return found[len(taken) :]

    def most(self, index: int) -> int:
        return self.stock[index] if self.stock else 1

    def tick(self, index: int) -> None:
        """From a stock it takes one more, and begins a new lot if the last is full.

        What was filled in without hints is nobody's choice, so the first tick replaces it all.
        """
        if self.neutral and not self.stock:
            self.ticked = [] if self.untouched else self.ticked
            self.cursor, self.untouched = min(index + 1, len(self.options) - 1), False
        if self.stock:
            self.ticked = [] if self.answer else self.ticked
            self.adjust(index, 1)
        elif index in self.ticked:
            self.ticked.remove(index)
        else:
            self.ticked.append(index)

    def adjust(self, index: int, by: int) -> None:
        """One more or one fewer from a stock. In a full lot, one more takes the place of another."""
        count = self.ticked.count(index)
        if by < 0 < count:
            self.ticked.remove(index)
        elif by > 0 and count < min(self.wanted, self.most(index)):
            if self.answer:
                self.ticked.remove(max({*self.ticked} - {index}, key=self.ticked.count))
            self.ticked.append(index)


class Motion(NamedTuple):
    """An event that is already in the log, on its way to the table. `progress` runs from 0 to 1."""

    event: Event
    progress: float


class Note(NamedTuple):
    """A box under the table: a hint, a word from the guide, a raw record."""

    title: Message
    lines: Sequence[Sequence[Span]]
    colour: str = "teal"


@dataclass(frozen=True)
class Scene(Generic[V]):
    """During a motion, everything else is as it was before that event."""

    view: V
    story: Sequence[Passage] = ()
    event: Event | None = None  # The latest, unless it is secret.
    throw: Throw | None = None  # The latest roll or spin.
    seat: int | None = None  # Whose place at the table this is.
    covered: bool = False
    selection: Selection | None = None
    throwing: bool = False  # A person is to press Enter.
    motion: Motion | None = None
    replay: bool = False
    keys: Mapping[str, str] = field(default_factory=lambda: key_names({}))  # For prompts to name.

    @property
    def thrown(self) -> tuple[Throw | None, float]:
        """The roll or spin to show, and how far it has come."""
        if self.motion and isinstance(self.motion.event, Throw):
            return self.motion.event, self.motion.progress
        return self.throw, 1.0

    @property
    def throws(self) -> dict[int, int]:
        """By seat, the round of a roll-off that is on the table. One that is only beginning has none."""
        rule = self.view.rule
        beginning = isinstance(rule, RollOff) and rule.seat == rule.seats[0]
        if beginning and (self.motion or not isinstance(self.event, Throw)):
            return {}
        return {throw.seat: throw.value for throw in self.view.throws}


def scene_at(view: View, seen: Sequence[Seen[Event]], position: int, story: Sequence[Passage]) -> Scene[Any]:
    """The table just after a position, in a live game or a replay."""
    backwards = (seen[each].event for each in range(position, -1, -1))
    throw = next((event for event in backwards if isinstance(event, Throw)), None)
    return Scene(view, story, seen[position].event, throw)
