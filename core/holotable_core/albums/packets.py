"""Cards drawn from an album's seed. What is drawn depends only on whose packet it is, and of which game."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from itertools import cycle

from holotable_core.albums.rarity import Rarity
from holotable_core.albums.rivals import RIVALS
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.chance import digest
from holotable_core.engine.text import normalized

WEIGHTS = {Rarity.COMMON: 12, Rarity.UNCOMMON: 2, Rarity.RARE: 1}
PACKET, WINNERS_PACKET = 2, 3  # Cards.


def album_seed(name: str, first_seed: str) -> str:
    """It follows from the seed of the album's first game, so it can be found again."""
    return sha256(f"album:{normalized(name)}:{first_seed}".encode()).hexdigest()[:32]


class Drawer:
    def __init__(self, seed: str, pack: DefiPack, rarities: Mapping[str, Rarity]) -> None:
        self._seed, self._rarities = seed, rarities
        self._fighters, self._any = self._urn(pack.cards), self._urn(pack.collectable())

    def packet(self, occasion: str, rival: str | None, *, won: bool) -> tuple[str, ...]:
        """Its first card is a fighter. A game leaves nobody with under 3, so everyone can play again."""
        urns = [self._fighters, *[self._any] * ((WINNERS_PACKET if won else PACKET) - 1)]
        return self._draw(f"packet:{occasion}:{rival or 'owner'}", urns)

    def first_cards(self) -> dict[str, tuple[str, ...]]:
        """By rival. The rarer cards are shared out among them, so that the last ones can be hunted down."""
        cards = {
            key: self._draw(f"deal:{key}", [self._fighters] * each.fighters) for key, each in RIVALS.items()
        }
        shuffled = sorted(self._rarities, key=lambda card: digest(f"share:{card}:{self._seed}"))
        strongest_first = list(reversed(RIVALS))
        for rarity, holders in (Rarity.UNCOMMON, strongest_first), (Rarity.RARE, strongest_first[:3]):
            shared = [card for card in shuffled if self._rarities[card] == rarity]
            for card, key in zip(shared, cycle(holders)):
                cards[key] += (card,)
        return cards

    def _urn(self, cards: Iterable[str]) -> list[str]:
        return [card for card in cards for _ in range(WEIGHTS[self._rarities[card]])]

    def _draw(self, label: str, urns: Sequence[list[str]]) -> tuple[str, ...]:
        return tuple([urn[digest(f"{label}:{n}:{self._seed}") % len(urn)] for n, urn in enumerate(urns)])
