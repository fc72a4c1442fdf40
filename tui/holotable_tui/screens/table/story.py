"""The whole story of a game so far."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import BindingType
from textual.containers import Container
from textual.widget import Widget
from textual.widgets import Static

from holotable_core.engine.lines import Line
from holotable_core.engine.messages import Message
from holotable_core.engine.story import Passage
from holotable_core.engine.text import printable
from holotable_play.art.colours import seat_colour
from holotable_tui.drawing.canvas import Span
from holotable_tui.drawing.words import wrap
from holotable_tui.input.keys import bind
from holotable_tui.language import translated
from holotable_tui.screens.list_page import ListPage
from holotable_tui.widgets.choice_list import ChoiceList, LazyRow
from holotable_tui.widgets.text import plain


class StoryScreen(ListPage):
    """In a replay, `jump` takes the table to the line that is chosen."""

    TITLE = Message("The story")
    BINDINGS: ClassVar[list[BindingType]] = [*bind(up=Message("Scroll"))]

    def __init__(
        self, story: Sequence[Passage], at: int | None = None, jump: Callable[[int], None] | None = None
    ) -> None:
        super().__init__()
        self._story, self._jump = [each for each in story if each.line.text or each.line.chapter], jump
        self.rows = ChoiceList(classes="panel", follow_mouse=False)
        self.rows.fill(
            [LazyRow(partial(_told, line), partial(_height, line)) for _, line in self._story],
            sum(at is None or each.position <= at for each in self._story) - 1,
        )

    def body(self) -> Iterator[Widget]:
        with Container(id="body", classes="centred"):
            yield self.rows if self._story else Static(plain(Message("Nothing has happened yet.")))

    def action_choose(self) -> None:
        if self._jump and self._story:
            self._jump(self._story[self.rows.cursor].position)
        self.action_back()


def _told(line: Line, width: int) -> list[list[Span]]:
    colour, moment = seat_colour(line.seat), line.weight == "moment"
    ink = f"bold {colour}" if moment else "muted" if line.weight == "aside" else "foreground"
    marks = chain(["◆ " if moment else "• "], repeat("  "))
    text = [
        [(mark, colour), (part, ink)] for mark, part in zip(marks, wrap(line.text, width - 2), strict=False)
    ]
    return [[(line.chapter, "bold primary")], *text] if line.chapter else text


def _height(line: Line, width: int) -> int:
    """Every line of the story is measured, so the usual short one is not wrapped for that."""
    text = printable(translated(line.text))
    return bool(line.chapter) + (1 if 0 < cell_len(text) <= width - 2 else len(wrap(text, width - 2)))
