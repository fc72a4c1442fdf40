"""Hosting or joining, from the home screen."""

from functools import partial

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.games import GAMES
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.invitation import read_invitation
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.friends.host_form import HostGameScreen


def offer_friends(app: BaseApp) -> None:
    def host(game: Game) -> None:
        app.push_screen(HostGameScreen(game))

    def join() -> None:
        text = Message("Paste the invitation that the host sent you. It begins with holotable://")
        app.question(
            Message("Join a game"), text, lambda line: Joining(read_invitation(line)), then=app.open_remote
        )

    items: list[Item] = [
        (Message("Host {game}", game=game.title), partial(host, game)) for game in GAMES.values()
    ]
    text = Message(
        "You host the game here, and your friends scan a QR code and play on their phones. "
        "A friend can also join from their own terminal. You must share a network or a VPN."
    )
    app.menu(Message("Play with friends"), text, [*items, (Message("Join a game, with an invitation"), join)])
