"""The card browser: a pack, or the cards seen in a game."""

from collections.abc import Iterator
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget

from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.state import View
from holotable_saves.packs.pack_files import game_of
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import stars
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.list_page import ListPage
from holotable_tui.screens.setup.own_cards import ask_pack
from holotable_tui.table.game_ui import GameUI
from holotable_tui.widgets.choice_table import ChoiceTable, Column
from holotable_tui.widgets.picture import Picture

_NAME_NEEDS = 15  # Cells. With fewer left for the names, the figures give way.


class CardsScreen(ListPage):
    BINDINGS = bind(up=Message("Browse"))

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
        known = [bool(each.holder or not self.holders) for each in entries]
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


def offer_cards(app: BaseApp) -> None:
    def browse(pack: Pack) -> None:
        app.push_screen(CardsScreen(GAME_UIS[game_of(pack).name], pack))

    def ask() -> None:
        ask_pack(
            app,
            Message("A pack"),
            Message("Which TOML file or spreadsheet?"),
            None,
            lambda pack, _: browse(pack),
        )

    items: list[Item] = [
        (Message("{game}: the built-in pack", game=ui.game.title), partial(browse, ui.game.pack))
        for ui in GAME_UIS.values()
    ]
    app.menu(Message("Cards"), Message("Which pack?"), [*items, (Message("A pack from a file…"), ask)])
