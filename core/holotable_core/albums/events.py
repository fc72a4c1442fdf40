"""What an album records. Wherever `rival` is None, it is about the album's owner."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from msgspec import Meta

from holotable_core.defi.pack import DefiPack
from holotable_core.engine.events import MAX_COLLECTION, Event, Fingerprint, GameId, StrictStruct
from holotable_core.engine.text import Name, Sentence

ALBUM_FORMAT = 1
"""It also fixes the draws and the prices, since an audit works them out again.

A new kind of record leaves it as it is, because every older record still means the same.
"""

Cards = Annotated[tuple[Name, ...], Meta(max_length=MAX_COLLECTION)]


class AlbumStarted(Event, frozen=True):
    format: int
    name: Name
    pack: DefiPack
    seed: Sentence


class RivalDealt(Event, frozen=True):
    rival: Name
    cards: Cards


class PackChanged(Event, frozen=True, omit_defaults=True):
    """The next game is played with an edited pack of the same name."""

    pack: DefiPack
    renamed: tuple[tuple[Name, Name], ...] = ()  # The old and the new name of each card that is carried over.


class CardsBrought(Event, frozen=True):
    """A game begins with these cards, which the album didn't have. In its first, they are real cards."""

    game: GameId
    rival: Name | None
    cards: Cards


class Seat(StrictStruct, frozen=True, omit_defaults=True):
    name: Name
    rival: Name | None = None  # Only for one of this album's own.


class GameBegun(Event, frozen=True):
    game: GameId
    after: Fingerprint | None  # As its log has it.
    date: Name | None
    players: tuple[Seat, ...]
    seat: int  # The owner's.
    albums: int  # How many are at stake.


class Capture(StrictStruct, frozen=True):
    card: Name
    loser: int
    winner: int


class GameEnded(Event, frozen=True):
    """Lists are by seat."""

    game: GameId
    fingerprint: Fingerprint
    checksum: Fingerprint  # Of the whole log, so that damage shows without replaying it.
    winner: int
    dealt: tuple[Cards, ...]
    captures: tuple[Capture, ...]
    shown: tuple[Cards, ...]  # The cards of each rival that have been face up.
    earns_packets: bool  # Not if version 1.0 finished it.


class GameDropped(Event, frozen=True):
    """The album went on without an unfinished game, whose log was gone."""

    game: GameId


class GameSetAside(Event, frozen=True):
    """The owner knows that this game, which names the album, doesn't count."""

    game: GameId


class PacketDrawn(Event, frozen=True):
    game: GameId
    rival: Name | None
    cards: Cards


class Swapped(Event, frozen=True, omit_defaults=True):
    """With a rival, or with a person, whose album has the same swap the other way round."""

    id: GameId
    after: Fingerprint | None  # The album's last game.
    date: Name
    partner: Seat
    gave: Cards
    got: Cards
    partner_after: Fingerprint | None = None


class Ordered(Event, frozen=True):
    """Doubles were sent off for a card, or for its variation."""

    after: Fingerprint | None  # The album's last game.
    date: Name
    card: Name
    variation: bool
    paid: Cards


class NewsSeen(Event, frozen=True):
    """The owner has been shown their packets. The cards were theirs already, so quitting changes nothing."""

    after: Fingerprint | None


GameEvent = CardsBrought | GameBegun | GameEnded | GameDropped | PacketDrawn
BetweenGames = Swapped | Ordered | NewsSeen
AlbumEvent = AlbumStarted | RivalDealt | PackChanged | GameEvent | BetweenGames | GameSetAside

E = TypeVar("E", bound=AlbumEvent)


def only(kind: type[E], records: Iterable[AlbumEvent]) -> list[E]:
    return [each for each in records if isinstance(each, kind)]
