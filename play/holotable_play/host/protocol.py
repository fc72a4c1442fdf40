"""What a host and a seat say to each other: updates one way, and commands the other."""

from typing import Generic, TypeVar

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Daily, Event, StrictStruct, Throw
from holotable_core.engine.messages import Message
from holotable_core.engine.state import View
from holotable_core.engine.story import Passage, Seen
from holotable_core.engine.text import Name
from holotable_saves.errors import SaveError

V = TypeVar("V", bound=View, covariant=True)
E = TypeVar("E", covariant=True)


# From the host


class GameInfo(StrictStruct, frozen=True):
    """What everyone may know of how a game was set up."""

    game: str
    people: tuple[int, ...]  # The seats that people began in.
    is_hosted: bool  # Some of them are on other machines.
    collectors: tuple[int, ...]  # The seats that have brought cards of their own.
    take_backs: bool
    hints: bool
    throws_wait: bool
    seed_fingerprint: str
    daily: Daily | None

    @property
    def allows_bots(self) -> bool:
        """Whether a person may leave their seat to one."""
        return not (self.daily and self.daily.counts)


class ChoiceQuestion(StrictStruct, Generic[E], frozen=True, tag="choice"):
    """Answered by `Choose`."""

    options: tuple[E, ...]


class ThrowQuestion(StrictStruct, frozen=True, tag="throw"):
    """Answered by `MakeThrow`. With real dice its value is `typed` in, even for another seat's throw."""

    seat: int
    kind: type[Throw]
    typed: bool


class Update(StrictStruct, Generic[V, E], frozen=True, kw_only=True):
    """All that one seat, or a spectator, learns from a change to the game.

    `seen` and `story` replace whatever the seat had from position `start` on. That is usually nothing, but
    the first update starts at 0, and a take-back starts where the game returns to.
    """

    n: int  # The number of the log's last record, apart from any of links.
    seat: int | None  # Whom it is for.
    info: GameInfo
    start: int
    seen: tuple[Seen[E], ...]
    story: tuple[Passage, ...]
    view: V
    bots: tuple[str | None, ...]  # By seat, the bot that plays it now.
    chooser: int | None  # Who must choose now, if anyone.
    question: ChoiceQuestion[E] | ThrowQuestion | None  # What this seat is asked.
    winner: int | None


AnyUpdate = Update[View, Event]


class RefusedError(HolotableError):
    """The host refused a command, and nothing changed. It names the rule, and never what was expected."""


class TryLaterError(RefusedError):
    """The same request may work in a moment."""


class ClosedError(RefusedError):
    """A server has closed that table for good."""


def for_a_visitor(error: HolotableError) -> Message:
    """That of a disk names the host's folders."""
    if isinstance(error, SaveError):
        return Message("The host's machine can't save just now. Its disk may be full. Nothing is lost.")
    return error.message


# From a seat. Each names, as `n`, the update that it answers, so a stale or repeated one changes nothing.


class Choose(StrictStruct, Generic[E], frozen=True, tag="choose"):
    """One option, or a run of them such as an army, which is saved whole or not at all."""

    n: int
    events: tuple[E, ...]


class MakeThrow(StrictStruct, frozen=True, tag="throw"):
    n: int
    value: int | None = None  # Only with real dice.


class TakeBack(StrictStruct, frozen=True, tag="take_back"):
    """Return to this seat's last choice."""

    n: int


class HandOver(StrictStruct, frozen=True, tag="hand_over"):
    """Leave this seat to a bot."""

    n: int
    bot: Name


Command = Choose[Event] | MakeThrow | TakeBack | HandOver
