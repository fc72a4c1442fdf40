"""The saved games, and the bin."""

import os
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Input

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import listed
from holotable_core.engine.text import counted, normalized
from holotable_replays.exports import export
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library import saved_games
from holotable_saves.library.importing import import_log
from holotable_saves.library.saved_games import Save
from holotable_saves.log.reader import read_log
from holotable_tui.drawing.bars import rows
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.title import draw_title
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.screens.dialogs import Item
from holotable_tui.table.recap import draw_recap

_ORDERS: dict[str, Callable[[Save], Any]] = {
    "latest first": lambda save: -save.played,
    "by title": lambda save: normalized(save.title),
    "by game": lambda save: save.game or "",
    "unfinished first": lambda save: save.finished,
}
_EXPORTS = {  # Each with its format and separator.
    "The log, for a friend to import": ("jsonl", ""),
    "A sheet of events": ("csv", ","),
    "The story, as Markdown": ("md", ""),
    "A web page": ("html", ""),
    "A sheet with semicolons, for French Excel": ("csv", ";"),
}
_IMPORTED = {
    "added": "It holds, and has been added.",
    "known": "It holds, and is already here.",
    "updated": "It holds, and your copy is now up to date.",
    "beside": "It holds, but went another way than your copy, so it is kept beside it.",
    "uncounted": "Moves made in a copy don't count for an album, so it is kept beside your game for keeps.",
}


class SavesScreen(CanvasPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose="Open", search="Search", sort="Sort", rename="Rename", delete="Delete", bin="Bin"),
        *bind(replay="Replay", audit="Audit", export="Export", import_game="Import"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._binned = False
        self._order, self._wanted = next(iter(_ORDERS)), ""
        self._all: list[Save] = []
        self._shown: list[Save] = []
        self._search = Input(placeholder="Search by title, player, game or id", max_length=100)
        self._search.cursor_blink = False

    def body(self) -> Iterator[Widget]:
        yield self._search
        yield from super().body()

    def on_mount(self) -> None:
        self._read()

    def _read(self, keep: Path | None = None) -> None:
        with self.app.reporting("Some games can't be listed"):
            saved_games.check_readable()
        self._all = saved_games.all_saves(binned=self._binned)
        self._sift()
        self.point(next((index for index, save in enumerate(self._shown) if save.path == keep), self.cursor))

    def _sift(self) -> None:
        words = normalized(self._wanted).split()
        found = [save for save in self._all if all(word in _haystack(save) for word in words)]
        self._shown = sorted(found, key=_ORDERS[self._order])
        self.point(max(0, min(self.cursor, self.count() - 1)))

    @property
    def save(self) -> Save:
        return self._shown[self.cursor]

    def count(self) -> int:
        return len(self._shown)

    def digits(self) -> str:
        return ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        on_a_game = action in ("choose", "rename", "delete", "replay", "audit", "export")
        return super().check_action(action, parameters) and (bool(self._shown) or not on_a_game)

    # Drawing

    def heading(self) -> str:
        return f"{'The bin' if self._binned else 'Saved games'} · {self._order}"

    def status(self) -> list[Span]:
        return [(f"{self.cursor + 1:,} of {counted(self.count(), 'game')}", "muted")] if self._shown else []

    def draw(self, canvas: Canvas) -> None:
        if canvas.width >= 130 and self._shown:
            canvas, side = canvas.split_x(-52)
            story, details = side.split_y(-12)
            draw_recap(story, self.save)
        else:
            canvas, details = canvas.split_y(-6 if self._shown else canvas.height)
        canvas.panel()
        for index, row in rows(canvas.inset(1, 1), self.count(), self.cursor):
            _draw_row(row, self._shown[index])
        if self._shown:
            self._draw_details(details.panel(self.save.title))
        else:
            empty = (
                "The bin is empty."
                if self._binned
                else "No saved games yet. Every game that you play will be here."
            )
            art, words = canvas.inset(1, 1).split_y(canvas.height * 2 // 3)
            draw_title(art)
            words.centre(1, "No game fits that search." if self._all else empty)

    def _draw_details(self, canvas: Canvas) -> None:
        save = self.save
        inside, keys = canvas.split_y(-1)
        if save.problem:
            inside.paragraph(0, f"{save.id}: {save.problem}", "red")
        else:
            y = inside.split_y(max(2, inside.height - 2))[0].paragraph(
                0, f"{listed([player.name for player in save.players])}."
            )
            inside.spans(
                0,
                y,
                (
                    f"{counted(save.records, 'record')}, id {save.id}{', imported' if save.imported else ''}",
                    "muted",
                ),
            )
        verb = (
            "restores it" if self._binned else "replays it" if save.finished or save.problem else "resumes it"
        )
        keys.spans(
            0,
            0,
            (
                f"{self.app.key_names['choose']} {verb}. " if save.game or self._binned else "",
                "bold foreground",
            ),
            (f"{self.app.key_names['help']} has more to do with it.", "muted"),
        )

    # Actions

    def action_choose(self) -> None:
        if self._binned:
            self.action_delete()
        elif self.save.finished or self.save.problem:
            self.action_replay()
        else:
            self.app.resume(self.save.path)

    def action_replay(self) -> None:
        self.app.watch_log(self.save.path)

    def action_audit(self) -> None:
        self.app.open_audit([self.save.path])

    def action_search(self) -> None:
        self.add_class("searching")
        self._search.focus()

    def on_input_changed(self, event: Input.Changed) -> None:
        self._wanted, self.cursor = event.value, 0
        self._sift()

    def on_input_submitted(self) -> None:
        self.set_focus(None)
        self.redraw()

    def action_back(self) -> None:
        if self.has_class("searching"):
            self._search.clear()
            self.set_focus(None)
            self.remove_class("searching")
        elif self._binned:
            self.action_bin()
        else:
            super().action_back()

    def action_sort(self) -> None:
        orders = list(_ORDERS)
        self._order, self.cursor = orders[(orders.index(self._order) + 1) % len(orders)], 0
        self._sift()

    def action_bin(self) -> None:
        self._binned, self.cursor = not self._binned, 0
        self._read()

    def action_delete(self) -> None:
        with self.app.reporting("The game stays where it is"):
            (saved_games.restore if self._binned else saved_games.delete)(self.save)
            self.app.tell(
                "It is back among the saved games."
                if self._binned
                else f"It is in the bin. Press {self.app.key_names['bin']} to look there."
            )
            self._read()

    def action_rename(self) -> None:
        path = self.save.path

        def rename(title: str) -> None:
            saved_games.rename(path, title)
            self._read(path)

        self.app.question("Rename", "A title for this game:", rename, self.save.title)

    def action_export(self) -> None:
        save = self.save

        def write(format: str, separator: str, file: str) -> None:
            if os.path.lexists(file):
                raise HolotableError(
                    "There is a file of that name already. Choose another, so that it isn't lost."
                )
            export(Timeline.open(save.path), format, file, separator)
            self.app.tell(f"Written to {Path(file).absolute()}")

        def ask(format: str, separator: str) -> None:
            accept = partial(write, format, separator)
            self.app.question("Export", "To which file?", accept, f"{save.id}.{format}", path=True)

        items: list[Item] = [(f"{label} (.{how[0]})", partial(ask, *how)) for label, how in _EXPORTS.items()]
        self.app.menu("Export", "An unfinished game keeps its secrets in all but the log itself.", items)

    def action_import_game(self) -> None:
        def take(file: str) -> None:
            path, outcome = import_log(read_log(file))
            self.app.tell(_IMPORTED[outcome])
            self._binned = False
            self._read(path)

        self.app.question("Import", "Which log? It is audited first.", take, path=True)


@lru_cache(maxsize=20_000)  # Each letter typed looks through them all.
def _haystack(save: Save) -> str:
    game = f"{save.game} {GAME_UIS[save.game].game.title}" if save.game else ""
    return " ".join(map(normalized, [save.title, save.id, game, *[player.name for player in save.players]]))


def _draw_row(row: Canvas, save: Save) -> None:
    state: Span = ("in play", "teal")
    if save.problem:
        state = "✗ damaged", "bold red"
    elif save.winner is not None:
        state = f"★ {save.players[save.winner].name}", "gold"
    title, rest = row.split_x(-46)
    title.part(0, 0, title.width - 1, 1).spans(0, 0, (save.title, "bold foreground"))
    rest.write(0, 0, GAME_UIS[save.game].game.title if save.game else "", "muted")
    rest.part(17, 0, 12, 1).spans(0, 0, state)
    rest.right(0, f"{datetime.fromtimestamp(min(max(0, save.played), 2**33)):%Y-%m-%d %H:%M}", "muted")
