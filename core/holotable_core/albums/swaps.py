"""Swaps: which are possible, what a rival says to one, and what a rival offers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from holotable_core.albums.album import Album, AlbumError, Standing
from holotable_core.albums.rarity import Rarity
from holotable_core.albums.rivals import Rival
from holotable_core.defi.pack import FEWEST_FIGHTERS
from holotable_core.engine.chance import digest
from holotable_core.engine.messages import Message, plural

VALUES = {Rarity.COMMON: 1, Rarity.UNCOMMON: 3, Rarity.RARE: 6}
FOR_A_DOUBLE, FOR_AN_ONLY_COPY = 3, 4  # A rival asks so many times a card's value.
MOST_CARDS = 6  # On each side of a swap.
PLAY_FIRST = Message("Play me first. I make one swap after each game.")


class Swap(NamedTuple):
    """As the album's owner sees it."""

    give: tuple[str, ...]
    take: tuple[str, ...]


class Answer(NamedTuple):
    accepted: bool
    reason: Message


def check_side(album: Album, swap: Swap) -> None:
    """Raises `AlbumError` unless the owner can make this swap, with anyone."""
    if album.open_game:
        raise AlbumError(
            Message(
                "{player}'s cards are at stake in an unfinished game, so they can't be swapped.",
                player=album.name,
            )
        )
    if not (0 < len(swap.give) <= MOST_CARDS and 0 < len(swap.take) <= MOST_CARDS):
        raise AlbumError(Message("Each side of a swap has from 1 to {most} cards.", most=MOST_CARDS))
    for card in Counter(swap.give) - album.cards:
        raise AlbumError(
            Message(
                "{player} has no copy of {card} left to give.", player=album.name, card=album.pack.shown(card)
            )
        )
    if _leaves_too_few(album, album.cards, swap):
        raise AlbumError(
            Message(
                "{player} would have fewer than {least} fighters, and couldn't play.",
                player=album.name,
                least=FEWEST_FIGHTERS,
            )
        )


def check_between(album: Album, friend: Album, swap: Swap) -> None:
    """The same, for both sides of a swap between people."""
    check_side(album, swap)
    check_side(friend, Swap(swap.take, swap.give))
    for taker, cards in (album, swap.take), (friend, swap.give):
        for card in set(cards) - taker.rarities.keys():
            raise AlbumError(Message("{player}'s pack has no {card}.", player=taker.name, card=card))


def answer(album: Album, rival: Rival, swap: Swap) -> Answer:
    """Raises `AlbumError` for a swap that the owner can't even propose."""
    check_side(album, swap)
    if refusal := _refusal(album, rival, swap):
        return Answer(False, refusal)
    if short := max(0, price(album, rival, swap.take[0]) - worth(album, rival, swap.give)):
        reason = plural(
            "That's {count} point short. Add a card. I like {cards} best.",
            "That's {count} points short. Add more. I like {cards} best.",
            short,
            cards=rival.fancy.label,
        )
        return Answer(False, reason)
    if any(rival.fancy.includes(album.pack, card) for card in swap.give):
        return Answer(True, Message("It's a deal! I can never say no to {cards}.", cards=rival.fancy.label))
    if album.rivals[rival.key].cards[swap.take[0]] > 1:
        return Answer(True, Message("It's a deal. I had another one anyway."))
    return Answer(True, Message("It was my only one, but you beat me and you pay well. It's a deal."))


def _refusal(album: Album, rival: Rival, swap: Swap) -> Message | None:
    """Why no price would do."""
    standing, card = album.rivals[rival.key], swap.take[0]
    if not standing.will_swap:
        return PLAY_FIRST
    if len(swap.take) > 1:
        return Message("I part with one card at a time.")
    if card not in standing.known:  # The same answer whether they have it or not.
        return Message("You haven't seen me with {card}, have you?", card=album.pack.shown(card))
    if not _would_part_with(standing, card):
        return Message("That's my only one. Beat me, and then we'll talk.")
    if _leaves_too_few(album, standing.cards, Swap(swap.take, swap.give)):
        return Message("Then I wouldn't have enough fighters to play.")
    return None


def _would_part_with(standing: Standing, card: str) -> bool:
    return standing.cards[card] > 1 or standing.was_beaten


def for_sale(album: Album, rival: Rival) -> dict[str, int]:
    """The cards that a rival would part with now, each with its price."""
    standing = album.rivals[rival.key]
    cards = [card for card in standing.known if _would_part_with(standing, card)]
    return {card: price(album, rival, card) for card in cards if standing.will_swap}


def _leaves_too_few(album: Album, cards: Counter[str], swap: Swap) -> bool:
    change = album.fighters(Counter(swap.take)) - album.fighters(Counter(swap.give))
    return change < 0 and album.fighters(cards) + change < FEWEST_FIGHTERS


def price(album: Album, rival: Rival, card: str) -> int:
    """The points that a rival asks for one of their cards."""
    is_double = album.rivals[rival.key].cards[card] > 1
    return VALUES[album.rarities[card]] * (FOR_A_DOUBLE if is_double else FOR_AN_ONLY_COPY)


def worth(album: Album, rival: Rival, cards: Sequence[str]) -> int:
    """The points that a rival counts for some of the owner's cards."""
    return sum(
        [VALUES[album.rarities[card]] * (1 + rival.fancy.includes(album.pack, card)) for card in cards]
    )


def offer(album: Album, rival: Rival) -> Swap | None:
    """A card that the owner lacks, for some of their doubles. The seed picks among those that would do."""
    standing = album.rivals[rival.key]
    if album.open_game or not standing.will_swap:
        return None
    lacking = [card for card in standing.known if card not in album.cards]
    for card in sorted(lacking, key=lambda card: digest(f"offer:{standing.last_game}:{card}:{album.seed}")):
        swap = Swap(_payment(album, rival, price(album, rival, card)), (card,))
        if swap.give and not _leaves_too_few(album, album.cards, swap) and not _refusal(album, rival, swap):
            return swap
    return None


def _payment(album: Album, rival: Rival, points: int) -> tuple[str, ...]:
    """The doubles that reach a price for the least value, in as few cards as that allows. None if none do."""
    fair = [card for card in album.cards if VALUES[album.rarities[card]] <= points]  # Nobody is swindled.
    spare = Counter({card: min(album.cards[card] - 1, MOST_CARDS) for card in fair})
    # The best way found so far to make each number of points out of each number of cards.
    best: dict[tuple[int, int], tuple[int, tuple[str, ...]]] = {(0, 0): (0, ())}
    for card in sorted(album.in_order(spare), key=lambda card: -album.cards[card]):
        counted, value = worth(album, rival, [card]), VALUES[album.rarities[card]]
        for (total, size), (cost, cards) in list(best.items()):
            key = (min(points, total + counted), size + 1)
            if total < points and size < MOST_CARDS and (key not in best or cost + value < best[key][0]):
                best[key] = (cost + value, (*cards, card))
    enough = [(cost, size, cards) for (total, size), (cost, cards) in best.items() if total == points]
    return min(enough)[2] if enough else ()
