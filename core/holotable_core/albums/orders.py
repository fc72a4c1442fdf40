"""Mail order: doubles are sent off for a card that the album lacks, or for a fighter's variation."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from holotable_core.albums.album import Album, AlbumError
from holotable_core.albums.swaps import VALUES
from holotable_core.defi.pack import FEWEST_FIGHTERS
from holotable_core.engine.messages import Message, plural

BY_MAIL = 5  # Times a card's value. It is more than any rival asks, so it still pays to beat them.


class TooFewDoublesError(AlbumError):
    """The order could be made, but not paid for."""


class Order(NamedTuple):
    card: str
    variation: bool


def price(album: Album, card: str) -> int:
    """In the points of a swap, for a card or for its variation."""
    return BY_MAIL * VALUES[album.rarities[card]]


def catalogue(album: Album) -> dict[Order, int]:
    """All that the album lacks, with the prices: cards and then variations, each from the cheapest."""
    lacking = [Order(card, False) for card in album.missing]
    lacking += [Order(card, True) for card in album.pack.cards if card not in album.variations]
    lacking.sort(key=lambda order: (order.variation, price(album, order.card)))
    return {order: price(album, order.card) for order in lacking}


def doubles(album: Album) -> list[str]:
    """Those that can be sent off, the cheapest and then the weakest first. Enough fighters stay to play."""
    spare = reversed(album.in_order(album.cards - Counter(album.cards.keys())))
    fighters, found = album.fighters(album.cards), []
    for card in sorted(spare, key=album.rarities.__getitem__):
        fighters -= card in album.pack.cards
        if fighters >= FEWEST_FIGHTERS or card not in album.pack.cards:
            found.append(card)
    return found


def worth(album: Album, cards: Iterable[str]) -> int:
    return sum([VALUES[album.rarities[card]] for card in cards])


def funds(album: Album) -> int:
    return worth(album, doubles(album))


def can_order(album: Album) -> bool:
    """Whether anything can be paid for now."""
    prices = catalogue(album).values()
    return bool(prices) and not album.open_game and min(prices) <= funds(album)


def payment(album: Album, order: Order) -> tuple[str, ...]:
    """The cheapest doubles, until they reach the price. Raises `AlbumError` if it can't be ordered."""
    if refusal := _refusal(album, order):
        raise AlbumError(refusal)
    due, paid = price(album, order.card), []
    for card in doubles(album):
        paid.append(card)
        if worth(album, paid) >= due:
            return tuple(paid)
    raise TooFewDoublesError(
        plural(
            "That costs {price} points, and {player}'s doubles are worth {count} point.",
            "That costs {price} points, and {player}'s doubles are worth {count} points.",
            worth(album, paid),
            price=due,
            player=album.name,
        )
    )


def is_allowed(album: Album, order: Order, paid: tuple[str, ...]) -> bool:
    """The doubles needn't be the cheapest, or losing the record of a swap would undo the orders after it."""
    if _refusal(album, order) or Counter(paid) - Counter(doubles(album)):
        return False
    return worth(album, paid[:-1]) < price(album, order.card) <= worth(album, paid)


def at_stake(album: Album) -> Message:
    return Message("{player}'s cards are at stake in an unfinished game. Finish it first.", player=album.name)


def _refusal(album: Album, order: Order) -> Message | None:
    """Why no doubles would do."""
    player, card = album.name, album.pack.shown(order.card)
    if album.open_game:
        return at_stake(album)
    if order.card not in album.rarities:
        return Message("{player}'s pack has no {card}.", player=player, card=card)
    if not order.variation:
        has_it = Message("{player} already has {card}.", player=player, card=card)
        return has_it if order.card in album.cards else None
    if order.card not in album.pack.cards:
        return Message("{card} is a planet, and only fighters have variations.", card=card)
    has_it = Message("{player} already has the variation of {card}.", player=player, card=card)
    return has_it if order.card in album.variations else None
