"""The home screen."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import BindingType

from holotable_saves.errors import FileError
from holotable_saves.shelf import Save, check_readable, last_unfinished, log_files
from holotable_tui.art.bars import rows
from holotable_tui.art.canvas import Canvas, Span
from holotable_tui.art.sky import stars
from holotable_tui.art.title import draw_title
from holotable_tui.keys import bind
from holotable_tui.screens import errands
from holotable_tui.screens.page import Page
from holotable_tui.table.look import Look
from holotable_tui.table.recap import draw_recap
from holotable_tui.tables import LOOKS


class Place(NamedTuple):
    label: str
    about: str
    go: Callable[[], object]
    look: Look | None = None  # Whose picture goes with it.
    command: str = ""  # Its name in the command palette, if not its label.


class HomeScreen(Page):
    TITLE = "Holotable"
    BINDINGS: ClassVar[list[BindingType]] = [*bind("back", choose="Go", up="Choose", commands="Commands")]

    def __init__(self) -> None:
        super().__init__()
        self.places: list[Place] = []
        self._unfinished: Save | None = None

    def on_mount(self) -> None:
        self.look_around()
        try:
            check_readable()
        except FileError as error:
            self.app.tell(str(error))

    def on_screen_resume(self) -> None:
        self.look_around()

    def look_around(self) -> None:
        """What there is to do depends on the saved games."""
        app, save, before = self.app, last_unfinished(), (self._unfinished, len(self.places))
        self._unfinished = save
        places = [
            Place(
                look.game.title,
                look.pitch,
                partial(errands.new_game, app, look),
                look,
                f"New game: {look.game.title}",
            )
            for look in LOOKS.values()
        ]
        learn = Place(
            "How to play", "A short guided game of each kind, and the rules.", partial(errands.learn, app)
        )
        places += [
            Place(
                "Saved games", "Resume, replay, share or audit any game.", partial(errands.saved_games, app)
            ),
            Place(
                "Example games",
                "A stolen trick, a fall to the dark side, a close duel.",
                partial(errands.examples, app),
            ),
            Place(
                "Statistics",
                "Wins, streaks, and whether the dice were fair.",
                partial(errands.statistics, app),
            ),
            Place(
                "Cards and albums",
                "Browse a pack, or the cards that you have won.",
                partial(errands.cards, app),
            ),
            Place("Audit", "Prove that every move and roll of a game holds.", partial(errands.audit, app)),
            learn,
            Place(
                "Settings", "Your name, the theme, the speed and the keys.", partial(errands.settings, app)
            ),
        ]
        if save:
            look = LOOKS[str(save.game)]
            places.insert(0, Place("Continue", f"{save.title}: {look.game.title}", self._continue))
        elif not log_files("games", "games/imported", "bin"):
            places.remove(learn)
            places.insert(
                0, learn._replace(label="Learn to play", about="New here? A short guided game shows you how.")
            )
        self.places = places
        self.point(self.cursor if before == (save, len(places)) else 0)

    def _continue(self) -> None:
        if self._unfinished:
            self.app.resume(self._unfinished.path)

    def count(self) -> int:
        return len(self.places)

    def status(self) -> list[Span]:
        return [("an unofficial fan project", "muted")]

    def action_choose(self) -> None:
        place = self.places[self.cursor]
        with self.app.reporting(place.label):
            place.go()

    def action_back(self) -> None:
        """There is nothing behind home."""

    def draw(self, canvas: Canvas) -> None:
        stars(canvas)
        spacing = 2 if canvas.height >= 38 else 1
        height = min(canvas.height - 9, max(self.count() * spacing + 3, canvas.height * 9 // 20))
        title, below = canvas.split_y(-height - (canvas.height >= 28))
        draw_title(title)
        menu, showcase = (
            below.split_y(height)[0]
            .middle(min(canvas.width - 2, 132), height)
            .split_x(max(25, canvas.width // 5))
        )
        menu.fill("surface")
        menu.panel()
        for index, row in rows(
            menu.inset(1).middle(menu.width, self.count() * spacing - spacing + 1),
            self.count(),
            self.cursor,
            spacing=spacing,
        ):
            x = row.write(0, 0, f"{self.digits()[index : index + 1]:<2}", "muted")
            row.spans(
                x, 0, (self.places[index].label, "bold foreground" if index == self.cursor else "foreground")
            )
        if self.places:
            place, looks = self.places[self.cursor], list(LOOKS.values())
            showcase = showcase.split_x(1)[1]
            showcase.fill("background")
            picture, caption = showcase.panel().split_y(-1 - spacing // 2)
            if self._unfinished and not self.cursor:
                draw_recap(picture, self._unfinished)
            else:
                (place.look or looks[self.cursor % len(looks)]).poster(picture)
            caption.centre(0, place.about, "bold foreground")
