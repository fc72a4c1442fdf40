"""The table and the result of any other game, with the people at the other keyboards."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.games import GAMES
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.session import Session
from holotable_play.seat.seat import Seat
from holotable_play.words.people import checked
from holotable_replays.playback.timeline import Timeline
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.input.keys import bind
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.friends.chat import ask_for_a_line
from holotable_tui.screens.friends.host_form import NextGameScreen
from holotable_tui.screens.friends.lobby import LobbyScreen, offer_a_bot
from holotable_tui.screens.table.play import PlayScreen
from holotable_tui.screens.table.result import ResultScreen
from holotable_tui.table.people import draw_people


class RemoteTableScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose=Message("Play"), uncover=Message("Lift the cover")),
        *bind(left=Message("Choose"), up=Message("Choose")),
        *bind("replace_guest", chat=Message("Message"), people=Message("Who is here")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(Seat(session.connections, session), session.file)
        self._session, self.seat.keeps_up = session, session.serves_pages and not session.seats
        self._host = session if isinstance(session, Hosting) else None

    def result(self, timeline: Timeline) -> ResultScreen:
        return RemoteResultScreen(timeline, self._session)

    def draw(self, canvas: Canvas) -> None:
        super().draw(draw_people(canvas, self._session))

    def offer(self) -> Message | None:
        if self.scene.phase == "delayed" and self._session.absent_guests():
            return Message("Press {key} to seat a bot.", key=self.app.key_names["replace_guest"])
        if self.scene.phase == "delayed" and self._session.takes_days:
            return Message("You can quit, and resume later.")
        return super().offer()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        hidden = {"take_back": True, "replace_guest": not (self._host or self._session.takes_days)}
        return super().check_action(action, parameters) and not hidden.get(action)

    def is_useful(self, action: str) -> bool:
        is_for_players = action in ("choose", "left", "up")
        return super().is_useful(action) and not (is_for_players and not self.scene.playing)

    def action_chat(self) -> None:
        ask_for_a_line(self.app, self._session)

    def other_ways_to_leave(self) -> list[Item]:
        if not (host := self._host):
            return []

        async def abandon() -> None:
            with self.app.reporting(Message("Abandon the game")):
                await host.abandon()

        text = Message("It ends for good, with no winner. The guests are told, and every hand can be seen.")
        title, no, yes = Message("Abandon the game"), Message("No"), Message("Yes, abandon it")
        return [(title, lambda: self.app.confirm(title, text, no, yes, lambda: self.app.call_later(abandon)))]

    def action_people(self) -> None:
        self.app.push_screen(LobbyScreen(self._session))

    def action_replace_guest(self) -> None:
        offer_a_bot(self.app, self._session, self._session.asked)


class RemoteResultScreen(ResultScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose=Message("Go"), left=Message("Choose"), chat=Message("Message"))
    ]

    def __init__(self, timeline: Timeline, session: Session) -> None:
        self._session = session
        super().__init__(timeline)

    def more_buttons(self) -> list[Item]:
        return [(Message("Next game"), self._offer_the_games)] * self._session.is_host

    def _offer_the_games(self) -> None:
        host = self._session
        assert isinstance(host, Hosting)

        def set_up(game: Game) -> None:
            self.app.push_screen(NextGameScreen(game, host))

        text = Message("You can change the players and the rules. Links and invitations stay the same.")
        self.app.menu(
            Message("Next game"), text, [(each.title, partial(set_up, each)) for each in GAMES.values()]
        )

    def _footnote(self) -> Span:
        session = self._session
        return checked(session), "orange" if session.owed or session.given_away else "green"

    def _rematch(self) -> None:
        async def rematch() -> None:
            with self.app.reporting(Message("No rematch")):
                await self._session.rematch()
                if not self._session.is_host:  # A host's screens follow its game, whoever starts the next.
                    self.app.open_remote(self._session)

        self.app.call_later(rematch)

    def action_chat(self) -> None:
        ask_for_a_line(self.app, self._session)
