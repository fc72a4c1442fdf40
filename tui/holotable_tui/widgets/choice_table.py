"""A table to choose a row from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rich.text import Text
from textual import events
from textual.app import App
from textual.strip import Strip
from textual.widgets import DataTable

from holotable_core.engine.text import printable
from holotable_tui.drawing.canvas import Span
from holotable_tui.drawing.words import shorten, width_of
from holotable_tui.language import translated
from holotable_tui.widgets.choice_list import with_pointer


class Column(NamedTuple):
    """Without a `width`, it fits its cells. One that `stretches` takes the room that is left."""

    heading: str
    cells: Sequence[Sequence[Span]]
    align: Literal["left", "right"] = "left"
    width: int = 0
    stretches: bool = False

    def needs(self) -> int:
        widths = [sum(width_of(text) for text, _ in cell) for cell in self.cells]
        return self.width or max(width_of(self.heading), *widths, 0)


@dataclass
class _Cell:
    """It looks its colours up as it is drawn, since the theme may change."""

    app: App[object]
    spans: Sequence[Span]
    column: Column

    def __rich__(self) -> Text:
        text = Text(justify=self.column.align, overflow="ellipsis", no_wrap=True, end="")
        for words, ink in self.spans:
            *marks, colour = ink.split()
            text.append(
                printable(translated(words)), " ".join([*marks, self.app.current_theme.variables[colour]])
            )
        return text


class ChoiceTable(DataTable[_Cell], can_focus=False):
    """The screen passes keys on to it. `columns` is given the width that they share."""

    GAP = 2  # The padding of each column.

    def __init__(self, columns: Callable[[int], Sequence[Column]], classes: str = "") -> None:
        super().__init__(cursor_type="row", cursor_foreground_priority="renderable", classes=classes)
        self._make_columns = columns

    @property
    def cursor(self) -> int:
        return self.cursor_row

    @cursor.setter
    def cursor(self, index: int) -> None:
        self.move_cursor(row=index)

    @property
    def count(self) -> int:
        return self.row_count

    def on_mount(self) -> None:
        self.fill()

    def on_resize(self) -> None:
        self.fill()

    def fill(self) -> None:
        cursor, room = self.cursor, max(20, self.size.width - 2)  # Less the pointer and the scroll bar.
        columns = self._make_columns(room)
        fixed = sum(column.needs() for column in columns if not column.stretches) + self.GAP * len(columns)
        self.clear(columns=True)
        self.show_header = any(column.heading for column in columns)
        for index, column in enumerate(columns):
            width = max(1, room - fixed) if column.stretches else column.needs()
            indent = "" if index else " "
            heading = Text(
                indent + shorten(printable(translated(column.heading)), width), justify=column.align
            )
            self.add_column(heading, width=len(indent) + width)
        for cells in zip(*[column.cells for column in columns], strict=True):
            indented = [[(" ", "foreground"), *cells[0]], *cells[1:]]
            self.add_row(*[_Cell(self.app, *each) for each in zip(indented, columns, strict=True)])
        self.cursor = cursor

    def action_first(self) -> None:
        self.action_scroll_top()

    def action_last(self) -> None:
        self.action_scroll_bottom()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := event.style.meta.get("row", -1)) >= 0:
            self.cursor = index

    def on_click(self, event: events.Click) -> None:
        """One click chooses a row. The first click of two may have opened this table."""
        event.prevent_default()
        if event.chain == 1 and 0 <= (index := event.style.meta.get("row", -1)) < self.count:
            self.cursor = index
            self.action_select_cursor()

    def render_line(self, y: int) -> Strip:
        return with_pointer(super().render_line(y), "row", self.cursor)
