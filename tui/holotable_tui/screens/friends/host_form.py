"""Setting up a game to host: the usual form, with friends among the players and an address for them."""

from collections.abc import Callable
from functools import partial

from holotable_core.engine.events import Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.setup import read_options
from holotable_play.network.addresses import DEFAULT_PORT, own_hosts, read_address, read_reachable
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.next_game import players_for
from holotable_play.network.host_side.room import plan_room
from holotable_play.network.links import read_url
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.form_page import Field
from holotable_tui.screens.setup.setup_form import BROWSER, GUEST, PERSON, Seat, SetupForm


class HostGameScreen(SetupForm):
    people = (PERSON, GUEST, BROWSER)
    newcomer = BROWSER
    START = Message("Invite your friends")

    def __init__(self, game: Game) -> None:
        self._typed = {"listen": "", "address": "", "url": ""}
        super().__init__(game, remembered_as=f"host {game.name}")
        self.title = Message("{game} · host a game", game=game.title)
        self._own_hosts = own_hosts()

    def form(self) -> list[Field | str]:
        listen = read_address(self._typed["listen"] or str(DEFAULT_PORT))
        about = Message("The https address of your tunnel or proxy, if you have one.")
        ask = partial(self._ask, "url", Message("Web address"), read_url, about)
        url = Field(Message("Web address"), about, ask, self._typed["url"] or Message("none"))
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
            *[url] * self._has_pages,
        ]

    @property
    def _has_pages(self) -> bool:
        return any(seat.kind == BROWSER for seat in self.seats)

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

    def _ask(self, key: str, title: str, check: Callable[[str], object], about: str = "") -> None:
        def accept(text: str) -> None:
            if text:
                check(text)
            self._typed[key] = text

        text = Message("Type a name or a number, and any port after a colon. Leave it empty for the usual.")
        self.app.question(title, about or text, accept, self._typed[key])

    def begin(self) -> None:
        where = self._typed if self._has_pages else self._typed | {"url": ""}
        room = plan_room(self.game, _entries(self.seats), options=self.options, pack=self.pack, **where)
        self.app.open_remote(Hosting(room))


class NextGameScreen(SetupForm):
    """It offers the kinds of seat that the host is listening for."""

    def __init__(self, game: Game, host: Hosting) -> None:
        room, self._host = host.room, host
        self.people = (PERSON, *[GUEST] * bool(room.identity), *[BROWSER] * bool(room.pages))
        self.newcomer = self.people[-1]
        super().__init__(game, remembered_as=f"host {game.name}")
        self.title = Message("{game} · the next game", game=game.title)
        players = [Player(each) if isinstance(each, str) else each for each in players_for(game, host.hosted)]
        self.seats = [*map(self.seat_for, players)]
        if game is host.game:
            self.options, self.pack = game.default_options | read_options(game, room.options), room.pack

    def begin(self) -> None:
        async def begin() -> None:
            with self.app.reporting(Message("The game can't begin")):
                await self._host.next_game(self.game, _entries(self.seats), self.options, self.pack)

        self.app.call_later(begin)


def _entries(seats: list[Seat]) -> list[str | Player]:
    return [Player(seat.name) if seat.kind == PERSON else seat.typed for seat in seats]
