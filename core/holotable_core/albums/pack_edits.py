"""What an edited pack would change in an album, and which of its cards were only renamed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from holotable_core.albums.album import Album
from holotable_core.albums.events import PackChanged
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.messages import Message, listed, plural
from holotable_core.engine.text import normalized

_Likeness = Callable[[DefiPack, str], Hashable]


def pack_change(old: DefiPack, new: DefiPack) -> PackChanged:
    """It follows from the two packs alone, so an album can be worked out again from its logs.

    A card was renamed if it is the only one to go, and another is the only one to come, that is alike in
    name apart from case and accents, or else in all its values.
    """
    renamed: dict[str, str] = {}

    def pair(before: Iterable[str], after: Iterable[str], likeness: _Likeness) -> None:
        gone, come = defaultdict(list), defaultdict(list)
        for card in set(before) - {*new.collectable(), *renamed}:
            gone[likeness(old, card)].append(card)
        for card in set(after) - {*old.collectable(), *renamed.values()}:
            come[likeness(new, card)].append(card)
        renamed.update({was[0]: come[key][0] for key, was in gone.items() if len(was) == len(come[key]) == 1})

    def forces_on(pack: DefiPack, planet: str) -> Hashable:
        return tuple([pack.cards[card].force[planet] for card in old.cards if card in new.cards])

    for before, after in (old.planets, new.planets), (old.cards, new.cards):
        pair(before, after, lambda pack, card: normalized(card))
    pair(old.planets, new.planets, forces_on)
    pair(old.cards, new.cards, lambda pack, card: _values(pack, card, renamed))
    return PackChanged(new, tuple(sorted(renamed.items())))


def _values(pack: DefiPack, card: str, renamed: dict[str, str]) -> Hashable:
    fighter = pack.cards[card]
    force = frozenset([(renamed.get(planet, planet), stars) for planet, stars in fighter.force.items()])
    return fighter.family, fighter.bn, fighter.die, force


def effects(album: Album, change: PackChanged) -> Iterator[Message]:
    """Each thing that would change, in a sentence."""
    old, new, renamed = album.pack, change.pack, dict(change.renamed)
    staying, known = {*new.collectable(), *renamed}, {*old.collectable(), *renamed.values()}
    removed = [card for card in old.collectable() if card not in staying]
    added = [card for card in new.collectable() if card not in known]
    altered = [
        card
        for card in old.cards
        if card in new.cards and _values(old, card, renamed) != _values(new, card, {})
    ]
    yield from _losses(album, removed)  # First, since a long list may have to be scrolled.
    if lost := [card for card in sorted(album.variations) if renamed.get(card, card) not in new.cards]:
        yield plural(
            "{player} loses {count} variation: {cards}.",
            "{player} loses {count} variations: {cards}.",
            len(lost),
            player=album.name,
            cards=listed(map(old.shown, lost)),
        )
    if removed:
        yield plural(
            "{count} card leaves the album for good: {cards}.",
            "{count} cards leave the album for good: {cards}.",
            len(removed),
            cards=listed(map(old.shown, removed)),
        )
    if added:
        yield plural(
            "There is {count} new card to collect: {cards}.",
            "There are {count} new cards to collect: {cards}.",
            len(added),
            cards=listed(map(new.shown, added)),
        )
    for was, name in renamed.items():
        yield Message("{old} becomes {new}, and every copy is kept.", old=old.shown(was), new=new.shown(name))
    if altered:
        yield Message("The values change for {cards}.", cards=listed(map(old.shown, altered)))
    if not (removed or added or renamed or altered):
        yield Message("The album keeps the same cards, with the same values.")


def _losses(album: Album, removed: list[str]) -> Iterator[Message]:
    if own := Counter({card: album.cards[card] for card in removed if card in album.cards}):
        yield plural(
            "{player} loses {count} card: {cards}.",
            "{player} loses {count} cards: {cards}.",
            own.total(),
            player=album.name,
            cards=listed(map(album.pack.shown, own)),
        )
    held = sum((standing.cards for standing in album.rivals.values()), Counter[str]())
    if lost := sum(held[card] for card in removed):
        before = held.total()
        yield Message("The rivals go from {before:,} cards to {after:,}.", before=before, after=before - lost)
