"""A list to choose from."""

from collections.abc import Callable, Iterable, Sequence

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList

from holotable_tui.drawing.canvas import Span
from holotable_tui.widgets.text import styled


class ChoiceList(OptionList, can_focus=False):
    """The screen passes keys on to it. Its cursor follows the mouse, unless that would make it scroll."""

    def __init__(self, id: str | None = None, classes: str = "", *, follow_mouse: bool = True) -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self._follow_mouse = follow_mouse

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    @cursor.setter
    def cursor(self, index: int) -> None:
        self.highlighted = index

    @property
    def count(self) -> int:
        return self.option_count

    def fill(self, rows: Iterable[Visual | None], cursor: int = 0) -> None:
        """`None` is a gap between two rows."""
        self.set_options(rows)
        self.refresh(layout=True)
        self.cursor = cursor

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)

    def action_page_up(self) -> None:
        if self.scrollable_content_region:  # Textual can't page a list that has no room yet.
            self.scroll_to_highlight()
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            self.scroll_to_highlight()
            super().action_page_down()  # type: ignore[no-untyped-call]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._follow_mouse and (index := event.style.meta.get("option")) is not None:
            self.cursor = index

    def on_click(self, event: events.Click) -> None:
        """The first click of two may have opened this list, which may also have changed since."""
        event.prevent_default(event.chain > 1 or event.style.meta.get("option", -1) >= self.count)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        continues = y > 0 and _starts_on(super().render_line(y - 1), "option", self.highlighted)
        return line if continues else with_pointer(line, "option", self.highlighted)


def with_pointer(line: Strip, key: str, cursor: int | None) -> Strip:
    """The cursor's row begins with ▸, so that it shows without colours too."""
    if _starts_on(line, key, cursor):
        return Strip.join([Strip([Segment("▸", next(iter(line)).style)]), line.crop(1)])
    return line


def _starts_on(line: Strip, key: str, row: int | None) -> bool:
    style = next((segment.style for segment in line), None)
    return style is not None and row is not None and style.meta.get(key) == row


class LazyRow(Visual):
    """A row that is put into words only when it is seen, so that a list of thousands opens at once.

    `lines` and `height` are given the width.
    """

    def __init__(
        self, lines: Callable[[int], Sequence[Sequence[Span]]], height: Callable[[int], int] = lambda width: 1
    ) -> None:
        self._lines, self._height = lines, height

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        content = Content("\n").join(styled(*line) for line in self._lines(width))
        return content.render_strips(width, height, style, options)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._height(width)
