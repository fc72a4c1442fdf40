"""The keys of the screen that it was opened from."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from holotable_tui.drawing.bars import rows
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sky import stars
from holotable_tui.input.actions import MOVING
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.screens.page import Page

_FOOTNOTE = (
    "Digits and clicks pick directly, and any key skips a motion. "
    "On the right is each action's name, for remapping it in the settings."
)


class HelpScreen(CanvasPage):
    TITLE = "Help"
    BINDINGS: ClassVar[list[BindingType]] = [*bind("help", choose="Do it", up="Choose")]

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._keys: Sequence[tuple[str, Binding]] = sorted(
            page.all_keys(),
            key=lambda each: each[1].action in MOVING and each[1].action not in page.MEANINGS,
        )

    def count(self) -> int:
        return len(self._keys)

    def digits(self) -> str:
        return ""

    def draw(self, canvas: Canvas) -> None:
        stars(canvas)
        sheet = canvas.middle(min(canvas.width, 100), self.count() + 5)
        sheet.fill("surface")
        sheet.panel("Keys", "primary")
        body, foot = sheet.inset(1, 1).split_y(-2)
        for index, row in rows(body, self.count(), self.cursor):
            keys, binding = self._keys[index]
            row.spans(0, 0, (f"{keys:<14} ", "bold primary"), (binding.tooltip, "foreground"))
            row.right(0, binding.action, "muted")
        more = "↓ has more. " if self.cursor < body.height < self.count() else ""
        foot.inset(2).paragraph(
            0,
            more + _FOOTNOTE,
            "muted",
        )

    def action_choose(self) -> None:
        self.action_back()
        if (action := self._keys[self.cursor][1].action) != "quit":  # Only its own key does that.
            self.app.call_later(self.app.run_action, action, self._page)

    def action_help(self) -> None:
        self.action_back()
