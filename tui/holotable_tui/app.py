"""The application: the home screen, the ways to a live game, and what the command palette offers."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from holotable_core.engine.messages import Message
from holotable_saves.preferences.settings import Speed
from holotable_tui import screens
from holotable_tui.input.actions import MOVING
from holotable_tui.language import translated
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.home.home import HomeScreen
from holotable_tui.screens.home.places import WITH_THE_LESSONS, WITH_THE_SAVED_GAMES, Place, on_the_menu
from holotable_tui.screens.page import Page
from holotable_tui.widgets.text import plain
from holotable_tui.widgets.themes import THEME_LABELS

if TYPE_CHECKING:
    from holotable_play.host.open_game import OpenGame
    from holotable_play.network.session import Session
    from holotable_tui.screens.friends.session_runner import SessionRunner


class HolotableApp(BaseApp):
    """`opening` leads on from the home screen at the start."""

    TITLE = "Holotable"
    CSS_PATH = "holotable.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(
        self, opening: Callable[["HolotableApp"], object] | None = None, speed: Speed | None = None
    ) -> None:
        super().__init__(speed)
        self.home = HomeScreen()
        self._runner: SessionRunner | None = None
        self._opening = opening

    def get_default_screen(self) -> Screen[None]:
        return self.home

    def on_mount(self) -> None:
        if self._opening:
            self._opening(self)

    def open_table(self, open_game: "OpenGame", seat: int | None = None) -> None:
        """Play for one seat, or else for all of the game's people."""
        from holotable_play.host.host import Host
        from holotable_play.seat.seat import Seat
        from holotable_tui.screens.table.play import PlayScreen

        self.go_home()
        self.push_screen(PlayScreen(Seat.at(Host(open_game), seat), open_game))

    def open_remote(self, session: "Session", *, or_quit: bool = False) -> None:
        """`or_quit` ends the app if the host never answers."""
        from holotable_tui.screens.friends.session_runner import SessionRunner

        if not self._runner or self._runner.session is not session:
            self.go_home()
            self._runner = SessionRunner(self, session, or_quit=or_quit)
        super().go_home()
        self._runner.open()

    def go_home(self) -> None:
        if self._runner:
            self._runner.leave()
            self._runner = None
        super().go_home()

    def on_unmount(self) -> None:
        if self._runner:
            self._runner.leave()

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, screens.Commands):
            self.push_screen(screens.Commands())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """For the command palette: this screen's actions, then all that the home screen offers."""
        for keys, binding in screen.all_keys() if isinstance(screen, Page) else ():
            act = partial(self.run_action, binding.action, screen)
            if binding.action not in ("commands", "quit"):
                yield SystemCommand(
                    translated(binding.tooltip), keys, act, discover=binding.action not in MOVING
                )
        for place in (*on_the_menu(), *WITH_THE_LESSONS, *WITH_THE_SAVED_GAMES):
            title = translated(place.command or place.label)
            about = cast(str, plain(place.about))  # It may name a player, and a string is read as markup.
            yield SystemCommand(title, about, partial(self._visit, place))
        for name, label in THEME_LABELS.items():
            yield SystemCommand(
                translated(Message("Theme: {name}", name=label)),
                translated(Message("Settings")),
                partial(self.change_settings, theme=name),
            )

    async def _visit(self, place: Place) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()  # A table must let go of its game first.
        self.home.visit(place)
