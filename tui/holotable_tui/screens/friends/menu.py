"""Hosting or joining, from the home screen."""

from functools import partial

from holotable_core.engine.messages import Message
from holotable_play.network.guest_side.joining import Joining
from holotable_play.network.invitation import read_invitation
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.friends.host_form import HostGameScreen
from holotable_tui.table.game_ui import GameUI


def offer_friends(app: BaseApp) -> None:
    def host(ui: GameUI) -> None:
        app.push_screen(HostGameScreen(ui, app.settings.name))

    def join() -> None:
        text = Message("Paste the invitation that the host sent you. It begins with holotable://")
        app.question(
            Message("Join a game"), text, lambda line: Joining(read_invitation(line)), then=app.open_remote
        )

    items: list[Item] = [
        (Message("Host {game}", game=ui.game.title), partial(host, ui)) for ui in GAME_UIS.values()
    ]
    text = Message(
        "One of you hosts the game, and sends each friend an invitation of one line. "
        "You must be on the same network, or share a VPN."
    )
    app.menu(Message("Play with friends"), text, [*items, (Message("Join a game, with an invitation"), join)])
