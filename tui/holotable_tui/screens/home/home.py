"""The home screen."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual import events
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_saves.errors import FileError
from holotable_saves.files.home import BIN, LIBRARY, other_games
from holotable_saves.library.saved_games import Save, check_readable, last_unfinished, log_files
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.seating import draw_seating
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.title import draw_title
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.language import language
from holotable_tui.screens.list_page import ListPage
from holotable_tui.table.game_ui import GameUI
from holotable_tui.table.recap import draw_recap
from holotable_tui.widgets.choice_list import ChoiceList
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import styled

if TYPE_CHECKING:
    from holotable_core.albums.album import Album

_TALL = 40  # From this height, the menu has gaps between its entries.


class Place(NamedTuple):
    label: str
    about: str
    target: str | Game | Path  # The name of a screen, a game to set up, or a saved game to resume.
    picture: Callable[[Canvas], None] | None = None  # Without one, the games' posters take turns.
    command: str = ""  # Its name in the command palette, if not its label.
    action: str = ""  # The one whose key leads here. The digits are all taken.


def _new_game(ui: GameUI) -> Place:
    title = ui.game.title
    return Place(title, ui.pitch, ui.game, ui.poster, Message("New game: {game}", game=title))


def _draw_friends(canvas: Canvas) -> None:
    names = Message("Luke"), Message("Leia"), Message("Han"), Message("Lando")
    draw_seating(canvas, [Player(name) for name in names])


def _continue(save: Save) -> Place:
    about = Message("{title}: {game}", title=save.title, game=GAME_UIS[str(save.game)].game.title)
    return Place(Message("Continue"), about, save.path, partial(draw_recap, save=save))


_FRIENDS = Place(
    Message("Play with friends"),
    Message("Host or join a game on several machines."),
    "friends",
    _draw_friends,
    Message("Play with friends: host or join"),
    "friends",
)
_PUZZLES = Place(
    Message("Puzzles"), Message("Find the best move where you once missed it."), "puzzles", action="puzzles"
)
_ALBUM = Place(
    Message("Play for keeps"),
    Message("Win cards from your rivals, and fill an album."),
    "album",
    command=Message("Play for keeps: your album"),
    action="album",
)
_PLACES = (
    Place(Message("Learn to play"), Message("Play a short guided game, or read the rules."), "learn"),
    *map(_new_game, GAME_UIS.values()),
    _ALBUM,
    _FRIENDS,
    _PUZZLES,
    Place(Message("Saved games"), Message("Resume, replay, share or audit any game."), "saves"),
    Place(Message("Example games"), Message("Watch a stolen trick, a fall or a close duel."), "examples"),
    Place(Message("Statistics"), Message("See who wins, and whether the dice were fair."), "statistics"),
    Place(Message("Cards"), Message("Browse the cards of a pack."), "cards"),
    Place(Message("Audit"), Message("Check every move and roll of a game."), "audit"),
    Place(Message("Settings"), Message("Change your name, language, theme or speed."), "settings"),
)


def places() -> list[Place]:
    """An unfinished game comes first."""
    save = last_unfinished()
    return [_continue(save), *_PLACES] if save else list(_PLACES)


class HomeScreen(ListPage):
    CSS_PATH = None  # Its styles are the app's.
    TITLE = "Holotable"
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(
            "back",
            "friends",
            "puzzles",
            "album",
            choose=Message("Go"),
            up=Message("Choose"),
            commands=Message("Commands"),
        )
    ]

    rows: ChoiceList

    def __init__(self, visit: Callable[[Place], None]) -> None:
        super().__init__()
        self.rows = ChoiceList("menu", "panel")
        self._visit = visit
        self._places: list[Place] = []
        self._tall = self._has_appeared = False
        self._listed_in = language()
        self.album: Album | None = None  # The one played last.

    def body(self) -> Iterator[Widget]:
        with Vertical(id="body"):
            yield Picture(_draw_title)
            with Horizontal(id="lower"):
                yield self.rows
                yield Picture(self._draw_showcase, classes="panel")

    def on_mount(self) -> None:
        self._tall = self.app.size.height >= _TALL
        self._read()
        self.call_after_refresh(self._appeared)
        self.app.tell(other_games())
        try:
            check_readable()
        except FileError as error:
            self.app.tell(error.message)

    def _appeared(self) -> None:
        """The picture beside the menu has to read a pack or a log, so the menu doesn't wait for it."""
        self._has_appeared = True
        self.redraw()
        self.start("album", self._read_album)

    async def _read_album(self) -> None:
        from holotable_play.host.background import in_background
        from holotable_tui.albums.contents import latest_album

        with suppress(HolotableError):  # The binder will name the cause.
            self.album = await in_background(lambda _: latest_album(self.app.settings.name))
        self.redraw()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.app.go_home()  # However it got here, a game across machines is now left.
            self._read()
            if self._has_appeared:
                self.start("album", self._read_album)

    def on_resize(self, event: events.Resize) -> None:
        if self._tall != (event.size.height >= _TALL):
            self._tall = not self._tall
            self._list(self.rows.cursor)

    def _read(self) -> None:
        before, self._places = self._places, places()
        if [place[:3] for place in before] != [place[:3] for place in self._places]:
            knows_the_games = len(self._places) == len(_PLACES) and log_files(*LIBRARY, *BIN)
            self._list(1 if knows_the_games else 0)
        elif self._listed_in != language():
            self._list(self.rows.cursor)
        self.redraw()

    def _list(self, cursor: int) -> None:
        self._listed_in = language()
        digits = iter(self.digits())
        keys = [self.app.key_names[each.action] if each.action else next(digits) for each in self._places]
        rows = [
            styled((f"{key} ", "muted"), (place.label, "foreground"))
            for key, place in zip(keys, self._places, strict=True)
        ]
        self.rows.fill([each for row in rows for each in (row, None)][:-1] if self._tall else rows, cursor)
        self.query_one("#lower").set_class(self._tall, "tall")
        self.rows.set_class(len(self._places) > len(_PLACES), "full")

    def digits(self) -> str:
        """Continue has 0, so that the others keep theirs as it comes and goes."""
        return "0123456789" if len(self._places) > len(_PLACES) else "123456789"

    def action_digit(self, digit: str) -> None:
        if digit in self.digits():
            numbered = [index for index, place in enumerate(self._places) if not place.action]
            self.action_pick(numbered[self.digits().index(digit)])

    def action_friends(self) -> None:
        self.action_pick(self._places.index(_FRIENDS))

    def action_puzzles(self) -> None:
        self.action_pick(self._places.index(_PUZZLES))

    def action_album(self) -> None:
        self.action_pick(self._places.index(_ALBUM))

    def status(self) -> list[Span]:
        if album := self.album:
            owned, total = len(album.cards), len(album.rarities)
            filled = 10 * owned // total
            text = Message(
                "{player}'s album: {owned} of {total}", player=album.name, owned=owned, total=total
            )
            return [(text, "foreground"), (" " + "━" * filled, "primary"), ("─" * (10 - filled), "line")]
        return [(Message("an unofficial fan project"), "muted")]

    def action_choose(self) -> None:
        self._visit(self._places[self.rows.cursor])

    def action_back(self) -> None:
        """There is nothing behind home."""

    def _draw_showcase(self, canvas: Canvas) -> None:
        place, uis = self._places[self.rows.cursor], list(GAME_UIS.values())
        picture, caption = canvas.inset(1).split_y(-1 - self._tall)
        if place is _ALBUM:
            from holotable_tui.albums.binder import draw_cover

            draw_cover(picture, self.album)
        elif self._has_appeared:
            (place.picture or uis[self.rows.cursor % len(uis)].poster)(picture)
        caption.centre(0, place.about, "bold foreground")


def _draw_title(canvas: Canvas) -> None:
    stars(canvas)
    draw_title(canvas)
