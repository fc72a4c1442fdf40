"""What a terminal that has a link sends to the pages' server, and is sent, besides a guest's messages."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Digest, GameId, RecordNumber, StrictStruct
from holotable_core.engine.messages import Message
from holotable_core.engine.text import Name, printable
from holotable_play.host.protocol import ClosedError, RefusedError, TryLaterError, for_a_visitor
from holotable_play.network.links import Code
from holotable_play.network.messages import PROTOCOL, Welcome

MOST_CODES = 60  # In one request.

Word = Annotated[str, Meta(max_length=100)]
Text = Annotated[str, Meta(max_length=1_000)]
Codes = Annotated[tuple[Word, ...], Meta(max_length=MOST_CODES)]


# Each connection begins with one of these. After any but `Enter`, it ends with the answer.


class Request(StrictStruct, frozen=True, kw_only=True, tag=str.lower):
    protocol: int = PROTOCOL


class Look(Request, frozen=True):
    """Answered by `Sights`."""

    codes: Codes


class Open(Request, frozen=True):
    """Answered by `Seated`. Its code is the club's."""

    code: Word
    game: Word
    players: Annotated[tuple[Word, ...], Meta(max_length=10)]
    options: Annotated[dict[Word, Word], Meta(max_length=20)]
    opener: int | None  # Their seat.


class Take(Request, frozen=True):
    """Answered by `Seated`. With no seat, it is to watch, or for the seat whose own code it has."""

    code: Word
    seat: int | None
    window: Word = ""  # With the same one, it can ask again if the answer is lost.


class Order(Request, frozen=True):
    """From a server's operator, and answered by `Done`."""

    code: Word
    what: Literal["replace", "remove", "revoke"]
    table: Word = ""
    seat: int = 0


class Enter(Request, frozen=True):
    """Answered by `Welcome`, `Standing` and the game, as for a guest."""

    code: Word
    window: Word
    is_returning: bool
    commitment: Digest | None
    after: GameId | None  # It has that game's log, and waits for a rematch.


# At the table


class SeatABot(StrictStruct, frozen=True, tag="seat_a_bot"):
    seat: int
    bot: Name


class Subscribe(StrictStruct, frozen=True, tag="subscribe"):
    language: Name | None


class Standing(StrictStruct, frozen=True, tag="standing"):
    """Whose seats are free or may go to a bot, who would like another game, and where notices go."""

    free: tuple[RecordNumber, ...] = ()
    overdue: tuple[RecordNumber, ...] = ()
    wishing: tuple[RecordNumber, ...] = ()
    offers_notices: bool = False
    topic: Text | None = None


# Answers


class Sight(StrictStruct, frozen=True):
    """What one code leads to."""

    code: Word
    free: dict[int, Name]  # The seats that it may take.
    is_own_turn: bool


class Sights(StrictStruct, frozen=True, tag="sights"):
    tables: tuple[Sight, ...]


class Seated(StrictStruct, frozen=True, tag="seated"):
    code: Code
    table_code: Code
    takes_days: bool
    welcome: Welcome


class Done(StrictStruct, frozen=True, tag="done"):
    link: Text  # The new one, if there is one.


class Sorry(StrictStruct, frozen=True, tag="sorry"):
    """In English. Unless it is only a `notice`, the connection ends."""

    text: Text
    kind: Literal["refused", "later", "closed", "notice"] = "refused"
    protocol: int = PROTOCOL

    @classmethod
    def about(cls, error: HolotableError) -> Self:
        is_closed, is_for_now = isinstance(error, ClosedError), isinstance(error, TryLaterError)
        return cls(
            str.__str__(for_a_visitor(error)), "closed" if is_closed else "later" if is_for_now else "refused"
        )

    @property
    def message(self) -> Message:
        """It is translated if it is one of our own sentences."""
        return Message(printable(self.text).replace("{", "(").replace("}", ")"))

    @property
    def error(self) -> RefusedError:
        return {"closed": ClosedError, "later": TryLaterError}.get(self.kind, RefusedError)(self.message)
