"""Each player's throws as bars, beside the line that fair dice would give."""

from collections.abc import Sequence
from math import ceil

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_replays.auditing.dice import FINDINGS, Finding, Throws, count_of
from holotable_tui.drawing.bars import column
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.words import capitalized, first_that_fits
from holotable_tui.language import translated

_FAIR = Message("╌fair")
_IN_BRIEF: dict[Finding, Message] = {
    "too_few": Message("too few"),
    "ordinary": Message("ordinary"),
    "low": Message("low"),
    "high": Message("high"),
    "uneven": Message("uneven"),
}


def draw_dice(canvas: Canvas, players: Sequence[Throws], verdict: str) -> None:
    y = canvas.paragraph(0, verdict)
    canvas = canvas.split_y(y + (canvas.height > 12))[1]
    if not players:
        return
    least = max(len(throws.counts) for throws in players) + 2
    players = players[: max(1, canvas.width // least)]
    for seat, (throws, place) in enumerate(zip(players, canvas.columns(len(players), 44, 2), strict=True)):
        _chart(place.middle(place.width, 28), throws, seat_colour(seat))


def _chart(canvas: Canvas, throws: Throws, colour: str) -> None:
    title = first_that_fits(canvas.width, throws.label, capitalized(shown_name(throws.name)))
    canvas.centre(0, title, f"bold {colour}")
    fair = translated(_FAIR)
    bars, foot = canvas.split_y(1)[1].split_y(-3)
    step = max(1, min(5, (canvas.width - len(fair)) // len(throws.counts)))
    width = max(1, step - 1)
    plot = bars.middle(step * len(throws.counts) + len(fair), bars.height)
    faces = foot.middle(plot.width, foot.height)
    # The top row is left for the highest count.
    top = max(*throws.counts, throws.expected * 1.5) * max(1, plot.height) / max(1, plot.height - 1.01)
    plot.write(
        0, plot.height - 1 - int(throws.expected / top * plot.height), fair.rjust(plot.width, "╌"), "muted"
    )
    for index, count in enumerate(throws.counts):
        bar, filled = plot.part(index * step, 0, width, plot.height), count / top
        column(bar, filled, colour)
        if len(str(count)) <= width and step > 1:
            bar.centre(plot.height - 1 - ceil(plot.height * filled), str(count), "bold foreground")
        if step > 1 or index in (0, len(throws.counts) - 1):
            faces.write(index * step, 0, str(index + 1).center(width), "muted")
    most = max(throws.counts)
    if step == 1 or len(str(most)) > width:  # The tallest bar has its label even where others have no room.
        x = throws.counts.index(most) * step
        plot.write(x, plot.height - 1 - ceil(plot.height * most / top), str(most), "bold foreground")
    sample = count_of(throws.total, throws.noun)
    with_mean = Message("{throws}, mean {mean:.1f}", throws=sample, mean=throws.mean)
    foot.centre(1, first_that_fits(canvas.width, with_mean, sample))
    finding = first_that_fits(canvas.width, FINDINGS[throws.finding], _IN_BRIEF[throws.finding])
    foot.centre(2, finding, "bold red" if throws.stands_out else "muted")
