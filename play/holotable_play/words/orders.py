"""Mail order in words."""

from holotable_core.albums import orders
from holotable_core.albums.album import Album
from holotable_core.engine.messages import Message, plural, sentences
from holotable_play.words.phrases import counted


def points(count: int) -> Message:
    return plural("{count} point", "{count} points", count)


def wanted(album: Album, order: orders.Order) -> str:
    card = album.pack.shown(order.card)
    return Message("{card} (variation)", card=card) if order.variation else card


def funds(album: Album) -> Message:
    return Message("Your doubles are worth {points}.", points=points(orders.funds(album)))


def terms(album: Album) -> Message:
    """What goes above the list of prices."""
    if not (prices := orders.catalogue(album)):
        return Message("You have every card and every variation, so there is nothing to order.")
    how = Message("The cheapest are sent first, and never an only copy.")
    gaps = sum(price for order, price in prices.items() if not order.variation)
    advice = Message("If you often lose, save up {points} to fill every gap at once.", points=points(gaps))
    return sentences(funds(album), how, advice if gaps and 2 * album.wins < album.games else None)


def bill(album: Album, order: orders.Order, paid: tuple[str, ...]) -> Message:
    question = Message(
        "Send off {cards} for {card}?", cards=counted(album.pack, paid), card=wanted(album, order)
    )
    return sentences(question, no_change(album, order, paid))


def no_change(album: Album, order: orders.Order, paid: tuple[str, ...]) -> Message | None:
    price, worth = orders.price(album, order.card), orders.worth(album, paid)
    change = Message(
        "They are worth {worth} points and it costs {price}, and no change is given.",
        worth=worth,
        price=price,
    )
    return change if worth > price else None


def delivered(album: Album, order: orders.Order) -> Message:
    return Message("The post has come: {card}!", card=wanted(album, order))
