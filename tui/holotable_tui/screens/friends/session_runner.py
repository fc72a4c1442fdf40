"""While any screen of a game across machines is open, this runs its session and passes on its news."""

import asyncio
from typing import cast

from textual.worker import WorkType

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, sentences
from holotable_play.network.abandoning import abandon
from holotable_play.network.session import Listener, Session
from holotable_play.people import Remark
from holotable_play.words.people import said
from holotable_saves.errors import AbandonedError, CheatError, OlderCopyError
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.friends.lobby import LobbyScreen
from holotable_tui.screens.friends.table import RemoteTableScreen
from holotable_tui.screens.page import Page
from holotable_tui.sessions import run_session

_LOOK_AGAIN = 0.05  # Seconds.


class SessionRunner(Listener):
    def __init__(self, app: BaseApp, session: Session, *, or_quit: bool) -> None:
        self.session, self._app, self._or_quit = session, app, or_quit
        self._shown: object = None
        self._is_at_a_table = False
        session.listener = self
        app.run_worker(cast(WorkType[None], self._run), group="remote")

    def open(self) -> None:
        self._is_at_a_table = bool(self.session.connections)
        if self._is_at_a_table:
            self._app.push_screen(RemoteTableScreen(self.session))
        else:
            self._app.push_screen(lobby := LobbyScreen(self.session))
            lobby.start("waiting", self._go_to_the_table)

    async def _go_to_the_table(self) -> None:
        await self.session.until(lambda: self.session.connections)
        await self._move_on()

    async def _move_on(self) -> None:
        await self._until_no_box_is_open()
        self._app.call_later(self._open_unless_left)

    def _open_unless_left(self) -> None:
        if self.session.listener is self:
            self._app.open_remote(self.session)

    async def _until_no_box_is_open(self) -> None:
        """Nothing that another player does may close one, and send its keys to the screen."""
        while self._app.screen.is_modal:
            await asyncio.sleep(_LOOK_AGAIN)

    def leave(self) -> None:
        self.session.listener = Listener()
        self._app.workers.cancel_group(self._app, "remote")
        self.session.close()

    async def _run(self) -> None:
        app, session = self._app, self.session
        try:
            await run_session(session, app.speed or app.settings.speed)
        except HolotableError as error:
            if self._or_quit and not isinstance(error, AbandonedError):
                app.failure = error
                app.exit()
                return
            await self._until_no_box_is_open()
            app.go_home()
            title, text = Message("The game can't go on here"), error.message
            items: list[Item] = [(Message("OK"), lambda: None)]
            if isinstance(error, CheatError):
                title, text = (
                    Message("The check has failed"),
                    sentences(text, Message("The result doesn't count.")),
                )
                app.announced.append(text)
            elif isinstance(error, AbandonedError):
                title = Message("The game is over")
            elif isinstance(error, OlderCopyError):
                items.append((Message("Abandon the game"), self._abandon))
            elif not session.connections:
                title = Message("The game can't begin")
            app.menu(title, text, items)

    def _abandon(self) -> None:
        with self._app.reporting(Message("Abandon the game")):
            self._app.tell(abandon(self.session.file.path))

    def changed(self) -> None:
        session = self.session
        self._or_quit &= not session.attendance.seats
        if session.is_host and self._is_at_a_table and not session.connections:  # Its next game.
            self._is_at_a_table = False
            self._app.run_worker(cast(WorkType[None], self._move_on), group="remote")
        shown = (
            session.attendance,
            session.delay(),
            session.has_log,
            session.owed,
            session.names,
            session.absent_guests(),
        )
        if shown != self._shown:  # Most changes are moves, which the table draws in its own time.
            self._shown = shown
            self._redraw()

    def tell(self, news: Message) -> None:
        self._app.tell(news)

    def hear(self, remark: Remark) -> None:
        pages = [screen for screen in self._app.screen_stack if isinstance(screen, Page)]
        if not isinstance(pages[-1], LobbyScreen | RemoteTableScreen):
            self.tell(said(remark))
        self._redraw()

    def ring(self) -> None:
        self._app.bell()

    def _redraw(self) -> None:
        for screen in self._app.screen_stack[-2:]:  # One may show round a dialog.
            if isinstance(screen, Page) and screen.is_mounted:
                screen.redraw()
