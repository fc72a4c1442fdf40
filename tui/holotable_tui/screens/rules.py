"""A game's rules, open at the rule in play."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Markdown

from holotable_core.engine.game import Game
from holotable_tui.art.bars import rows
from holotable_tui.art.canvas import Canvas
from holotable_tui.keys import bind
from holotable_tui.screens.page import Page
from holotable_tui.widgets.picture import Picture


class RulesScreen(Page):
    """Its cursor is on a heading."""

    BINDINGS: ClassVar[list[BindingType]] = [*bind(up="Scroll", left="Rule")]

    def __init__(self, game: Game, heading: str = "") -> None:
        super().__init__()
        self.title = f"{game.title} · rules"
        self._text = game.read("rules.md")
        self._headings = [
            "Overview",
            *[line[3:] for line in self._text.splitlines() if line.startswith("## ")],
        ]
        self.cursor = self._headings.index(heading) if heading in self._headings else 0
        self._page = VerticalScroll(Markdown(self._text, open_links=False), can_focus=False)
        self._contents = Picture(self.draw, id="contents")

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self._contents, self._page)

    def on_markdown_table_of_contents_updated(self) -> None:
        self.call_after_refresh(self.action_choose)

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
        tops = [0, *[heading.virtual_region.y for heading in self.query("MarkdownH2")]]
        self._page.scroll_to(y=tops[min(self.cursor, len(tops) - 1)], animate=False)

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
