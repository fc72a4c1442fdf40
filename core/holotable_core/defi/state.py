"""A game of Le défi du Jedi at one moment, and the one place where its secrets are taken out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nlargest
from typing import Any, NamedTuple, Self

from msgspec import field
from msgspec.structs import asdict, replace

from holotable_core.defi.events import CardPlayed, Enlisted, FighterDealt, PrisonerDrawn, TrickWon
from holotable_core.defi.pack import LARGEST_ARMY, SEATS, DefiPack
from holotable_core.engine.chance import Random
from holotable_core.engine.events import Event, Rolled
from holotable_core.engine.state import Position, State, View, Viewers

HIDDEN = ""
"""A card seen from the back."""

_WHIM = 3  # A fighter left at home is thought to be worth at most this much more than one enlisted.
_LARGE_COLLECTION = SEATS[-1] * LARGEST_ARMY  # Only one that a player brings is larger.


class Prisoner(NamedTuple):
    card: str
    owner: int
    captor: int


class Options(NamedTuple):
    battles: int
    cards: int
    smallest: int
    everyone_rolls: bool
    prisoners_fight: bool


class DefiPosition(Position, kw_only=True):
    """Lists are by seat."""

    pack: DefiPack
    options: Options
    collections: list[list[str]]
    hands: list[list[str]]

    planets: list[tuple[str, ...]]
    known: list[tuple[str, ...]]  # The part of each collection that has been face up.
    gains: list[int]
    totals: list[int]  # BN points over all battles that are over.
    seats: tuple[int, ...]  # Those still in, clockwise from the chooser.
    battle: int = 0

    planet: str = ""
    force: dict[str, int] = field(default_factory=dict)  # Each fighter's, on that planet.
    size: int = 0
    prisoners: tuple[Prisoner, ...] = ()
    pressed: list[str | None]  # The prisoner in each hand, where prisoners fight.
    shown: list[tuple[str, ...]]  # Each seat's own cards that have been face up in this battle.
    points: list[int]
    tricks: int = 0  # How many have been taken.
    victor: int | None = None

    # The cards stay on the table, with who took them, until the next lead.
    trick: tuple[CardPlayed, ...] = ()
    rolls: tuple[Rolled, ...] = ()
    taken: TrickWon | None = None

    @property
    def tricks_in_all(self) -> int:
        """Of this battle. A prisoner that lies aside plays in none."""
        return self.size - (not self.options.prisoners_fight)

    def after(self, seat: int) -> int:
        """The next seat clockwise that is still in."""
        seats = self.seats
        return seats[0] if seat == seats[-1] else seats[seats.index(seat) + 1]

    def clockwise(self, first: int) -> tuple[int, ...]:
        start = self.seats.index(first)
        return self.seats[start:] + self.seats[:start]

    def reserve(self, seat: int) -> list[str]:
        """The fighters that a seat could still enlist."""
        return without(self.collections[seat], self.hands[seat])

    def mark(self, seat: int) -> int:
        """What a seat's die must reach: the highest Force among the other cards of the trick."""
        mark = 0
        for play in self.trick:
            if play.seat != seat and self.force[play.card] > mark:
                mark = self.force[play.card]
        return mark

    def worth(self, card: str) -> float:
        """A fighter's use to an army here, in Force."""
        return self.pack.worth_on[self.planet][card]

    def narrowed(self, options: Sequence[Event], random: Random) -> Self:
        """Search plays one battle, so of a large collection it needs only those who might fight in it."""
        offered = [option.card for option in options if isinstance(option, Enlisted)]
        collections = self.collections[:]
        for seat, cards in enumerate(collections):
            if len(cards) > _LARGE_COLLECTION:
                busy = [
                    *filter(None, self.hands[seat]),
                    *self.shown[seat],
                    *offered * (seat == self.rule.seat),
                ]
                # Among so many, the best are much the same whichever are guessed.
                deck = self.pack.deck
                spare = without([card or deck[int(random() * len(deck))] for card in cards], busy)
                collections[seat] = busy + self._best(spare)
        return replace(self, collections=collections)

    def _best(self, cards: list[str]) -> list[str]:
        """Enough of them for the best army here or, before the choice of planet, anywhere."""
        best: Counter[str] = Counter()
        for planet in [self.planet] if self.planet and self.victor is None else self.pack.planets:
            best |= Counter(nlargest(LARGEST_ARMY, cards, key=self.pack.worth_on[planet].__getitem__))
        return list(best.elements())

    def _lists(self) -> dict[str, Any]:
        """Copies of all that the rules change in place."""
        return {
            "collections": [cards[:] for cards in self.collections],
            "hands": [cards[:] for cards in self.hands],
            "planets": self.planets[:],
            "known": self.known[:],
            "gains": self.gains[:],
            "totals": self.totals[:],
            "pressed": self.pressed[:],
            "shown": self.shown[:],
            "points": self.points[:],
        }


class DefiView(DefiPosition, View, kw_only=True):
    """In `collections` and `hands`, a card that can't be known is `HIDDEN`."""

    def sample(self, random: Random) -> "DefiState":
        """Unknown cards come from the pack, and a hidden army is much the best that its owner has."""
        state = DefiState(**asdict(self) | self._lists(), deck=[])
        pile = self.pack.deck_without([card for cards in self.collections for card in cards if card])

        def guess() -> str:
            if not pile:  # Players may bring more copies than the pack holds.
                pile.extend(self.pack.deck)
            return pile.pop(int(random() * len(pile)))

        for collection in state.collections:
            collection[:] = [card or guess() for card in collection]
        if not self.battle:
            state.deck = pile
        for seat, hand in enumerate(state.hands):
            if HIDDEN in hand:
                unseen = without(state.collections[seat], self.shown[seat])
                unseen.sort(key=lambda card: self.worth(card) + _WHIM * random())
                hand[:] = [card or unseen.pop() for card in hand]
        return state

    def search_share(self) -> float:
        """With a large collection there are more choices, and few are plain enough to stop a search early."""
        return 0.5 if max(map(len, self.collections)) > _LARGE_COLLECTION else 1


class DefiState(DefiPosition, State, kw_only=True):
    deck: list[str]

    def clone(self) -> Self:
        return replace(self, deck=self.deck[:], **self._lists())

    def view(self, viewers: Viewers) -> DefiView:
        fields = asdict(self) | self._lists()
        del fields["deck"]
        view = DefiView(**fields)
        for seat, pressed in enumerate(self.pressed):
            if seat not in viewers:
                view.collections[seat] = _backs(self.known[seat], len(self.collections[seat]))
                view.hands[seat] = _backs((pressed,) if pressed else (), len(self.hands[seat]))
        return view

    def kept(self, seat: int) -> tuple[str, ...]:
        return (*self.collections[seat], *self.planets[seat])

    def face_down(self) -> Event:
        return (Enlisted if self.battle else FighterDealt)(self.rule.seat, HIDDEN)

    def turn_up(self, event: Event) -> bool:
        if not isinstance(event, FighterDealt | PrisonerDrawn | CardPlayed):
            return True
        if isinstance(event, FighterDealt) and event.card == HIDDEN:
            self.deck.append(HIDDEN)  # For the deal to take. Any real card may still be there.
        elif event.card in self.pack.cards and self.size:
            seat = self.rule.seat
            self._put_in_hand(self.after(seat) if isinstance(event, PrisonerDrawn) else seat, event.card)
        return event.card in self.pack.cards

    def _put_in_hand(self, owner: int, card: str) -> None:
        hand, collection = self.hands[owner], self.collections[owner]
        is_new = collection.count(card) <= self.shown[owner].count(card)
        if card not in hand and HIDDEN in hand and (HIDDEN in collection or not is_new):
            hand[hand.index(HIDDEN)] = card
            if is_new:
                collection[collection.index(HIDDEN)] = card


@cache
def chance_to_reach(mark: int) -> float:
    """The chance that one roll is at least the mark."""
    return sum(face >= mark for face in Rolled.faces) / len(Rolled.faces)


def without(cards: Iterable[str], removed: Iterable[str]) -> list[str]:
    """The cards, less one copy for each removed card that is among them."""
    left = list(cards)
    for card in removed:
        if card in left:
            left.remove(card)
    return left


def _backs(face_up: tuple[str, ...], count: int) -> list[str]:
    return [*face_up, *[HIDDEN] * (count - len(face_up))]
