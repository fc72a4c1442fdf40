"""The home screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.binding import BindingType

from holotable_core.engine.game import Game
from holotable_saves.errors import FileError
from holotable_saves.files.home import BIN, LIBRARY, other_games
from holotable_saves.library.saved_games import Save, check_readable, last_unfinished, log_files
from holotable_tui.drawing.bars import rows
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.title import draw_title
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.table.game_ui import GameUI
from holotable_tui.table.recap import draw_recap


class Place(NamedTuple):
    label: str
    about: str
    target: str | Game | Path  # The name of a screen, a game to set up, or a saved game to resume.
    picture: Callable[[Canvas], None] | None = None  # Without one, the games' posters take turns.
    command: str = ""  # Its name in the command palette, if not its label.


def _new_game(ui: GameUI) -> Place:
    title = ui.game.title
    return Place(title, ui.pitch, ui.game, ui.poster, f"New game: {title}")


def _continue(save: Save) -> Place:
    about = f"{save.title}: {GAME_UIS[str(save.game)].game.title}"
    return Place("Continue", about, save.path, partial(draw_recap, save=save))


_LEARN = Place("Learn to play", "New here? A short guided game shows you how.", "learn")
_PLACES = (
    *map(_new_game, GAME_UIS.values()),
    Place("Saved games", "Resume, replay, share or audit any game.", "saves"),
    Place("Example games", "A stolen trick, a fall, a close duel.", "examples"),
    Place("Statistics", "Wins, streaks, and whether the dice were fair.", "statistics"),
    Place("Cards and albums", "Browse a pack, or the cards that you have won.", "cards"),
    Place("Audit", "Prove that every move and roll of a game holds.", "audit"),
    Place("How to play", "A guided game of each kind, and the rules.", "learn"),
    Place("Settings", "Your name, the theme, the speed and the keys.", "settings"),
)


def places() -> list[Place]:
    """What comes first depends on the saved games."""
    if save := last_unfinished():
        return [_continue(save), *_PLACES]
    if log_files(*LIBRARY, *BIN):
        return list(_PLACES)
    return [_LEARN, *(place for place in _PLACES if place.target != _LEARN.target)]


class HomeScreen(CanvasPage):
    TITLE = "Holotable"
    BINDINGS: ClassVar[list[BindingType]] = [*bind("back", choose="Go", up="Choose", commands="Commands")]

    def __init__(self, visit: Callable[[Place], None]) -> None:
        super().__init__()
        self._visit = visit
        self._places: list[Place] = []

    def on_mount(self) -> None:
        self.app.tell(other_games())
        try:
            check_readable()
        except FileError as error:
            self.app.tell(str(error))

    def on_screen_resume(self) -> None:
        if self.is_active:
            before, self._places = self._places[:1], places()
            same = [place.about for place in before] == [self._places[0].about]
            self.point(self.cursor if same else 0)

    def count(self) -> int:
        return len(self._places)

    def status(self) -> list[Span]:
        return [("an unofficial fan project", "muted")]

    def action_choose(self) -> None:
        if self._places:
            self._visit(self._places[self.cursor])

    def action_back(self) -> None:
        """There is nothing behind home."""

    def draw(self, canvas: Canvas) -> None:
        if not self._places:
            return
        stars(canvas)
        spacing = 2 if canvas.height >= 38 else 1
        height = min(canvas.height - 9, max(self.count() * spacing + 3, canvas.height * 9 // 20))
        title, below = canvas.split_y(-height - (canvas.height >= 28))
        draw_title(title)
        below = below.split_y(height)[0].middle(min(canvas.width - 2, 132), height)
        menu, showcase = below.split_x(max(25, canvas.width // 5))
        self._draw_menu(menu, spacing)
        self._draw_showcase(showcase.split_x(1)[1], spacing)

    def _draw_menu(self, canvas: Canvas, spacing: int) -> None:
        canvas.fill("surface")
        canvas.panel()
        lines = canvas.inset(1).middle(canvas.width, (self.count() - 1) * spacing + 1)
        for index, row in rows(lines, self.count(), self.cursor, spacing):
            row.write(0, 0, self.digits()[index : index + 1], "muted")
            row.write(
                2, 0, self._places[index].label, "bold foreground" if index == self.cursor else "foreground"
            )

    def _draw_showcase(self, canvas: Canvas, spacing: int) -> None:
        place, uis = self._places[self.cursor], list(GAME_UIS.values())
        canvas.fill("background")
        picture, caption = canvas.panel().split_y(-spacing)
        (place.picture or uis[self.cursor % len(uis)].poster)(picture)
        caption.centre(0, place.about, "bold foreground")
