"""A game's rules, open at the rule in play."""

from collections.abc import Iterator
from typing import ClassVar

from rich.markdown import Markdown
from rich.theme import Theme
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from holotable_core.engine.game import Game
from holotable_tui.drawing.bars import rows
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.widgets.picture import Picture

# Rich's own colours belong to no theme of ours.
_PLAIN = Theme(
    {f"markdown.{part}": "bold" for part in ("h3", "code", "item.number", "table.header")}
    | {"markdown.table.border": "dim"}
)


class RulesScreen(CanvasPage):
    """Its cursor is on a heading."""

    BINDINGS: ClassVar[list[BindingType]] = [*bind(up="Scroll", left="Rule")]

    def __init__(self, game: Game, heading: str = "") -> None:
        super().__init__()
        self.title = f"{game.title} · rules"
        parts = game.rule_sections()
        texts = {part.title: part.text for part in parts}
        self._headings = list(texts)
        self.cursor = next((index for index, part in enumerate(parts) if part.id == heading), 0)
        # One widget a section: Textual's own Markdown makes hundreds, and takes seconds to open.
        self._sections = [Static(Markdown(text, hyperlinks=False)) for text in texts.values()]
        for section, title in zip(self._sections, texts, strict=True):
            section.border_title = title
        self._page = VerticalScroll(*self._sections, can_focus=False)
        self._contents = Picture(self.draw, id="contents")

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self._contents, self._page)

    def on_mount(self) -> None:
        self.app.console.push_theme(_PLAIN)
        self.call_after_refresh(self.action_choose)

    def on_unmount(self) -> None:
        self.app.console.pop_theme()

    def count(self) -> int:
        return len(self._headings)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel()
        for index, row in rows(canvas.inset(1, 1), self.count(), self.cursor):
            row.spans(0, 0, (self._headings[index], "foreground"))

    def point(self, index: int) -> None:
        self.cursor = index
        self._contents.redraw()

    def action_choose(self) -> None:
        self._page.scroll_to(y=self._sections[self.cursor].virtual_region.y, animate=False)

    def move(self, by: int) -> None:
        super().move(by)
        self.action_choose()

    def action_up(self) -> None:
        self._page.scroll_relative(y=-1, animate=False)

    def action_down(self) -> None:
        self._page.scroll_relative(y=1, animate=False)

    def action_page_up(self) -> None:
        self._page.scroll_page_up(animate=False)

    def action_page_down(self) -> None:
        self._page.scroll_page_down(animate=False)
