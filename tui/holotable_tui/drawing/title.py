"""The title: its name in light, thrown up from a round table."""

from holotable_core.engine.messages import Message
from holotable_play.art.holotable import beam, round_table
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import globe

_TAGLINE = Message("Two Star Wars games, back on the table")


def draw_title(canvas: Canvas) -> None:
    if canvas.height < 7:
        headline(canvas, "Holotable", "primary")
        return
    large = canvas.height >= 13 and canvas.width >= 112
    width, rim = (112, 4) if large else (58, 2)
    if (side := (canvas.width - width) // 2) >= 10:
        globe(canvas.part(1, 0, min(side - 2, 20), canvas.height * 2 // 3), "orange", "left")
        moon = canvas.part(canvas.width - side // 2 - 5, canvas.height // 2, 8, 4 if large else 3)
        globe(moon, "blue", "right")
    stage = canvas.middle(width, 15 if large else 9)
    light, table = stage.split_y(-rim - 1)
    stage.split_y(light.height + rim // 2)[0].paint(beam(width, 2 * light.height, rim))
    table.split_y(rim)[0].paint(round_table(min(table.width, width * 2 // 5), 2 * rim))
    headline(light.split_y(-1 - large)[0], "Holotable", "primary")
    table.centre(rim, _TAGLINE, "italic muted")


def draw_empty(canvas: Canvas, text: str) -> None:
    """For a screen that has nothing to list yet."""
    art, words = canvas.split_y(canvas.height * 2 // 3)
    draw_title(art)
    words.inset(2).paragraph(1, text, centred=True)
