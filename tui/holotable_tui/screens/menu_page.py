"""A screen whose menu is part of its drawing. It opens and moves several times as fast as a widget's list."""

from collections.abc import Sequence

from holotable_tui.drawing.bars import HIGHLIGHT
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.screens.canvas_page import CursorPage


class MenuPage(CursorPage):
    def draw_menu(self, panel: Canvas, lines: Sequence[Sequence[Span] | str], *, airy: bool) -> None:
        """A line that is only text is a heading, which the cursor passes over."""
        panel.fill("surface")
        panel.box()
        inside = panel.inset(1, 1)
        entries = [index for index, line in enumerate(lines) if not isinstance(line, str)]
        step = 1 + airy
        top = int(step * len(lines) < inside.height)
        top -= max(0, top + step * entries[self.cursor] + 1 - inside.height)  # It scrolls if it must.
        for index, line in enumerate(lines):
            row = inside.row(top + step * index)
            if isinstance(line, str):
                x = row.spans(2, 0, (line, "bold muted")) + 1
                row.write(x, 0, "─" * (row.width - x - 1), "line")
                continue
            if index == entries[self.cursor]:
                row.fill(HIGHLIGHT)
                row.write(0, 0, "▸", "bold primary")
            row.spans(2, 0, *line)
            row.on_click("pick", entries.index(index))
