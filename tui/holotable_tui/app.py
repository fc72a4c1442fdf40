"""The application: the ways from one screen to another.

Screens are imported when they open, which keeps the first frame quick.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from holotable_core.defi import DEFI
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_saves.preferences.settings import Speed
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.actions import MOVING
from holotable_tui.language import translated
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.home.home import HomeScreen, Place, places
from holotable_tui.screens.page import Page
from holotable_tui.widgets.text import plain
from holotable_tui.widgets.themes import THEME_LABELS

if TYPE_CHECKING:
    from holotable_play.host.open_game import OpenGame
    from holotable_play.network.session import Session
    from holotable_replays.analysis.review import Review
    from holotable_replays.playback.timeline import Timeline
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
        self.home = HomeScreen(self.visit)
        self._runner: SessionRunner | None = None
        self._opening = opening

    def get_default_screen(self) -> Screen[None]:
        return self.home

    def on_mount(self) -> None:
        if self._opening:
            self._opening(self)

    def visit(self, place: Place) -> None:
        """Go where an entry of the home screen leads."""
        with self.reporting(place.label):
            match place.target:
                case Path() as path:
                    self.resume(path)
                case "friends":
                    from holotable_tui.screens.friends.menu import offer_friends

                    offer_friends(self)
                case "puzzles":
                    self.open_puzzles()
                case "album":
                    self.open_album()
                case "saves":
                    from holotable_tui.screens.library.saves import SavesScreen

                    self.push_screen(SavesScreen())
                case "examples":
                    from holotable_tui.screens.home.learn import offer_examples

                    offer_examples(self)
                case "statistics":
                    from holotable_tui.screens.library.statistics import StatisticsScreen

                    self.push_screen(StatisticsScreen())
                case "cards":
                    from holotable_tui.screens.home.cards import offer_cards

                    offer_cards(self)
                case "audit":
                    from holotable_tui.screens.library.audit import offer_audit

                    offer_audit(self)
                case "learn":
                    from holotable_tui.screens.home.learn import offer_lessons

                    offer_lessons(self)
                case "settings":
                    from holotable_tui.screens.home.settings import SettingsScreen

                    self.push_screen(SettingsScreen())
                case Game() as game:
                    self.open_new_game(game)

    def open_album(self, owners: Sequence[str] = (), pack: Pack | None = None) -> None:
        from holotable_tui.albums.contents import latest_album
        from holotable_tui.screens.albums.binder import BinderScreen

        with self.reporting(Message("This album can't be opened")):
            if not owners and (latest := latest_album(self.settings.name)):
                owners, pack = [latest.name], latest.pack
            pack = pack or DEFI.pack
            assert isinstance(pack, DefiPack)
            self.push_screen(BinderScreen(owners[0] if owners else self.settings.name, pack, owners[1:]))

    def open_new_game(self, game: Game) -> None:
        from holotable_tui.screens.setup.new_game import NewGameScreen

        self.push_screen(NewGameScreen(GAME_UIS[game.name], self.settings.name))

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

    def open_replay(
        self, timeline: "Timeline", at: int = 0, seat: int | None = None, reviewed: "Review | None" = None
    ) -> None:
        from holotable_tui.screens.replay.replay import ReplayScreen

        self.push_screen(ReplayScreen(timeline, at, seat, reviewed))

    def open_review(self, timeline: "Timeline", reviewed: "Review | None" = None) -> None:
        from holotable_tui.screens.replay.review import ReviewScreen

        self.push_screen(ReviewScreen(timeline, reviewed))

    def open_puzzles(self, folder: Path | None = None) -> None:
        """From the saved games, or from a folder's."""
        from holotable_tui.screens.replay.puzzles import PuzzleSearchScreen

        self.push_screen(PuzzleSearchScreen(folder))

    def open_audit(self, paths: Sequence[Path]) -> None:
        from holotable_tui.screens.library.audit import AuditScreen

        self.push_screen(AuditScreen(paths))

    def open_rules(self, game: Game, heading: str = "") -> None:
        from holotable_tui.screens.home.rules import RulesScreen

        self.push_screen(RulesScreen(game, heading))

    def open_help(self) -> None:
        from holotable_tui.screens.help import HelpScreen

        if isinstance(self.screen, Page):
            self.push_screen(HelpScreen(self.screen))

    def action_command_palette(self) -> None:
        from holotable_tui.screens.commands import Commands

        if not isinstance(self.screen, Commands):
            self.push_screen(Commands())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """For the command palette: this screen's actions, then all that the home screen offers."""
        for keys, binding in screen.all_keys() if isinstance(screen, Page) else ():
            act = partial(self.run_action, binding.action, screen)
            if binding.action not in ("commands", "quit"):
                yield SystemCommand(
                    translated(binding.tooltip), keys, act, discover=binding.action not in MOVING
                )
        for place in places():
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
        self.visit(place)
