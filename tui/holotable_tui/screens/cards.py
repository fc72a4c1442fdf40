"""The card browser: a pack, the cards seen in a game, or an album."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widget import Widget

from holotable_core.engine.messages import Message, plural, sentences
from holotable_core.engine.pack import Pack
from holotable_core.engine.state import View
from holotable_core.language.translation import translated
from holotable_saves.library.album import Album, albums
from holotable_saves.packs.pack_files import game_of, read_pack_with_note
from holotable_tui.drawing.bars import meter
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import stars
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.list_page import ListPage
from holotable_tui.table.game_ui import GameUI
from holotable_tui.widgets.choice_table import ChoiceTable, Column
from holotable_tui.widgets.picture import Picture

_MISSING = Message("missing")
_NAME_NEEDS = 15  # Cells. With fewer left for the names, the figures give way.


class CardsScreen(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [*bind(up=Message("Browse"))]

    def __init__(self, ui: GameUI, pack: Pack, view: View | None = None) -> None:
        super().__init__()
        self.title = Message("Cards · {pack}", pack=pack.shown(pack.name))
        self.figures, self.entries = ui.catalogue(pack, view)
        self.holders = Message("Held by") if view else ""
        self.rows = ChoiceTable(self._columns, "panel")

    def status(self) -> list[Span]:
        return [
            (Message("{number} of {count}", number=self.rows.cursor + 1, count=len(self.entries)), "muted")
        ]

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self.rows, Picture(self._draw_card), id="body")

    def _columns(self, width: int) -> list[Column]:
        entries = self.entries
        known = [each.holder is not _MISSING and bool(each.holder or not self.holders) for each in entries]
        pairs = list(zip(entries, known, strict=True))
        names = Column(
            Message("Card"), [[(e.name, "bold foreground" if lit else "muted")] for e, lit in pairs]
        )
        figures = Column(self.figures, [each.facts for each in entries])
        holders = Column(self.holders, [[(e.holder, "primary" if lit else "muted")] for e, lit in pairs])
        last = [holders._replace(stretches=True)] if self.holders else []
        room = width - ChoiceTable.GAP - sum(min(each.needs(), 16) + ChoiceTable.GAP for each in last)
        beside_figures = room - figures.needs() - ChoiceTable.GAP
        if beside_figures >= min(names.needs(), _NAME_NEEDS):
            return [names._replace(width=min(names.needs(), beside_figures)), figures, *last]
        return [
            names._replace(width=max(1, min(names.needs(), room))),
            *last,
        ]  # The card has the figures too.

    def _draw_card(self, canvas: Canvas) -> None:
        stars(canvas)
        entry = self.entries[self.rows.cursor]
        card, caption = canvas.middle(min(canvas.width - 2, 40), 27).split_y(-3)
        entry.draw(card)
        caption.fill("background")
        if entry.holder:
            text = Message("{heading}: {value}", heading=self.holders, value=entry.holder)
            caption.paragraph(1, text, "bold foreground", centred=True)


class AlbumScreen(CardsScreen):
    def __init__(self, ui: GameUI, album: Album) -> None:
        super().__init__(ui, album.pack)
        self.title = Message(
            "{player}'s album · {pack}", player=album.name, pack=album.pack.shown(album.pack.name)
        )
        self.holders = Message("Owned")
        self._album = album
        owned = [
            e._replace(holder=f"✓ ×{album.cards[e.name]}") for e in self.entries if e.name in album.cards
        ]
        self.entries = owned + [
            e._replace(holder=_MISSING) for e in self.entries if e.name not in album.cards
        ]

    def status(self) -> list[Span]:
        return []

    def body(self) -> Iterator[Widget]:
        yield Picture(self._draw_progress, id="collected")
        yield from super().body()

    def _draw_progress(self, canvas: Canvas) -> None:
        album, fighters = self._album, {entry.name for entry in self.entries}
        total = len(album.pack.collectable())
        text = sentences(
            plural(
                "{owned} of {total} cards, after {count} game.",
                "{owned} of {total} cards, after {count} games.",
                album.games,
                owned=len(album.cards),
                total=total,
            ),
            Message("The unfinished game counts once it ends.") if album.open_game else None,
        )
        x = canvas.spans(1, 0, (text, "bold foreground")) + 1
        meter(canvas.part(x, 0, canvas.width - x - 1, 1), len(album.cards) / total, "primary")
        others = [
            (f"{mark} {translated(album.pack.shown(card))}  ", ink)
            for mark, cards, ink in (("✓", album.cards, "foreground"), ("✗", album.missing, "muted"))
            for card in cards
            if card not in fighters
        ]
        canvas.spans(1, 1, *others)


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
        app.question(
            Message("A pack"), Message("Which TOML file or spreadsheet?"), read, then=browse, path=True
        )

    items: list[Item] = [
        (
            Message("{player}'s album: {pack}", player=a.name, pack=a.pack.shown(a.pack.name)),
            partial(leaf_through, a),
        )
        for a in albums()
    ]
    for ui in GAME_UIS.values():
        items.append(
            (Message("{game}: the built-in pack", game=ui.game.title), partial(browse, ui.game.pack))
        )
    text = Message(
        "An album has the cards that you win by playing for keeps. "
        "To start one, set up a new game and choose your seat."
    )
    app.menu(Message("Cards and albums"), text, [*items, (Message("A pack from a file…"), ask)])
