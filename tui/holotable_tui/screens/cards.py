"""The card browser: a pack, the cards seen in a game, or an album."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from holotable_core.engine.pack import Pack
from holotable_core.engine.state import View
from holotable_core.engine.text import counted
from holotable_saves.library.album import Album, albums
from holotable_saves.packs.pack_files import game_of, read_pack_with_note
from holotable_tui.drawing.bars import meter, rows
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import width_of
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.screens.dialogs import Item
from holotable_tui.table.game_ui import GameUI

_MISSING = "missing"
_WIDEST_LIST = 90


class CardsScreen(CanvasPage):
    BINDINGS: ClassVar[list[BindingType]] = [*bind(up="Browse")]

    def __init__(self, ui: GameUI, pack: Pack, view: View | None = None) -> None:
        super().__init__()
        self.title = f"Cards · {pack.name}"
        self.columns, self.entries = ui.catalogue(pack, view)
        self.holders = "Held by" if view else ""

    def count(self) -> int:
        return len(self.entries)

    def digits(self) -> str:
        return ""

    def status(self) -> list[Span]:
        return [(f"{self.cursor + 1} of {self.count()}", "muted")]

    def draw(self, canvas: Canvas) -> None:
        table, showcase = canvas.split_x(min(_WIDEST_LIST, canvas.width * 7 // 10))
        self._draw_table(table)
        stars(showcase)
        entry = self.entries[self.cursor]
        card, caption = showcase.middle(min(showcase.width - 2, 40), 27).split_y(-3)
        entry.draw(card)
        caption.fill("background")
        if entry.holder:
            caption.paragraph(1, f"{self.holders}: {entry.holder}", "bold foreground", centred=True)

    def _draw_table(self, canvas: Canvas) -> None:
        canvas.panel()
        heading, body = canvas.inset(1, 1).split_y(1)
        names = min(max(width_of(entry.name) for entry in self.entries) + 1, body.width * 3 // 5)
        holders = min(max(width_of(entry.holder) for entry in self.entries), 16)
        # The card beside the list has the figures too, so they are what gives way.
        room = body.width - len(self.columns) - holders - 4
        figures = room >= min(names, 22)
        names = min(names, room) if figures else names
        heading.spans(2 + names, 0, (f"{self.columns}  " * figures + self.holders, "muted"))
        for index, row in rows(body, self.count(), self.cursor):
            entry = self.entries[index]
            known = entry.holder != _MISSING and (entry.holder or not self.holders)
            row.part(0, 0, names - 1, 1).spans(0, 0, (entry.name, "bold foreground" if known else "muted"))
            x = names + (len(self.columns) + 2) * figures
            row.spans(names, 0, *(entry.facts if figures else ()))
            row.spans(x, 0, (entry.holder, "primary" if known else "muted"))


class AlbumScreen(CardsScreen):
    def __init__(self, ui: GameUI, album: Album) -> None:
        super().__init__(ui, album.pack)
        self.title = f"{album.name}'s album · {album.pack.name}"
        self.holders = "Owned"
        self._album = album
        owned = [
            e._replace(holder=f"✓ ×{album.cards[e.name]}") for e in self.entries if e.name in album.cards
        ]
        self.entries = owned + [
            e._replace(holder=_MISSING) for e in self.entries if e.name not in album.cards
        ]

    def status(self) -> list[Span]:
        return []

    def draw(self, canvas: Canvas) -> None:
        album, fighters = self._album, {entry.name for entry in self.entries}
        top, rest = canvas.split_y(2)
        total = len(album.pack.collectable())
        stake = " Its open game counts once it ends." if album.open_game else ""
        text = f"{len(album.cards)} of {total} cards, after {counted(album.games, 'game')}.{stake} "
        x = top.spans(1, 0, (text, "bold foreground"))
        meter(top.part(x, 0, top.width - x - 1, 1), len(album.cards) / total, "primary")
        others = [(f"✓ {card}  ", "foreground") for card in album.cards if card not in fighters]
        top.spans(
            1, 1, *others, *[(f"✗ {card}  ", "muted") for card in album.missing if card not in fighters]
        )
        super().draw(rest)


def offer_cards(app: BaseApp) -> None:
    def leaf_through(album: Album) -> None:
        app.push_screen(AlbumScreen(GAME_UIS[game_of(album.pack).name], album))

    def browse(pack: Pack) -> None:
        app.push_screen(CardsScreen(GAME_UIS[game_of(pack).name], pack))

    def read(file: str) -> Pack:
        pack, note = read_pack_with_note(Path(file))
        app.tell(note)
        return pack

    def ask() -> None:
        app.question("A pack", "Which TOML file or spreadsheet?", read, then=browse, path=True)

    items: list[Item] = [(f"{a.name}'s album: {a.pack.name}", partial(leaf_through, a)) for a in albums()]
    for ui in GAME_UIS.values():
        items.append((f"{ui.game.title}: the built-in pack", partial(browse, ui.game.pack)))
    text = "An album has the cards won by playing for keeps. To begin one, choose your seat in a new game."
    app.menu("Cards and albums", text, [*items, ("A pack from a file…", ask)])
