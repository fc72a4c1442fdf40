"""The whole story of a game so far."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import ClassVar

from textual.binding import BindingType

from holotable_core.engine.lines import Line
from holotable_core.engine.story import Passage
from holotable_tui.drawing.bars import list_row, seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import wrap
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CanvasPage


class StoryScreen(CanvasPage):
    """In a replay, `jump` takes the table to the line that is chosen."""

    TITLE = "The story"
    BINDINGS: ClassVar[list[BindingType]] = [*bind(up="Scroll")]

    def __init__(
        self, story: Sequence[Passage], at: int | None = None, jump: Callable[[int], None] | None = None
    ) -> None:
        super().__init__()
        self._story, self._jump = list(story), jump
        self.cursor = max(0, sum(at is None or each.position <= at for each in story) - 1)

    def count(self) -> int:
        return len(self._story)

    def draw(self, canvas: Canvas) -> None:
        page = canvas.inset(max(0, canvas.width - 120) // 2)
        page.panel()
        page = page.inset(1, 1)
        if not self._story:
            page.centre(page.height // 2, "Nothing has happened yet.", "muted")
            return
        near = range(max(0, self.cursor - page.height), min(self.count(), self.cursor + page.height))
        lines = [(index, spans) for index in near for spans in _told(self._story[index].line, page.width - 5)]
        middle = [index for index, _ in lines].index(self.cursor)
        top = max(0, min(middle - page.height // 2, len(lines) - page.height))
        for y, (index, spans) in enumerate(lines[top : top + page.height]):
            row = page.row(y)
            list_row(row, index, self.cursor).spans(0, 0, *spans)
            row.on_click("choose_line", index)  # Not a pick: the page would scroll away under the mouse.

    def action_choose_line(self, index: int) -> None:
        self.action_pick(index)

    def digits(self) -> str:
        return ""

    def action_choose(self) -> None:
        if self._jump and self._story:
            self._jump(self._story[self.cursor].position)
        self.action_back()


def _told(line: Line, width: int) -> list[list[Span]]:
    colour, moment = seat_colour(line.seat), line.weight == "moment"
    ink = f"bold {colour}" if moment else "muted" if line.weight == "aside" else "foreground"
    marks = chain(["◆ " if moment else "• "], repeat("  "))
    text = [[(mark, colour), (part, ink)] for mark, part in zip(marks, wrap(line.text, width), strict=False)]
    return [[(line.chapter, "bold primary")], *text] if line.chapter else text
