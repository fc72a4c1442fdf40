"""An album: one person's cards of one pack, and their rivals'. Only `add` changes it."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from holotable_core.albums import events
from holotable_core.albums.packets import Drawer, album_seed
from holotable_core.albums.rarity import rarities
from holotable_core.albums.rivals import RIVALS, Rival
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import MAX_COLLECTION
from holotable_core.engine.messages import Message

RIVALS_FILL = 60  # Fighters. With so many a rival gets no more packets, or logs would grow for ever.
RECENT, A_BAD_RUN = 10, 6  # Games, and losses among them.

Way = Literal["dealt", "brought", "packet", "won", "lost", "got", "gave", "ordered", "variation", "sent"]


class AlbumError(HolotableError):
    """Something can't be done to an album, which stays as it was."""


class Move(NamedTuple):
    """A line of a card's history."""

    way: Way
    date: str | None
    game: str | None = None
    other: str = ""  # Whom it came from, or went to.


class Packet(NamedTuple):
    cards: tuple[str, ...]
    copies: tuple[int, ...]  # How many of each the album had, once that one was in.

    @property
    def best(self) -> str:
        """A new card if there is one."""
        return self.cards[self.copies.index(min(self.copies))]


@dataclass
class Standing:
    """Where things stand with a rival."""

    cards: Counter[str] = field(default_factory=Counter)
    seen: set[str] = field(default_factory=set)
    games: int = 0
    wins: int = 0  # The owner's.
    last_game: int = 0  # Its number among the album's, from 1.
    was_beaten: bool = False  # In that game.
    will_swap: bool = False

    @property
    def known(self) -> list[str]:
        """Cards that have been face up, their doubles once met, and all they had when last beaten."""
        return [
            card for card, copies in self.cards.items() if card in self.seen or (self.games and copies > 1)
        ]


class Album:
    """While a game is open, its cards are those that went into it."""

    def __init__(self, started: events.AlbumStarted) -> None:
        self.name, self.seed = started.name, started.seed
        self.events: list[events.AlbumEvent] = [started]
        self.cards: Counter[str] = Counter()
        self.variations: set[str] = set()  # By fighter. They stay in the binder, so no game can lose one.
        self.rivals = {key: Standing() for key in RIVALS}
        self.games = self.wins = 0  # Of those that are finished.
        self._recent_losses: deque[bool] = deque(maxlen=RECENT)
        self.packets_due: dict[str | None, int] = {}  # From the last game: the seat of each who is owed one.
        self.fingerprint: str | None = None  # Of the last finished game.
        self.open_game: events.GameBegun | None = None
        self.gaps: list[events.GameBegun] = []  # Games that follow one which the album doesn't have.
        self.history: defaultdict[str, list[Move]] = defaultdict(list)
        self.completed_after: int | None = None  # Games.
        self.unopened: list[Packet] = []
        self.is_newly_complete = False
        self.date: str | None = None  # Of its latest game.
        self._use(started.pack)

    @classmethod
    def start(cls, name: str, pack: DefiPack, first_seed: str) -> Self:
        return cls.dealt(events.AlbumStarted(events.ALBUM_FORMAT, name, pack, album_seed(name, first_seed)))

    @classmethod
    def dealt(cls, started: events.AlbumStarted) -> Self:
        """An empty album whose rivals have their first cards."""
        album = cls(started)
        for key, cards in album.drawer.first_cards().items():
            album.add(events.RivalDealt(key, cards))
        return album

    @property
    def exists(self) -> bool:
        return bool(self.games or self.open_game or self.cards)

    @property
    def missing(self) -> list[str]:
        return [card for card in self.rarities if card not in self.cards]

    @property
    def has_news(self) -> bool:
        return bool(self.unopened) or self.is_newly_complete

    @property
    def next_rival(self) -> Rival:
        """Beating a rival brings on the next. Of those so far, it is whoever has waited longest."""
        keys = list(RIVALS)
        if sum(self._recent_losses) >= A_BAD_RUN:  # The others would take cards as fast as packets come.
            return RIVALS[keys[0]]
        unbeaten = next((place for place, key in enumerate(keys) if not self.rivals[key].wins), len(keys))
        return RIVALS[min(keys[: unbeaten + 1], key=lambda key: self.rivals[key].last_game)]

    def cards_of(self, rival: str | None) -> Counter[str]:
        return self.rivals[rival].cards if rival else self.cards

    def in_order(self, cards: Counter[str]) -> tuple[str, ...]:
        """Every copy, the strongest first."""
        return tuple([card for card in self._strongest_first for _ in range(cards[card])])

    def collection(self, rival: str | None = None) -> tuple[str, ...]:
        """What goes into a game: every card, or past a log's limit, as many copies of each as will fit."""
        cards = self.cards_of(rival)
        if cards.total() > MAX_COLLECTION:
            cards = cards & Counter(dict.fromkeys(cards, MAX_COLLECTION // len(cards)))
        return self.in_order(cards)

    def fighters(self, cards: Counter[str]) -> int:
        return sum([copies for card, copies in cards.items() if card in self.pack.cards])

    def add(self, event: events.AlbumEvent) -> None:
        """Raises `AlbumError` for an event that makes no sense here. The audit checks the rest."""
        match event:
            case events.RivalDealt() if event.rival in RIVALS:
                self._gain(event.rival, event.cards)
            case events.PackChanged() if not any(event.pack.problems()):
                self._rename(dict(event.renamed))
                self._use(event.pack)
            case events.CardsBrought() if event.rival in (None, *RIVALS):
                self._bring(event)
            case events.GameBegun() if not self.open_game and _has_sound_seats(event):
                self.gaps += [event] * (event.after != self.fingerprint)
                self.open_game, self.date = event, event.date
            case events.GameEnded() if self.open_game and _fits(event, self.open_game):
                self._end(event, self.open_game)
            case events.GameDropped() if self.open_game:
                self.open_game = None
            case events.PacketDrawn() if event.rival in (None, *RIVALS):
                self._open(event)
            case events.Swapped() if not self.open_game and event.partner.rival in (None, *RIVALS):
                self._swap(event)
            case events.Ordered() if not self.open_game and event.card in self.rarities:
                self._receive(event)
            case events.NewsSeen():
                self.unopened, self.is_newly_complete = [], False
            case events.GameSetAside():
                pass
            case _:
                raise AlbumError(Message("The record doesn't follow from those before it."))
        self.events.append(event)
        if self.completed_after is None and len(self.cards) == len(self.rarities):
            self.completed_after, self.is_newly_complete = self.games, True

    def _use(self, pack: DefiPack) -> None:
        self.pack, self.rarities = pack, rarities(pack)
        by_force = sorted(pack.fighters, key=lambda each: -sum(each.force.values()))
        self._strongest_first = [*[each.name for each in by_force], *pack.planets]
        self.drawer = Drawer(self.seed, pack, self.rarities)
        self.variations &= pack.cards.keys()
        for rival in (None, *RIVALS):
            self._lose(rival, [card for card in self.cards_of(rival).elements() if card not in self.rarities])

    def _rename(self, names: dict[str, str]) -> None:
        for old, new in names.items():
            for held in map(self.cards_of, (None, *RIVALS)):
                if old in held:
                    held[new] += held.pop(old)
            for standing in self.rivals.values():
                standing.seen = {new if card == old else card for card in standing.seen}
            self.history[new] += self.history.pop(old, [])
        self.variations = {names.get(card, card) for card in self.variations}
        self.unopened = [
            packet._replace(cards=tuple([names.get(card, card) for card in packet.cards]))
            for packet in self.unopened
        ]

    def _bring(self, event: events.CardsBrought) -> None:
        had, has = self.cards_of(event.rival).copy(), Counter(event.cards)
        self._lose(event.rival, (had - has).elements())
        self._gain(event.rival, (has - had).elements(), Move("brought", None, event.game))

    def _end(self, event: events.GameEnded, game: events.GameBegun) -> None:
        won = event.winner == game.seat
        self.games, self.wins = self.games + 1, self.wins + won
        self._recent_losses.append(not won)
        self.fingerprint, self.open_game = event.fingerprint, None
        ours = {seat: each.rival for seat, each in enumerate(game.players) if each.rival or seat == game.seat}
        for seat, rival in ours.items():
            self._gain(rival, event.dealt[seat], Move("dealt", game.date, game.game))
            for capture in event.captures:
                if capture.winner == seat:
                    move = Move("won", game.date, game.game, game.players[capture.loser].name)
                    self._gain(rival, [capture.card], move)
                elif capture.loser == seat:
                    move = Move("lost", game.date, game.game, game.players[capture.winner].name)
                    self._lose(rival, [capture.card], move)
            if rival:
                standing = self.rivals[rival]
                standing.games, standing.wins = standing.games + 1, standing.wins + won
                standing.last_game, standing.was_beaten, standing.will_swap = self.games, won, True
                standing.seen.update(standing.cards if won else event.shown[seat])
        self.packets_due = {
            rival: seat
            for seat, rival in ours.items()
            if event.earns_packets and not (rival and self.fighters(self.cards_of(rival)) >= RIVALS_FILL)
        }

    def _open(self, event: events.PacketDrawn) -> None:
        self.packets_due.pop(event.rival, None)
        cards, copies = tuple([card for card in event.cards if card in self.rarities]), []
        for card in cards:
            self._gain(event.rival, [card], Move("packet", self.date, event.game))
            copies.append(self.cards[card])
        if cards and not event.rival:
            self.unopened.append(Packet(cards, tuple(copies)))

    def _swap(self, event: events.Swapped) -> None:
        self._lose(None, event.gave, Move("gave", event.date, other=event.partner.name))
        self._gain(None, event.got, Move("got", event.date, other=event.partner.name))
        if rival := event.partner.rival:
            self.rivals[rival].seen.update(event.gave, event.got)
            self.rivals[rival].will_swap = False
            self._lose(rival, event.got)
            self._gain(rival, event.gave)

    def _receive(self, event: events.Ordered) -> None:
        self._lose(None, event.paid, Move("sent", event.date))
        if event.variation:
            self.variations.add(event.card)
            self.history[event.card].append(Move("variation", event.date))
        else:
            self._gain(None, [event.card], Move("ordered", event.date))

    def _gain(self, rival: str | None, cards: Iterable[str], move: Move | None = None) -> None:
        held = self.cards_of(rival)
        for card in cards:
            if card in self.rarities:
                held[card] += 1
                if move and not rival:
                    self.history[card].append(move)

    def _lose(self, rival: str | None, cards: Iterable[str], move: Move | None = None) -> None:
        held = self.cards_of(rival)
        for card in cards:
            held[card] -= 1
            if held[card] <= 0:
                del held[card]
                if rival:
                    self.rivals[rival].seen.discard(card)
            if move and not rival:
                self.history[card].append(move)


def _has_sound_seats(game: events.GameBegun) -> bool:
    return game.seat in range(len(game.players)) and all(
        each.rival in (None, *RIVALS) for each in game.players
    )


def _fits(end: events.GameEnded, game: events.GameBegun) -> bool:
    seats = range(len(game.players))
    return (
        end.game == game.game
        and len(end.dealt) == len(end.shown) == len(seats)
        and all(each.winner in seats and each.loser in seats for each in end.captures)
    )
