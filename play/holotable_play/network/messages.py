"""All that a host and a guest send each other, in the order of a connection. Each is one JSON object."""

import hmac
from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar, Union

import msgspec
from msgspec import Meta, Raw

from holotable_core.engine.events import (
    Abandoned,
    Digest,
    Event,
    GameId,
    HandedOver,
    LinksReleased,
    RecordNumber,
    StrictStruct,
)
from holotable_core.engine.game import Game
from holotable_core.engine.table import Table
from holotable_core.engine.text import Name, Sentence
from holotable_play.host.protocol import Choose, HandOver, MakeThrow, TakeBack
from holotable_play.people import Attendance
from holotable_saves.log.records import canonical

PROTOCOL = 2

MOST_CHAIN_LINKS = 128  # Released ahead of their draws. The largest deal needs 78.
MOST_RECORDS = 500  # In one message.

E = TypeVar("E", covariant=True)

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Speaker = int | Literal["host", "spectator"]
Reason = Literal[
    "version", "unknown", "taken", "replaced", "full", "garbage", "wrong_link", "rematch", "left", "cancelled"
]
# A game is "earlier" once its host has started a rematch.
Stage = Literal["lobby", "playing", "over", "abandoned", "earlier"]


class GarbageError(Exception):
    """What came is not a message that may come now."""


class Version(msgspec.Struct):
    """What the first message has, each way, in every version of the protocol."""

    protocol: RecordNumber


# From a guest or a spectator. The commands of `host/protocol.py` are sent as they are.


class Hello(StrictStruct, frozen=True, tag="hello"):
    protocol: int
    token: Token
    commitment: Digest | None  # That of the game that it has stored, if any.


class Claim(StrictStruct, frozen=True, tag="claim"):
    """A guest's answer to `Welcome`. The secret `key` shows, on returning, that it has the chain."""

    chain: Digest
    key: Digest


class ChainLinks(StrictStruct, frozen=True, tag="links"):
    """For the draws from the one numbered `first`."""

    first: RecordNumber
    links: Annotated[tuple[Digest, ...], Meta(min_length=1, max_length=MOST_CHAIN_LINKS)]


class Say(StrictStruct, frozen=True, tag="say"):
    text: Sentence


class Checked(StrictStruct, frozen=True, tag="checked"):
    """The answer to `WholeLog`."""

    passed: bool


class Ahead(StrictStruct, frozen=True, tag="ahead"):
    """The guest has records that the host lacks, and hangs up. It may come in place of a `Claim`."""


class Again(StrictStruct, frozen=True, tag="again"):
    """A wish for a rematch."""


FromGuest = ChainLinks | Say | Checked | Ahead | Again | Choose[Event] | MakeThrow | TakeBack | HandOver


# From the host


class Welcome(StrictStruct, frozen=True, tag="welcome"):
    protocol: int
    id: GameId
    game: Name
    names: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=10)]
    host: int | None  # The seat of the first person at the host's keyboard.
    seat: int | None
    commitment: Digest
    stage: Stage

    def __post_init__(self) -> None:
        if not {self.host, self.seat} <= {None, *range(len(self.names))}:
            raise ValueError("There is no such seat")


class Begun(StrictStruct, frozen=True, tag="begun"):
    """The event of record 0, without its seed, and how many records there are so far. They all follow."""

    started: Raw
    records: RecordNumber


class Records(StrictStruct, Generic[E], frozen=True, tag="records"):
    """From the one numbered `first`: each record's event or, for a secret, a commitment to it."""

    first: RecordNumber
    events: Annotated[tuple[E, ...], Meta(min_length=1, max_length=MOST_RECORDS)]


class Said(StrictStruct, frozen=True, tag="said"):
    speaker: Speaker
    text: Sentence


class Revoked(StrictStruct, frozen=True, tag="revoked"):
    """The host has replaced the link of a seat that is played in a browser."""

    seat: RecordNumber


class Refused(StrictStruct, frozen=True, tag="refused"):
    """The command that answered record `n` broke this rule, which is in English."""

    n: int
    rule: Annotated[str, Meta(max_length=1_000)]


class WholeLog(StrictStruct, frozen=True, tag="log"):
    content: bytes


class Farewell(StrictStruct, frozen=True, tag="farewell"):
    """The host closes the connection after it."""

    protocol: int
    reason: Reason


FromHost = Attendance | Begun | Records[Event | str] | Said | Revoked | Refused | WholeLog | Farewell

encode = canonical


def decode(data: str | bytes, kind: Any) -> Any:
    """Raises `GarbageError`, and nothing else."""
    try:
        return _decoder(kind).decode(data)
    except (ValueError, RecursionError):
        raise GarbageError from None


def from_guest(game: Game) -> Any:
    events: Any = Union[(*game.events,)]
    return ChainLinks | Say | Checked | Ahead | Again | Choose[events] | MakeThrow | TakeBack | HandOver


def from_host(game: Game) -> Any:
    events: Any = Union[(*game.events, HandedOver, LinksReleased, Abandoned, Digest)]
    return Attendance | Begun | Records[events] | Said | Revoked | Refused | WholeLog | Farewell


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def seedless(table: Table) -> bytes:
    """The event of record 0, as it is sent."""
    fields = msgspec.to_builtins(table.started, str_keys=True)
    return canonical({key: value for key, value in fields.items() if key != "seed"})


def as_sent(table: Table, n: int, seat: int | None) -> Event | str:
    """Any later record, as it is sent to a seat or a spectator. Nothing else of a game leaves the host."""
    event = table.history[n][1]
    if event.seen_by(() if seat is None else (seat,)):
        return event
    return hmac.digest(table.started.seed.encode(), b"%d:%b" % (n, canonical(event)), "sha256").hex()
