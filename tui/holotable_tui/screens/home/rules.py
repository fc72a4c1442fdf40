"""A game's rules, open at the rule in play."""

from collections.abc import Iterator

from rich.markdown import Markdown
from rich.theme import Theme
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_tui.drawing.words import width_of
from holotable_tui.input.keys import bind
from holotable_tui.language import language, translated
from holotable_tui.screens.list_page import ListPage
from holotable_tui.table.frame import DIGITS
from holotable_tui.widgets.choice_list import ChoiceList
from holotable_tui.widgets.text import plain

# Rich's own colours belong to no theme of ours.
_PLAIN = Theme(
    {f"markdown.{part}": "bold" for part in ("h3", "code", "item.number", "table.header")}
    | {"markdown.table.border": "dim"}
)

_AROUND_A_TITLE = 5  # The border, the pointer and a margin.


class RulesScreen(ListPage):
    """Left and right move through the contents. Up and down scroll the text."""

    BINDINGS = bind(up=Message("Scroll"), left=Message("Rule"))

    def __init__(self, game: Game, heading: str = "") -> None:
        super().__init__()
        self.title = Message("{game} · rules", game=game.title)
        parts = game.rule_sections(language())
        self.rows = ChoiceList("contents", "panel", follow_mouse=False)
        self.rows.fill(
            [plain(part.title) for part in parts],
            next((index for index, part in enumerate(parts) if part.id == heading), 0),
        )
        self.rows.styles.width = max(width_of(part.title) for part in parts) + _AROUND_A_TITLE
        # One widget a section: Textual's own Markdown makes hundreds, and takes seconds to open.
        self._sections = [Static(Markdown(part.text, hyperlinks=False), classes="section") for part in parts]
        for section, part in zip(self._sections, parts, strict=True):
            section.border_title = plain(f" {translated(part.title)} ")
        self._page = VerticalScroll(*self._sections, can_focus=False)

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self.rows, self._page, id="body")

    def on_mount(self) -> None:
        self.app.console.push_theme(_PLAIN)
        self.call_after_refresh(self.action_choose)

    def on_unmount(self) -> None:
        self.app.console.pop_theme()

    def digits(self) -> str:
        return DIGITS

    def on_option_list_option_highlighted(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        self._page.scroll_to(y=self._sections[self.rows.cursor].virtual_region.y, animate=False)

    def action_up(self) -> None:
        self._page.scroll_relative(y=-1, animate=False)

    def action_down(self) -> None:
        self._page.scroll_relative(y=1, animate=False)

    def action_page_up(self) -> None:
        self._page.scroll_page_up(animate=False)

    def action_page_down(self) -> None:
        self._page.scroll_page_down(animate=False)
