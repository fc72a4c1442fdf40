"""The title: its name in light, thrown up from a round table."""

from math import hypot

from holotable_core.engine.messages import Message
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import globe

_TAGLINE = Message("Two Star Wars games, back on the table")


def draw_table(canvas: Canvas) -> None:
    """A round table seen from the side, with rings of light on it."""

    def colour_at(x: int, y: int) -> str:
        reach = hypot((x + 0.5) / canvas.width * 2 - 1, (y + 0.5) / canvas.height - 1)
        if reach > 1:
            return ""
        if canvas.height < 5:  # Too flat for rings: a lit top, and a rim.
            return "teal/70" if y < canvas.height else "line"
        return "teal/70" if reach > 0.9 else f"teal/{30 if int(reach * 5) % 2 else 16}"

    canvas.pixels(colour_at)


def draw_title(canvas: Canvas) -> None:
    if canvas.height < 7:
        headline(canvas, "Holotable", "primary")
        return
    large = canvas.height >= 13 and canvas.width >= 112
    width, rim = (112, 4) if large else (58, 2)
    if (side := (canvas.width - width) // 2) >= 10:
        globe(canvas.part(1, 0, min(side - 2, 20), canvas.height * 2 // 3), "orange", "left")
        globe(
            canvas.part(canvas.width - side // 2 - 5, canvas.height // 2, 8, 4 if large else 3),
            "blue",
            "right",
        )
    stage = canvas.middle(width, 15 if large else 9)
    light, table = stage.split_y(-rim - 1)
    depth = 2 * light.height

    def beam(x: int, y: int) -> str:
        inside = abs(x + 0.5 - width / 2) < width / 2 * (1 - 0.72 * (y / (depth + rim)) ** 2)
        return f"teal/{4 + 3 * (y * 5 // depth)}" if inside else ""

    stage.split_y(light.height + rim // 2)[0].pixels(beam)
    draw_table(table.split_y(rim)[0].middle(width * 2 // 5, rim))
    headline(light.split_y(-1 - large)[0], "Holotable", "primary")
    table.centre(rim, _TAGLINE, "italic muted")


def draw_empty(canvas: Canvas, text: str) -> None:
    """For a screen that has nothing to list yet."""
    art, words = canvas.split_y(canvas.height * 2 // 3)
    draw_title(art)
    words.inset(2).paragraph(1, text, centred=True)
