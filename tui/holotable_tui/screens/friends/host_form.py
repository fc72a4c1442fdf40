"""Setting up a game to host: the usual form, with guests among the players and an address for them."""

from collections.abc import Callable
from functools import partial

from holotable_core.engine.events import Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_play.network.addresses import DEFAULT_PORT, own_hosts, read_address, read_reachable
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.room import plan_room
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.form_page import Field
from holotable_tui.screens.setup.setup_form import GUEST, PERSON, Seat, SetupForm


class HostGameScreen(SetupForm):
    PEOPLE = (PERSON, GUEST)
    NEWCOMER = GUEST
    START = Message("Invite the guests")

    def __init__(self, game: Game) -> None:
        self._typed = {"listen": "", "address": ""}
        super().__init__(game, remembered_as=f"host {game.name}")
        self.title = Message("{game} · host a game", game=game.title)
        self._own_hosts = own_hosts()

    def form(self) -> list[Field | str]:
        listen = read_address(self._typed["listen"] or str(DEFAULT_PORT))
        return [
            *super().form(),
            Message("Connection"),
            Field(
                Message("Address"),
                Message("Where guests reach you. Change it if you play over a VPN or a tunnel."),
                self._offer_addresses,
                self._typed["address"] or (self._own_hosts[0][0] if listen.is_everywhere else listen.host),
            ),
            Field(
                Message("Listen on"),
                Message("Which of this machine's addresses takes guests, and on which port."),
                partial(self._ask, "listen", Message("Listen on"), read_address),
                Message("all, port {port}", port=str(listen.port)) if listen.is_everywhere else str(listen),
            ),
        ]

    def _offer_addresses(self) -> None:
        items: list[Item] = [
            (Message("{name} ({note})", name=host, note=adapter), partial(self._typed.update, address=host))
            for host, adapter in self._own_hosts
        ]
        items.append(
            (
                Message("Type another address"),
                partial(self._ask, "address", Message("Address"), read_reachable),
            )
        )
        self.app.menu(Message("Address"), Message("Choose the network that your guests are on."), items)

    def _ask(self, key: str, title: str, check: Callable[[str], object]) -> None:
        def accept(text: str) -> None:
            if text:
                check(text)
            self._typed[key] = text

        text = Message("Type a name or a number, and any port after a colon. Leave it empty for the usual.")
        self.app.question(title, text, accept, self._typed[key])

    def begin(self) -> None:
        entries = [self._entry(seat) for seat in self.seats]
        room = plan_room(self.game, entries, options=self.options, pack=self.pack, **self._typed)
        self.app.open_remote(Hosting(room))

    def _entry(self, seat: Seat) -> str | Player:
        return Player(seat.name) if seat.kind == PERSON else seat.typed
