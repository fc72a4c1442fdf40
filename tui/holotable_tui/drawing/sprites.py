"""Small pictures, written as rows of letters that stand for colours."""

from collections.abc import Mapping, Sequence

from holotable_play.art.grids import coloured
from holotable_play.art.grids import sprite as sprite
from holotable_play.art.grids import sprite_sheets as sprite_sheets
from holotable_tui.drawing.canvas import Canvas


def draw_sprite(canvas: Canvas, rows: Sequence[str], colours: Mapping[str, str], scale: int = 1) -> None:
    canvas.paint(coloured(rows, colours), scale)
