"""The saved games, and the bin."""

import time
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from textual import events
from textual.containers import Container
from textual.widget import Widget
from textual.widgets import Input

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import normalized
from holotable_core.language.dates import shown_time
from holotable_replays.exports import export
from holotable_replays.exports.destination import OccupiedError
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library import saved_games
from holotable_saves.library.importing import import_log
from holotable_saves.library.saved_games import Save
from holotable_saves.log.reader import read_log
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.title import draw_empty
from holotable_tui.drawing.words import width_of
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.language import language, translated
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.home.places import WITH_THE_SAVED_GAMES
from holotable_tui.screens.list_page import ListPage
from holotable_tui.table.recap import draw_recap
from holotable_tui.widgets.choice_list import ChoiceList, LazyRow
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import padded_to

_ORDERS: dict[str, Callable[[Save], Any]] = {
    Message("latest first"): lambda save: (not save.is_awaited, -save.played),
    Message("by title"): lambda save: normalized(translated(save.title)),
    Message("by game"): lambda save: save.game or "",
    Message("unfinished first"): lambda save: save.has_an_end,
}
_EXPORTS = {  # Each with its format and separator.
    Message("The log, for a friend to import"): ("jsonl", ""),
    Message("A sheet of events"): ("csv", ","),
    Message("The story, as Markdown"): ("md", ""),
    Message("A web page"): ("html", ""),
    Message("A sheet with semicolons, for French Excel"): ("csv", ";"),
}
_WIDE = 130  # From this width, the story of a game is shown beside the list.


class SavesScreen(ListPage):
    BINDINGS = bind(
        choose=Message("Open"),
        search=Message("Search"),
        rename=Message("Rename"),
        delete=Message("Delete"),
        sort=Message("Sort"),
        bin=Message("Bin"),
        replay=Message("Replay"),
        audit=Message("Audit"),
        export=Message("Export"),
        import_game=Message("Import"),
    )

    rows: ChoiceList

    def __init__(self) -> None:
        super().__init__()
        self.rows = ChoiceList("games", "panel")
        self._binned = False
        self._order = next(iter(_ORDERS))
        self._all: list[Save] = []
        self._shown: list[Save] = []
        self._search = Input(
            placeholder=translated(Message("Search by title, player, game or id")), max_length=100
        )
        self._search.cursor_blink = False

    def body(self) -> Iterator[Widget]:
        yield Picture(_draw_places, id="places")
        yield self._search
        with Container(id="body"):
            yield self.rows
            yield Picture(self._draw_preview, id="preview")
            yield Picture(self._draw_empty, id="empty", classes="panel")

    def on_mount(self) -> None:
        self._read()

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width >= _WIDE, "wide")

    def _read(self, keep: Path | None = None) -> None:
        with self.app.reporting(Message("Some games can't be listed")):
            saved_games.check_readable()
        self._all = saved_games.all_saves(binned=self._binned)
        self._list(keep)
        if not self._binned and any(save.has_no_log for save in self._all):
            self.start("turns", self._ask_the_servers)

    async def _ask_the_servers(self) -> None:
        from holotable_play.network.guest_side.calls import with_turns  # Slow to import.

        saves = self._all
        if (marked := await with_turns(saves)) != saves and saves is self._all:
            self._all = marked
            self._list(self.save.path if self._shown and self.rows.cursor else None)

    def _list(self, keep: Path | None = None) -> None:
        words = normalized(self._search.value).split()
        found = [save for save in self._all if all(word in _haystack(save, language()) for word in words)]
        self._shown = sorted(found, key=_ORDERS[self._order])
        cursor = next(
            (index for index, save in enumerate(self._shown) if save.path == keep), self.rows.cursor
        )
        self.rows.fill([LazyRow(partial(_row, save)) for save in self._shown], cursor)
        self.set_class(not self._shown, "empty")
        self.redraw()

    @property
    def save(self) -> Save:
        return self._shown[self.rows.cursor]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        on_a_game = action in ("choose", "rename", "delete", "replay", "audit", "export")
        return super().check_action(action, parameters) and (bool(self._shown) or not on_a_game)

    # Drawing

    def redraw(self) -> None:
        self.query_one("#preview").set_class(bool(self._shown and self.save.problem), "damaged")
        super().redraw()

    def heading(self) -> str:
        if self._binned:
            return Message("The bin · {order}", order=self._order)
        return Message("Saved games · {order}", order=self._order)

    def status(self) -> list[Span]:
        number, total = self.rows.cursor + 1, len(self._shown)
        place = plural("{number:,} of {count} game", "{number:,} of {count} games", total, number=number)
        return [(place, "muted")] if total else []

    def _draw_empty(self, canvas: Canvas) -> None:
        if self._all:
            draw_empty(canvas, Message("No game matches that search."))
        elif self._binned:
            draw_empty(canvas, Message("The bin is empty."))
        else:
            draw_empty(canvas, Message("No saved games yet. Every game that you play will be here."))

    def _draw_preview(self, canvas: Canvas) -> None:
        if not self._shown:
            return
        save = self.save
        if self.has_class("wide"):
            story, canvas = canvas.split_y(-10)
            draw_recap(story, save)
        inside, keys = canvas.panel(save.title).split_y(-1)
        if save.problem:
            inside.paragraph(0, Message("{subject}: {message}", subject=save.id, message=save.problem), "red")
        else:
            y = inside.split_y(-1)[0].paragraph(
                0, listed([shown_name(player.name) for player in save.players])
            )
            inside.spans(0, y, (_facts(save), "muted"))
        more = Message("Press {key} for more.", key=self.app.key_names["help"])
        x = keys.spans(0, 0, (self._what_enter_does(), "bold foreground"))
        keys.spans(x + bool(x), 0, (more, "muted"))

    def _what_enter_does(self) -> str:
        key, save = self.app.key_names["choose"], self.save
        if self._binned:
            return Message("{key} restores it.", key=key)
        if save.has_an_end or save.problem:
            return Message("{key} replays it.", key=key) if save.game else ""
        return Message("{key} resumes it.", key=key)

    # Actions

    def action_choose(self) -> None:
        if self._binned:
            self.action_delete()
        elif self.save.has_an_end or self.save.problem:
            self.action_replay()
        else:
            self.app.resume(self.save.path)

    def action_digit(self, digit: str) -> None:
        self.action_visit(int(digit))

    def action_visit(self, number: int) -> None:
        if 1 <= number <= len(WITH_THE_SAVED_GAMES):
            WITH_THE_SAVED_GAMES[number - 1].go(self.app)

    def action_replay(self) -> None:
        self.app.watch_log(self.save.path)

    def action_audit(self) -> None:
        self.app.push_screen(screens.AuditScreen([self.save.path]))

    def action_search(self) -> None:
        self.add_class("searching")
        self.set_focus(self._search)

    def on_input_changed(self) -> None:
        self.rows.cursor = 0
        self._list()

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
        self._order, self.rows.cursor = orders[(orders.index(self._order) + 1) % len(orders)], 0
        self._list()

    def action_bin(self) -> None:
        self._binned, self.rows.cursor = not self._binned, 0
        self._read()

    def action_delete(self) -> None:
        with self.app.reporting(Message("The game can't be moved")):
            (saved_games.restore if self._binned else saved_games.delete)(self.save)
            self.app.tell(
                Message("It is back among the saved games.")
                if self._binned
                else Message("It is in the bin. Press {key} to look there.", key=self.app.key_names["bin"])
            )
            self._read()

    def action_rename(self) -> None:
        path, before = self.save.path, self.save.title

        def rename(title: str) -> None:
            if title != before:  # A default title goes on following the language.
                saved_games.rename(path, title)
            self._read(path)

        self.app.question(Message("Rename"), Message("A title for this game:"), rename, before)

    def action_export(self) -> None:
        save = self.save

        def write(format: str, separator: str, file: str) -> None:
            try:
                export(Timeline.open(save.path), format, file, separator, language())
            except OccupiedError as error:
                raise HolotableError(sentences(error.message, Message("Choose another name."))) from None
            self.app.tell(Message("Written to {path}", path=str(Path(file).absolute())))

        def ask(format: str, separator: str) -> None:
            accept = partial(write, format, separator)
            self.app.question(
                Message("Export"), Message("To which file?"), accept, f"{save.id}.{format}", path=True
            )

        items: list[Item] = [
            (Message("{kind} (.{ending})", kind=label, ending=how[0]), partial(ask, *how))
            for label, how in _EXPORTS.items()
        ]
        self.app.menu(
            Message("Export"),
            Message("Only the log shows the hands and the seed of an unfinished game."),
            items,
        )

    def action_import_game(self) -> None:
        def take(file: str) -> None:
            imported = import_log(read_log(file))
            self.app.tell(imported.message)
            self._binned = False
            self._read(imported.path)

        self.app.question(Message("Import"), Message("Which log? It is audited first."), take, path=True)


def _draw_places(canvas: Canvas) -> None:
    x = 3
    for number, place in enumerate(WITH_THE_SAVED_GAMES, 1):
        canvas.part(x, 0, width_of(place.label) + 2, 1).on_click("visit", number)
        x = canvas.spans(x, 0, (f"{number} ", "bold primary"), (place.label, "foreground")) + 4


@lru_cache(maxsize=20_000)  # Each letter typed looks through them all.
def _haystack(save: Save, language: str) -> str:
    """What is shown in this language, and what is stored."""
    game = f"{save.game} {GAME_UIS[save.game].game.title}" if save.game else ""
    texts = [save.title, save.id, game, *[shown_name(player.name) for player in save.players]]
    return " ".join(map(normalized, {*texts, *map(translated, texts)}))


def _facts(save: Save) -> Message:
    if save.has_no_log:
        return Message("across machines, id {id}", id=save.id)
    if save.imported:
        return plural(
            "{count} record, id {id}, imported",
            "{count} records, id {id}, imported",
            save.records,
            id=save.id,
        )
    return plural("{count} record, id {id}", "{count} records, id {id}", save.records, id=save.id)


def _row(save: Save, width: int) -> list[list[Span]]:
    state: Span = (Message("in play"), "teal")
    if save.problem:
        state = Message("✗ damaged"), "bold red"
    elif save.is_awaited:
        state = Message("your turn"), "bold primary"
    elif save.is_abandoned:
        state = Message("abandoned"), "muted"
    elif save.winner is not None:
        state = f"★ {translated(shown_name(save.players[save.winner].name))}", "gold"
    date = translated(shown_time(*time.localtime(min(max(0, save.played), 2**33))[:5]))
    date = date.rjust(_widest_date(language()))
    game = GAME_UIS[save.game].game.title if save.game else ""
    title = padded_to(save.title, width - 30 - len(date)), "bold foreground"
    return [[title, (padded_to(game, 17), "muted"), (padded_to(state[0], 13), state[1]), (date, "muted")]]


@cache
def _widest_date(language: str) -> int:
    return max(width_of(shown_time(2000, month, 28, 12, 0)) for month in range(1, 13))
