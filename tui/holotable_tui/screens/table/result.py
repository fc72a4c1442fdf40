"""The end of a game: who won and why, the totals, and what next."""

from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.containers import Container, Horizontal
from textual.widget import Widget
from textual.widgets import Button

from holotable_core.albums.album import Album
from holotable_core.albums.results import rivals_in
from holotable_core.engine.events import Player
from holotable_core.engine.messages import Message, sentences, verbatim
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_play.host.new_game import begin_game
from holotable_play.words import albums as words
from holotable_replays.playback.timeline import Timeline
from holotable_saves.errors import FileError
from holotable_saves.library.scores import score_in_words
from holotable_saves.log.reader import read_log
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import fireworks, landscape
from holotable_tui.drawing.words import width_of
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.language import translated
from holotable_tui.screens.albums.news import NewsScreen
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.page import STYLES, Page
from holotable_tui.table.frame import DIGITS
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain

_TALL = 36
_CHECK_THE_FILE = 2.0  # Seconds.


def saved_or_not(is_saved: bool) -> Span:
    return (Message("saved ✓"), "green") if is_saved else (Message("not saved ✗"), "bold red")


class _Button(Button, inherit_bindings=False):
    """The screen passes keys on to it."""


class ResultScreen(Page):
    CSS_PATH = STYLES
    AGAIN = Message("Rematch")
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose=Message("Go"), left=Message("Choose"), audit=Message("Audit"))
    ]

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self.title = Message("{game} · game over", game=timeline.game.title)
        self._timeline, self._ui = timeline, GAME_UIS[timeline.game.name]
        self._view = timeline.table.state.view(())
        guided = timeline.started.seed == self._ui.guide.seed
        self._items: list[Item] = [
            (Message("Review"), lambda: self.app.push_screen(screens.ReviewScreen(timeline))),
            (Message("Replay"), lambda: self.app.push_screen(screens.ReplayScreen(timeline))),
            (Message("A real game"), lambda: self.app.push_screen(screens.NewGameScreen(timeline.game)))
            if guided
            else (self.AGAIN, self._rematch),
            *self.more_buttons(),
            (Message("Home"), lambda: self.app.go_home()),
        ]
        self._albums = self._read_albums()
        if self._albums:
            self._items.insert(0, (self._album_label(), self._open_album))
        assert timeline.table.winner is not None
        self._score = score_in_words(timeline.started, timeline.table.winner)
        self._buttons = [_Button(plain(label)) for label, _ in self._items]
        self._saved = self._is_saved()

    def more_buttons(self) -> list[Item]:
        return []

    def body(self) -> Iterator[Widget]:
        with Container(id="body"):
            yield Picture(self._draw, classes="backdrop")
            yield Horizontal(*self._buttons, id="buttons")

    def on_mount(self) -> None:
        self.set_focus(self._buttons[0])
        self.set_interval(_CHECK_THE_FILE, self._check_the_file)

    def on_screen_resume(self) -> None:
        if any(album.has_news for album in self._albums):  # They may have been opened since.
            self._albums = self._read_albums()
            self._buttons[0].label = plain(self._album_label())

    def _read_albums(self) -> list[Album]:
        with suppress(FileError):  # The binder will name the cause.
            return words.albums_changed_by(self._timeline.log)
        return []

    def _open_album(self) -> None:
        with self.app.reporting(Message("This album can't be opened")):
            owners = [album.name for album in self._albums]
            self.app.push_screen(screens.BinderScreen(owners, self._timeline.started.pack))

    def _album_label(self) -> Message:
        return Message("Packet") if any(album.has_news for album in self._albums) else Message("Album")

    def on_resize(self, event: events.Resize) -> None:
        self.query_one("#buttons").set_class(event.size.height >= _TALL, "tall")

    def _is_saved(self) -> bool:
        log = self._timeline.log
        try:
            return log.path.read_bytes() == log.clean() or read_log(log.path).fingerprint == log.fingerprint
        except (OSError, FileError):
            return False

    def _check_the_file(self) -> None:
        if self.is_active and self._saved != self._is_saved():
            self._saved = not self._saved
            self.redraw()

    def status(self) -> list[Span]:
        return [saved_or_not(self._saved)]

    # Keys

    def digits(self) -> str:
        return DIGITS[: len(self._items)]

    def action_pick(self, index: int) -> None:
        self.set_focus(self._buttons[index])
        self._items[index][1]()

    def action_choose(self) -> None:
        self.action_pick(self._buttons.index(self.focused) if isinstance(self.focused, _Button) else 0)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if self.is_active and not self.app.in_double_click:
            self.set_focus(event.button)
            self.action_choose()

    def action_left(self) -> None:
        self.focus_previous()

    def action_right(self) -> None:
        self.focus_next()

    def action_first(self) -> None:
        self.set_focus(self._buttons[0])

    def action_last(self) -> None:
        self.set_focus(self._buttons[-1])

    action_up, action_down = action_left, action_right
    action_page_up, action_page_down = action_first, action_last

    def action_audit(self) -> None:
        self.app.push_screen(screens.AuditScreen([self._timeline.log.path]))

    # Drawing

    def _draw(self, canvas: Canvas) -> None:
        timeline = self._timeline
        winner = timeline.table.winner
        assert winner is not None
        colour, seats = seat_colour(winner), len(timeline.names)
        landscape(canvas, colour, timeline.game.name)
        fireworks(canvas)
        tall = self.size.height >= _TALL
        above_the_buttons = canvas.split_y(-3 - 3 * tall)[0]
        page = above_the_buttons.middle(min(canvas.width - 2, 130), seats + (23 if tall else 15))
        title, page = page.split_y(7 if tall else 4)
        headline(
            title,
            Message("{player} wins", player=timeline.names[winner]),
            colour,
            shown_name(timeline.names[winner]),
            Message("Victory"),
        )
        why, page = page.split_y(3 + tall + (page.height > seats + 9))
        y = why.paragraph(0, timeline.story()[-1].line.text, "bold foreground", centred=True)
        keeps = (
            Message("This game was for keeps.") if self._albums else Message("This game counts for no album.")
        )
        y = why.paragraph(
            y,
            sentences(verbatim(self._ui.spoils(self._view)), keeps if timeline.started.for_keeps else None),
            centred=True,
        )
        if last_word := words.last_word(timeline.started, winner):
            why.paragraph(y, last_word, "italic teal", centred=True)
        totals, proof = page.split_y(seats + 3 + tall)
        self._totals(totals.middle(min(totals.width, 84), seats + 3), winner)
        text = Message("Seed: “{seed}”", seed=timeline.table.source.seed)
        if footnote := self._footnote():
            proof, last_line = proof.split_y(-1)
            last_line.centre(0, *footnote)
        y = proof.split_y(-1)[0].paragraph(0, self._score, "bold gold", centred=True)
        proof.paragraph(y + (proof.height > y + 2), text, centred=True)

    def _footnote(self) -> Span | None:
        text = Message("The players typed in the rolls and spins, so an audit can't check those.")
        return (text, "foreground") if self._timeline.started.dice == "real" else None

    def _totals(self, canvas: Canvas, winner: int) -> None:
        headings, rows = self._ui.totals(self._view)
        widths = [max(map(width_of, column)) + 2 for column in zip(headings, *rows, strict=True)]
        players = [shown_name(name) for name in self._timeline.names]
        canvas = canvas.middle(sum(widths) + max(map(width_of, players)) + 10, canvas.height)
        canvas.fill("surface")
        names, figures = canvas.panel(ink=seat_colour(winner)).split_x(-sum(widths))
        figures.write(0, 0, "".join(map(str.rjust, map(translated, headings), widths)), "muted")
        for seat, (name, row) in enumerate(zip(players, rows, strict=True)):
            names.spans(
                0, seat + 1, ("★ " if seat == winner else "  ", "gold"), (name, f"bold {seat_colour(seat)}")
            )
            figures.write(
                0,
                seat + 1,
                "".join(map(str.rjust, map(translated, row), widths)),
                "bold foreground" if seat == winner else "foreground",
            )

    def _rematch(self) -> None:
        """Packets come first, or their cards would turn up in the next game unannounced."""
        if albums := [album for album in self._albums if album.has_news]:
            self.app.push_screen(NewsScreen(albums, self._begin_again))
        else:
            self._begin_again()

    def _begin_again(self) -> None:
        started = self._timeline.started
        with self.app.reporting(Message("No rematch")):
            open_game = begin_game(
                self._timeline.game,
                [
                    Player(
                        each.name,
                        each.bot,
                        () if each.album or seat in rivals_in(started) else each.collection,
                    )
                    for seat, each in enumerate(started.players)
                ],
                options=started.options,
                pack=started.pack,
                albums=[player.name for player in started.players if player.album],
                take_backs=started.take_backs,
                hints=started.hints,
                dice="seed" if started.dice == "shared" else started.dice,
            )
            self.app.open_table(open_game)
