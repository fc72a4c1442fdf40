"""The home screen."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual import events, on

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, sentences
from holotable_saves.errors import FileError
from holotable_saves.files.home import BIN, LIBRARY, other_games
from holotable_saves.library.dailies import Dailies
from holotable_saves.library.saved_games import check_readable, log_files
from holotable_saves.preferences.settings import settings_path
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.title import draw_title
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CursorPage
from holotable_tui.screens.home.places import ALBUM, DAILY, FRIENDS, NUMBERED, PUZZLES, Place, on_the_menu
from holotable_tui.widgets.drawn_menu import draw_menu

if TYPE_CHECKING:
    from holotable_core.albums.album import Album

_TALL = 40  # From this height, the menu has gaps between its entries.


class HomeScreen(CursorPage):
    TITLE = "Holotable"
    BINDINGS = bind(
        *("back", "friends", "puzzles", "album"),
        choose=Message("Go"),
        up=Message("Choose"),
        commands=Message("Commands"),
    )

    album: "Album | None" = None  # The one played last.
    dailies: Dailies | None = None
    has_asked_for_a_name = False

    def __init__(self) -> None:
        super().__init__()
        self._places: Sequence[Place] = NUMBERED
        self._has_read = False

    def on_mount(self) -> None:
        self.app.tell(other_games())
        try:
            check_readable()
        except FileError as error:
            self.app.tell(error.message)

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.app.go_home()  # However it got here, a game across machines is now left.
            if self._has_read:
                self._read()
            else:  # The first frame doesn't wait for the saved games. A key does.
                self.call_after_refresh(self._read_once)

    @on(events.Key)
    def _read_once(self) -> None:
        if not self._has_read:
            self._read()

    def _read(self) -> None:
        before, self._places = self._places if self._has_read else (), on_the_menu()
        if [place[:2] for place in before] != [place[:2] for place in self._places]:
            knows_the_games = not self._can_continue and log_files(*LIBRARY, *BIN)
            self.cursor = 1 if knows_the_games else 0
        self._has_read, self.dailies = True, None
        self.point(self.cursor)
        self.start("album", self._read_album)

    def point(self, index: int) -> None:
        super().point(index)
        if self._places[index] is DAILY and not self.dailies:  # Only now, since it opens every saved game.
            self.start("dailies", self._read_dailies)

    async def _read_dailies(self) -> None:
        from holotable_play.host.background import in_background

        self.dailies = await in_background(lambda _: Dailies())
        self.redraw()

    async def _read_album(self) -> None:
        from holotable_play.host.background import in_background
        from holotable_tui.albums.latest import latest_album

        with suppress(HolotableError):  # The binder will name the cause.
            self.album = await in_background(lambda _: latest_album(self.app.settings.name))
        self.redraw()

    @property
    def _can_continue(self) -> bool:
        return len(self._places) > len(NUMBERED)

    def count(self) -> int:
        return len(self._places)

    def digits(self) -> str:
        """Continue has 0, so that the others keep theirs as it comes and goes."""
        return "0123456789" if self._can_continue else "123456789"

    def status(self) -> list[Span]:
        if album := self.album:
            owned, total = len(album.cards), len(album.rarities)
            filled = 10 * owned // total
            text = Message(
                "{player}'s album: {owned} of {total}", player=album.name, owned=owned, total=total
            )
            return [(text, "foreground"), (" " + "━" * filled, "primary"), ("─" * (10 - filled), "line")]
        return [(Message("an unofficial fan project"), "muted")]

    def draw(self, canvas: Canvas) -> None:
        tall = self.size.height >= _TALL
        title, lower = canvas.split_y(-max(21 if tall else 14, canvas.height * 45 // 100))
        stars(title)
        draw_title(title)
        menu, showcase = lower.middle(min(lower.width - 2, 134), lower.height).split_x(
            28 if lower.width > 125 else 25
        )
        labels = zip(self.digits(), [place.label for place in self._places], strict=False)
        lines = [[(f"{key} ", "muted"), (label, "foreground")] for key, label in labels]
        gap = [""] * (not self._can_continue)  # So that nothing moves when Continue appears.
        draw_menu(menu, [*gap, *lines], self.cursor if self._has_read else None, airy=tall)
        picture, caption = showcase.split_x(1)[1].panel().split_y(-1 - tall)
        if self._has_read:
            from holotable_tui.screens.home.showcase import draw_showcase

            draw_showcase(picture, caption, self._places[self.cursor], self.album, self.dailies)

    # Going somewhere

    def visit(self, place: Place) -> None:
        with self.app.reporting(place.label):
            if place.needs_a_name and self._should_ask_for_a_name():
                self._ask_for_a_name(place)
            else:
                place.go(self.app)

    def _should_ask_for_a_name(self) -> bool:
        """Whoever has a settings file has had their chance. Another name would mean another album."""
        if self.has_asked_for_a_name or os.path.exists(settings_path()):  # noqa: PTH110 - Path's can raise
            return False
        from holotable_saves.albums.stored import Albums

        with suppress(HolotableError):
            return all(stored.album.name != self.app.settings.name for stored in Albums())
        return False

    def _ask_for_a_name(self, place: Place) -> None:
        self.has_asked_for_a_name = True
        self.app.change_settings()  # So that it is asked only once, whatever the answer.
        text = sentences(
            Message("What is your name? If you would rather not say, just press Enter."),
            Message("Your earlier games stay as they are.") if log_files(*LIBRARY) else None,
        )
        self.app.ask_own_name(text, partial(self.visit, place))

    def action_choose(self) -> None:
        self.visit(self._places[self.cursor])

    def action_friends(self) -> None:
        self.visit(FRIENDS)

    def action_puzzles(self) -> None:
        self.visit(PUZZLES)

    def action_album(self) -> None:
        self.visit(ALBUM)

    def action_back(self) -> None:
        """There is nothing behind home."""
