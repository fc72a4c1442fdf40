"""Each player's throws as bars, beside the line that fair dice would give."""

from collections.abc import Sequence

from holotable_core.engine.text import counted
from holotable_replays.dice import Throws
from holotable_tui.art.bars import column, seat_colour
from holotable_tui.art.canvas import Canvas
from holotable_tui.art.words import first_that_fits

_FINDINGS = {
    "too_few": ("too few to tell", "too few", "muted"),
    "ordinary": ("nothing unusual", "ordinary", "muted"),
    "low": ("unusually low", "low", "bold red"),
    "high": ("unusually high", "high", "bold red"),
    "uneven": ("unusually uneven", "uneven", "bold red"),
}


def draw_dice(canvas: Canvas, players: Sequence[Throws], verdict: str) -> None:
    y = canvas.paragraph(0, verdict)
    canvas = canvas.split_y(y + (canvas.height > 12))[1]
    if not players:
        return
    least = max(len(throws.counts) for throws in players) + 2
    players = players[: max(1, canvas.width // least)]
    for seat, (throws, place) in enumerate(zip(players, canvas.columns(len(players), 44, 2), strict=True)):
        _chart(place.split_y(min(place.height, 18))[0], throws, seat_colour(seat))


def _chart(canvas: Canvas, throws: Throws, colour: str) -> None:
    canvas.centre(0, throws.name, f"bold {colour}")
    bars, foot = canvas.split_y(1)[1].split_y(-3)
    step = max(1, min(6, canvas.width // len(throws.counts)))
    plot = bars.middle(step * len(throws.counts), bars.height)
    top = max(*throws.counts, throws.expected * 1.5)
    fair = plot.height - 1 - int(throws.expected / top * plot.height)
    for index, count in enumerate(throws.counts):
        column(plot.part(index * step, 0, max(1, step - 1), plot.height), count / top, colour)
        face = str(index + 1)[-1 if step < 3 else 0 :]
        foot.middle(plot.width, foot.height).write(index * step, 0, face.center(max(1, step - 1)), "muted")
    for x in range(plot.width):
        if plot.is_blank(x, fair, 1):
            plot.write(x, fair, "╌", "foreground")
    sample = counted(throws.total, throws.noun)
    foot.centre(1, first_that_fits(canvas.width, f"{sample}, mean {throws.mean:.1f}", sample))
    *findings, ink = _FINDINGS[throws.finding]
    foot.centre(2, first_that_fits(canvas.width, *findings), ink)
