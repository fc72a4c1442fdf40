"""Bars, and the lists of choices that are drawn on a table."""

from collections.abc import Iterator

from holotable_tui.drawing.canvas import Canvas

HIGHLIGHT = "primary/22"

_RISING = " ▁▂▃▄▅▆▇"


def meter(canvas: Canvas, share: float, colour: str) -> None:
    filled = round(canvas.width * min(1, max(0, share)))
    canvas.write(0, 0, "━" * filled, colour)
    canvas.write(filled, 0, "─" * (canvas.width - filled), "line")


def column(canvas: Canvas, share: float, colour: str) -> None:
    eighths = round(8 * canvas.height * share)
    full, part = divmod(eighths, 8)
    canvas.split_y(canvas.height - full)[1].fill(colour)
    if part:
        canvas.write(0, canvas.height - 1 - full, _RISING[part] * canvas.width, colour)


def window(count: int, room: int, cursor: int) -> range:
    """The page of a list that holds the cursor. Rows stay put while it moves, so a mouse can follow them."""
    room = max(1, room)
    first = cursor // room * room
    return range(first, min(count, first + room))


def rows(canvas: Canvas, count: int, cursor: int | None) -> Iterator[tuple[int, Canvas]]:
    """The visible rows of a list to choose from, each marked, clickable and ready for its text."""
    for y, index in enumerate(window(count, canvas.height, cursor or 0)):
        yield index, list_row(canvas.row(y), index, cursor)


def list_row(row: Canvas, index: int, cursor: int | None) -> Canvas:
    row.on_click("pick", index)
    if index == cursor:
        row.fill(HIGHLIGHT)
        row.write(0, 0, "▸", "bold primary")
    return row.part(2, 0, row.width - 3, row.height)
