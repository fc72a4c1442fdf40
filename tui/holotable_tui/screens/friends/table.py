"""The table and the result of any other game, with the people at the other keyboards."""

from typing import Any, ClassVar

from textual.binding import BindingType

from holotable_core.engine.messages import Message, sentences
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.session import Session
from holotable_replays.playback.timeline import Timeline
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.input.keys import bind
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.friends.chat import ask_for_a_line
from holotable_tui.screens.friends.lobby import LobbyScreen, offer_a_bot
from holotable_tui.screens.table.play import PlayScreen
from holotable_tui.screens.table.result import ResultScreen
from holotable_tui.table.client import Client
from holotable_tui.table.company import checked, draw_company
from holotable_tui.table.panels import draw_prompt, last_words
from holotable_tui.table.scene import Scene


class RemoteTableScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose=Message("Play"), uncover=Message("Lift the cover")),
        *bind(left=Message("Choose"), up=Message("Choose")),
        *bind("replace_guest", chat=Message("Message"), people=Message("Who is here")),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(Client(session.connections), session.file)
        self._session = session
        self._host = session if isinstance(session, Hosting) else None

    async def _play_to_the_end(self) -> None:
        await super()._play_to_the_end()
        self.redraw()
        await self._session.until(lambda: self._session.has_log)

    def _result(self, timeline: Timeline) -> ResultScreen:
        return RemoteResultScreen(timeline, self._session)

    def _is_waiting_for_others(self) -> bool:
        return self.client.public_update.n == self._session.latest

    def draw(self, canvas: Canvas) -> None:
        super().draw(draw_company(canvas, self._session))

    def _draw_prompt(self, canvas: Canvas, scene: Scene[Any]) -> Canvas:
        session, update = self._session, self.client.public_update
        if self.controller.waiting or scene.motion or update.n != session.latest:
            return super()._draw_prompt(canvas, scene)
        if update.winner is not None and not session.has_log:
            unchecked = Message("This result is unchecked until the host's log has come.")
            return draw_prompt(canvas, [last_words(scene), (" ", "foreground"), (unchecked, "bold orange")])
        if update.winner is None and (delay := session.delay()):
            advice = Message("Press {key} to seat a bot.", key=scene.keys["replace_guest"])
            return draw_prompt(
                canvas,
                [
                    (
                        sentences(delay, advice if self._host and self._host.absent_guests() else None),
                        "bold orange",
                    )
                ],
            )
        return super()._draw_prompt(canvas, scene)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        hidden = {"take_back": True, "replace_guest": not self._host}
        return super().check_action(action, parameters) and not hidden.get(action)

    def is_useful(self, action: str) -> bool:
        is_for_players = action in ("choose", "left", "up")
        return super().is_useful(action) and not (is_for_players and not self.client.playing)

    def action_chat(self) -> None:
        ask_for_a_line(self.app, self._session)

    def _other_ways_to_leave(self) -> list[Item]:
        if not (host := self._host):
            return []

        def abandon() -> None:
            with self.app.reporting(Message("Abandon the game")):
                host.abandon()

        text = Message("It ends for good, with no winner. The guests are told, and every hand can be seen.")
        items: list[Item] = [(Message("No"), lambda: None), (Message("Yes, abandon it"), abandon)]
        return [
            (Message("Abandon the game"), lambda: self.app.menu(Message("Abandon the game"), text, items))
        ]

    def action_people(self) -> None:
        self.app.push_screen(LobbyScreen(self._session))

    def action_replace_guest(self) -> None:
        assert self._host
        offer_a_bot(self.app, self._host, self._host.asked)


class RemoteResultScreen(ResultScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose=Message("Go"), left=Message("Choose"), chat=Message("Message"))
    ]

    def __init__(self, timeline: Timeline, session: Session) -> None:
        super().__init__(timeline)
        self._session = session

    def _footnote(self) -> Span:
        session = self._session
        return checked(session), "orange" if session.owed or session.given_away else "green"

    def _rematch(self) -> None:
        with self.app.reporting(Message("No rematch")):
            self._session.rematch()
            self.app.open_remote(self._session)

    def action_chat(self) -> None:
        ask_for_a_line(self.app, self._session)
