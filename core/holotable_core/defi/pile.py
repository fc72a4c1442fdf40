"""The cards that nobody has seen, for a search to guess from."""

from bisect import insort
from collections.abc import Iterable

from holotable_core.defi.pack import DefiPack
from holotable_core.engine.chance import Random


class Pile:
    """A pack's deck, less some cards. It lists only those that are gone, since a deck may have thousands."""

    def __init__(self, pack: DefiPack, seen: Iterable[str]) -> None:
        self._deck = deck = pack.deck
        gone: set[int] = set()
        for card in seen:
            place = pack.places[card]
            while place in gone and place + 1 < len(deck) and deck[place + 1] == card:
                place += 1
            gone.add(place)
        self._gone = sorted(gone)

    def draw(self, random: Random) -> str:
        if len(self._gone) == len(self._deck):  # Players may bring more copies than the pack holds.
            self._gone = []
        place = int(random() * (len(self._deck) - len(self._gone)))
        for gone in self._gone:
            if gone > place:
                break
            place += 1
        insort(self._gone, place)
        return self._deck[place]

    def rest(self) -> list[str]:
        left = list(self._deck)
        for place in reversed(self._gone):
            del left[place]
        return left
