"""A menu that is part of a drawing. It opens and moves several times as fast as a list of widgets."""

from collections.abc import Sequence

from holotable_tui.drawing.bars import HIGHLIGHT
from holotable_tui.drawing.canvas import Canvas, Span


def draw_menu(
    panel: Canvas, lines: Sequence[Sequence[Span] | str], cursor: int | None, *, airy: bool
) -> None:
    """A line that is only text is a heading or a gap. The `cursor` counts the others."""
    panel.fill("surface")
    panel.box()
    inside, step = panel.inset(1, 1), 1 + airy
    entries = [index for index, line in enumerate(lines) if not isinstance(line, str)]
    top = int(step * len(lines) < inside.height)
    top -= max(0, top + step * entries[cursor or 0] + 1 - inside.height)  # It scrolls if it must.
    for index, line in enumerate(lines):
        row = inside.row(top + step * index)
        if not isinstance(line, str):
            if entries.index(index) == cursor:
                row.fill(HIGHLIGHT)
                row.write(0, 0, "▸", "bold primary")
            row.spans(2, 0, *line)
            row.on_click("pick", entries.index(index))
        elif line:
            x = row.spans(2, 0, (line, "bold muted")) + 1
            row.write(x, 0, "─" * (row.width - x - 1), "line")
