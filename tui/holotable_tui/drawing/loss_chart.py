"""What a person's mistakes cost, with a bar for each game that they played."""

from holotable_play.words.phrases import percent
from holotable_play.words.statistics import Trend
from holotable_tui.drawing.bars import column
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.words import width_of, wrap

_LEAST_TOP = 0.1  # So that small losses look small.


def draw_losses(canvas: Canvas, trend: Trend, colour: str) -> None:
    """The latest games that fit, over their numbers. One with no mistake has a tick."""
    canvas.write(0, 0, trend.title, f"bold {colour}")
    chart, words = canvas.split_y(1)[1].split_y(-len(wrap(trend.sentence, canvas.width)))
    words.paragraph(0, trend.sentence)
    margin = width_of(percent(max(1, *trend.losses))) + 1
    axis, plot = chart.split_x(margin)
    step = max(2, min(8, plot.width // len(trend.losses)))
    shown = trend.losses[-max(1, plot.width // step) :]
    top, (bars, foot) = max(_LEAST_TOP, *shown), plot.split_y(-1)
    for y, value in (0, top), (bars.height - 1, 0):
        axis.split_x(-1)[0].right(y, percent(value), "muted")
        bars.write(0, y, "╌" * bars.width, "line")
    free = 0
    for index, loss in enumerate(shown):
        bar = bars.part(index * step, 0, step - 1, bars.height)
        column(bar, loss and max(loss / top, 1 / 8 / max(1, bars.height)), colour)
        if not loss:
            bar.centre(bars.height - 1, "✓", "bold green")
        number = str(len(trend.losses) - len(shown) + index + 1).center(step - 1)
        if free <= index * step <= foot.width - len(number):
            free = foot.write(index * step, 0, number, "muted") + 1
