"""Hosting or joining, from the home screen."""

from functools import partial
from typing import cast

from textual.worker import WorkType

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.games import GAMES
from holotable_play.network.guest_side.calls import names_to_choose_from, sit_down
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.guest_side.linked import Linked
from holotable_play.network.invitation import Invitation, read_way_in
from holotable_play.network.links import Link
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.friends.host_form import HostGameScreen

_JOIN = Message("Join a game")


def offer_friends(app: BaseApp) -> None:
    def host(game: Game) -> None:
        app.push_screen(HostGameScreen(game))

    def join() -> None:
        text = Message("Paste the invitation that the host sent you, or the link of a table.")
        app.question(_JOIN, text, read_way_in, then=partial(_join, app))

    items: list[Item] = [
        (Message("Host {game}", game=game.title), partial(host, game)) for game in GAMES.values()
    ]
    text = Message(
        "You host the game here, and your friends scan a QR code and play on their phones. "
        "A friend can also join from their own terminal. You must share a network or a VPN."
    )
    app.menu(
        Message("Play with friends"),
        text,
        [*items, (Message("Join a game, with an invitation or a link"), join)],
    )


def _join(app: BaseApp, way_in: Invitation | Link) -> None:
    async def sit(link: Link, name: str | None) -> None:
        with app.reporting(_JOIN):
            if not name and (free := await names_to_choose_from(link)):
                items: list[Item] = [(shown_name(each), partial(start, link, each)) for each in free]
                app.menu(_JOIN, Message("Who are you?"), items)
            else:
                app.call_later(app.open_remote, Linked(await sit_down(link, name)))

    def start(link: Link, name: str | None = None) -> None:
        app.run_worker(cast(WorkType[None], partial(sit, link, name)), group="joining", exclusive=True)

    if isinstance(way_in, Link):
        app.tell(Message("Calling the server at {address}…", address=way_in.url))
        start(way_in)
    else:
        with app.reporting(_JOIN):
            app.open_remote(Joining(way_in))
