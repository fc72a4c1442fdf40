"""The whole story of a game so far."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import BindingType

from holotable_replays.story import Passage
from holotable_tui.art.bars import rows, seat_colour
from holotable_tui.art.canvas import Canvas
from holotable_tui.art.words import wrap
from holotable_tui.keys import bind
from holotable_tui.screens.page import Page


class StoryScreen(Page):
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
        page, foot = canvas.inset(max(0, canvas.width - 120) // 2).split_y(-2)
        page.panel()
        for index, row in rows(page.inset(1, 1), self.count(), self.cursor):
            line = self._story[index].line
            moment = line.weight == "moment"
            if line.chapter and not line.text:
                row.spans(0, 0, (line.chapter, "bold primary"))
                continue
            ink = (
                f"bold {seat_colour(line.seat)}"
                if moment
                else "muted"
                if line.weight == "aside"
                else "foreground"
            )
            chapter = f"{line.chapter}: " if line.chapter else "◆ " if moment else "• "
            row.spans(
                0, 0, (chapter, "bold primary" if line.chapter else seat_colour(line.seat)), (line.text, ink)
            )
        text = self._story[self.cursor].line.text if self._story else "Nothing has happened yet."
        if not self._story or len(wrap(text, page.width - 20)) > 1:
            foot.inset(1).paragraph(0, text)

    def digits(self) -> str:
        return ""

    def action_choose(self) -> None:
        if self._jump and self._story:
            self._jump(self._story[self.cursor].position)
        self.action_back()
