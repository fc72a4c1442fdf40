"""What a front end is given to show. It is plain data, and has a view of the game, never its state."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from holotable_core.engine.events import Event, Throw
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.engine.rules import RollOff
from holotable_core.engine.state import View
from holotable_core.engine.story import Passage, Seen
from holotable_play.people import Attendance, Remark

V = TypeVar("V", bound=View, covariant=True)

PromptKind = Literal["one", "several", "amounts", "roll", "spin", "real_throw", "pause", "cover"]
"""A choice is of one option, of several, or of how many of each. A pause or a throw has a single option."""

Phase = Literal["playing", "absent", "delayed", "unchecked", "over"]
"""A game may wait for a person who takes turns on its file, for a connection, or for the host's log."""

Ability = Literal["hint", "take_back", "cover", "chat"]


class Option(Struct, frozen=True):
    event: Event | None
    number: int  # What is typed to pick it.
    label: Message
    facts: Message = NO_MESSAGE  # The option in a line, with all that bears on it.
    reason: Message = NO_MESSAGE  # What speaks for it.
    chance: float | None = None  # Of the roll or the spin that it rests on.
    most: int = 1  # How often it can be taken.
    is_only_copy: bool = False


class Prompt(Struct, frozen=True):
    """A question. Options are named by their index, once for each time that they are taken."""

    id: str  # An answer names it, so that a late or repeated one changes nothing.
    kind: PromptKind
    seat: int
    sentence: Message
    detail: Message = NO_MESSAGE
    context: tuple[str, ...] = ()  # What bears on it, and hasn't been told.
    options: tuple[Option, ...] = ()
    count: int = 1  # How many are picked in all.
    picked: tuple[int, ...] = ()
    default: tuple[int, ...] = ()  # What an empty answer adds to those.
    is_suggestion: bool = False  # The default is advice, and not merely a move that will do.

    @property
    def is_choice(self) -> bool:
        return self.kind in ("one", "several", "amounts")

    def events(self, indexes: Sequence[int]) -> tuple[Event, ...]:
        return tuple([event for index in indexes if (event := self.options[index].event)])

    def indexes(self, events: Sequence[Event]) -> tuple[int, ...]:
        return tuple(map([option.event for option in self.options].index, events))


class Advice(Struct, frozen=True):
    """A hint, or the tutor's doubt about a move. Each move comes with its chance to win."""

    kind: Literal["thinking", "hint", "doubt"]
    options: tuple[int, ...] = ()  # Those of the prompt that it would pick.
    best: Message = NO_MESSAGE
    reason: Message = NO_MESSAGE
    others: tuple[Message, ...] = ()  # The next best or, for a doubt, the move that was chosen.


class Pace(NamedTuple):
    """Seconds at normal speed for an event to arrive, and to sink in. One that is `held` is worth a pause."""

    motion: float = 0.0
    rest: float = 0.7
    held: bool = False


class Scene(Struct, Generic[V], frozen=True):
    """A past position has only the first few of these."""

    view: V
    story: Sequence[Passage] = ()
    event: Event | None = None  # The latest, unless it is secret.
    throw: Throw | None = None  # The latest roll or spin.
    seat: int | None = None  # Whose place at the table this is.

    covered: bool = False
    prompt: Prompt | None = None
    advice: Advice | None = None
    phase: Phase = "playing"
    status: Message = NO_MESSAGE  # Whose turn it is, or what the game is waiting for.
    abilities: tuple[Ability, ...] = ()
    playing: tuple[int, ...] = ()  # The seats here that no bot has taken over.
    only_bots_are_left: bool = False  # Until the finale, which those who have finished will want to see.
    attendance: Attendance | None = None
    chat: tuple[Remark, ...] = ()

    # What has happened since the scene before.
    pace: Pace | None = None  # Of the move that has just been made.
    news: tuple[str, ...] = ()  # The same in words. Everyone at this keyboard may hear it.
    refusal: Message = NO_MESSAGE  # Why an action was not taken.

    @property
    def last_line(self) -> Line | None:
        """Of the story, unless a long run of small talk has come since."""
        lines = (line for _, line in reversed(self.story[-12:]) if line.text and line.weight != "aside")
        return next(lines, None)

    @property
    def is_choosing(self) -> bool:
        return self.prompt is not None and self.prompt.is_choice

    @property
    def throwing(self) -> bool:
        return self.prompt is not None and self.prompt.kind in ("roll", "spin", "real_throw")

    @property
    def throws(self) -> dict[int, int]:
        """By seat, the round of a roll-off that is on the table. One that is only beginning has none."""
        rule = self.view.rule
        if isinstance(rule, RollOff) and rule.seat == rule.seats[0] and not isinstance(self.event, Throw):
            return {}
        return {throw.seat: throw.value for throw in self.view.throws}


def scene_at(view: View, seen: Sequence[Seen[Event]], position: int, story: Sequence[Passage]) -> Scene[Any]:
    """The table just after a position, in a live game or a replay."""
    backwards = (seen[each].event for each in range(position, -1, -1))
    throw = next((event for event in backwards if isinstance(event, Throw)), None)
    return Scene(view, story, seen[position].event, throw)
