"""Headlines, in large capitals."""

from itertools import product

from holotable_play.art.lettering import lettering
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.language import translated


def headline(canvas: Canvas, text: str, colour: str, *otherwise: str) -> None:
    """As large as fits. Text that is too long, or can't be spelled, gives way to `otherwise` or to bold."""
    for scale, picture in product((2, 1), lettering(translated(text), colour)):
        if scale * len(picture[0]) <= canvas.width and scale * len(picture) <= 2 * canvas.height:
            canvas.paint(picture, scale)
            return
    if otherwise:
        headline(canvas, otherwise[0], colour, *otherwise[1:])
    else:
        canvas.centre(canvas.height // 2, text, f"bold {colour}")
