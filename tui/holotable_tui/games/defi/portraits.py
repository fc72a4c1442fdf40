"""The picture on a card."""

from holotable_core.defi.pack import Fighter
from holotable_play.art.portraits import misprinted, portrait
from holotable_tui.drawing.canvas import Canvas

PORTRAIT_HEIGHT = 3


def draw_portrait(
    canvas: Canvas, fighter: Fighter, *, as_shadow: bool = False, variation: bool = False
) -> None:
    picture = misprinted(portrait(fighter)) if variation else portrait(fighter)
    if as_shadow:
        picture = [[colour and "line/45" for colour in row] for row in picture]
    canvas.paint(picture, 2 if canvas.width >= 24 and canvas.height >= 6 else 1)
