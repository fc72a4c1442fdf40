"""The events that every game shares. Each game adds its own."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from holotable_core.engine.text import Name, Sentence

FORMAT = 3
"""The format in which every new log is written."""

MAX_COLLECTION = 5_000

By = Literal["player", "chance", "rules", "table"]
"""Who makes a record. A bot is a "player" too, and "table" is for what is no move, such as a take-back."""

Attempt = Literal["on_the_day", "late", "practice"]
LocalDice = Literal["seed", "real"]
Dice = Literal[LocalDice, "shared"]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Fingerprint = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
GameId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8,32}\Z")]
IsoDate = Annotated[str, Meta(pattern=r"\A[0-9]{4}-(0[1-9]|1[0-2])-[0-9]{2}\Z")]
RecordNumber = Annotated[int, Meta(ge=0, le=10**9)]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class StrictStruct(Struct, frozen=True, forbid_unknown_fields=True):
    """Data that never changes, and that refuses a key it doesn't know."""


class Event(StrictStruct, frozen=True, gc=False, tag_field="type", tag=_snake_case):
    """Something that happened. Only its own `seat` sees it, unless it is an `OpenEvent`."""

    def seen_by(self, viewers: tuple[int, ...]) -> bool:
        return getattr(self, "seat", None) in viewers

    def is_like(self, other: "Event") -> bool:
        """Of the same kind, and the same seat's."""
        return type(self) is type(other) and getattr(self, "seat", None) == getattr(other, "seat", None)

    def __str__(self) -> str:
        fields = msgspec.to_builtins(self)
        kind = fields.pop("type")
        values = ", ".join(f"{key} {msgspec.json.encode(value).decode()}" for key, value in fields.items())
        return f"{kind} ({values})"


class OpenEvent(Event, frozen=True):
    """Something that happened in sight of all."""

    def seen_by(self, viewers: tuple[int, ...]) -> bool:
        return True


class SeatEvent(OpenEvent, frozen=True):
    """Something that a seat did, or that happened to it, in sight of all."""

    seat: int


def events_among(names: Mapping[str, object]) -> tuple[type[Event], ...]:
    """The kinds of event that a module defines, given its `globals()`."""
    kinds = [each for each in names.values() if isinstance(each, type) and issubclass(each, Event)]
    return tuple([kind for kind in kinds if kind.__module__ == names["__name__"]])


class Throw(SeatEvent, frozen=True):
    """A number that came up."""

    faces: ClassVar[range]
    value: int


class Rolled(Throw, frozen=True):
    faces = range(1, 7)


class Spun(Throw, frozen=True):
    faces = range(1, 11)


AnyThrow = Rolled | Spun


class Ended(OpenEvent, frozen=True):
    winner: int


class Stake(StrictStruct, frozen=True):
    """Marks a game played for keeps: whose album, and the fingerprint of its game before."""

    name: Name
    after: Fingerprint | None


class Player(StrictStruct, frozen=True, omit_defaults=True):
    name: Name
    bot: Name | None = None
    collection: Annotated[tuple[Name, ...], Meta(max_length=MAX_COLLECTION)] = ()
    album: Stake | None = None
    chain: Digest | None = None  # A guest's: the end of the hash chain that their links must lead to.


def for_keeps(players: Iterable[Player]) -> bool:
    return any(player.album for player in players)


class Parent(StrictStruct, frozen=True):
    """The game that this one was played on from, its record `at`, and how many `records` came along."""

    id: GameId | None
    fingerprint: Fingerprint
    at: RecordNumber
    records: RecordNumber


class Daily(StrictStruct, frozen=True):
    """Marks a daily challenge: its local date, and whether the first attempt was begun on it or later."""

    date: IsoDate
    attempt: Attempt

    @property
    def counts(self) -> bool:
        return self.attempt != "practice"

    @property
    def is_late(self) -> bool:
        return self.attempt == "late"


class Started(Event, frozen=True, omit_defaults=True):
    """Record 0: all that a replay needs."""

    format: int
    rules: int
    game: str
    seed: Sentence
    seed_chosen: bool
    players: tuple[Player, ...]
    options: dict[str, int | str]  # An older log may lack some, which then have their defaults.
    take_backs: bool
    pack: Any  # The game's own kind of Pack.
    id: GameId | None = None
    date: Name | None = None
    parent: Parent | None = None
    dice: Dice = "seed"
    commitment: Digest | None = None  # To the seed, made before the guests made their chains.
    hints: bool = True
    hosted: bool = False
    daily: Daily | None = None

    @property
    def is_hosted(self) -> bool:
        """Whether it is a game across machines. Before format 3, only its guests show that."""
        return self.hosted or bool(self.guests)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([player.name for player in self.players])

    @property
    def for_keeps(self) -> bool:
        return for_keeps(self.players)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people began in."""
        return tuple([seat for seat, player in enumerate(self.players) if player.bot is None])

    @property
    def guests(self) -> tuple[int, ...]:
        """The seats that began on other machines. A game that was played on from such a game has none."""
        return tuple([seat for seat, player in enumerate(self.players) if player.chain and not self.parent])


class TakenBack(OpenEvent, frozen=True):
    to: int


class Reseeded(Event, frozen=True):
    seed: Sentence


class HandedOver(SeatEvent, frozen=True):
    bot: Name


class LinksReleased(OpenEvent, frozen=True):
    """By seat, each guest's links for the draws that come next."""

    links: tuple[tuple[Digest, ...], ...]


class Abandoned(OpenEvent, frozen=True):
    """The last record of a game across machines that was given up, with no winner."""


TABLE_EVENTS = (TakenBack, Reseeded, HandedOver, LinksReleased, Abandoned)
