"""The mail-order list, and the question before any double is sent."""

from collections.abc import Callable
from functools import partial

from holotable_core.albums import orders
from holotable_core.albums.album import Album
from holotable_core.engine.messages import Message
from holotable_play.words import orders as words
from holotable_play.words.phrases import dotted
from holotable_saves.albums.changes import send_order
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item

_TITLE = Message("Mail order")
_WITHIN_REACH = Message("✓ you have enough")


def offer_orders(
    app: BaseApp, album: Album, first: orders.Order, done: Callable[[orders.Order], None]
) -> None:
    """The list opens at `first`, at that card's other printing, or else at the first that can be paid for."""

    def ask(order: orders.Order) -> None:
        with app.reporting(_TITLE):
            paid = orders.payment(album, order)
            bill = words.bill(album, order, paid)
            app.confirm(_TITLE, bill, Message("No"), Message("Yes, send them"), partial(send, order, paid))

    def send(order: orders.Order, paid: tuple[str, ...]) -> None:
        with app.reporting(_TITLE):
            send_order(album, order, paid)
            done(order)

    if album.open_game:
        app.menu(_TITLE, orders.at_stake(album))
        return
    prices, funds = orders.catalogue(album), orders.funds(album)
    items: list[Item] = [
        (
            dotted(words.wanted(album, order), words.points(price), _WITHIN_REACH if price <= funds else ""),
            partial(ask, order),
        )
        for order, price in prices.items()
    ]
    near = [
        order
        for order in (first, first._replace(variation=not first.variation), *prices)
        if order in prices and prices[order] <= funds
    ]
    app.menu(_TITLE, words.terms(album), items, list(prices).index(near[0]) if near else 0)
