"""Each player's chance of winning through a game, with the tricks or turns along the foot."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_play.words.phrases import percent
from holotable_replays.playback.timeline import Timeline
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.words import shorten, width_of
from holotable_tui.language import translated_parts


def draw_chances(
    canvas: Canvas, timeline: Timeline, curve: Sequence[Sequence[float]], cursor: int | None = None
) -> None:
    """Each player's band is as thick as their chance. A click jumps to that position."""
    canvas, foot = canvas.split_y(-1)
    axis, plot = canvas.split_x(margin := width_of(percent(1)) + 1)
    for y, chance in ((0, 1), ((axis.height - 1) // 2, 0.5), (axis.height - 1, 0)):
        axis.split_x(-1)[0].right(y, percent(chance), "muted")
    end, names = len(curve) - 1, timeline.names
    positions = [round(x * end / max(1, plot.width - 1)) for x in range(plot.width)]
    tops = [list(accumulate(curve[at])) for at in positions]
    colours = [f"{seat_colour(seat)}/{40 if seat % 2 else 75}" for seat in range(len(names))]

    def seat_at(x: int, y: int) -> int:
        height = 1 - (y + 0.5) / (2 * plot.height)
        return min(len(names) - 1, sum(top < height for top in tops[x]))

    def column_of(position: int) -> int:
        return round(position * (plot.width - 1) / max(1, end))

    plot.pixels(lambda x, y: colours[seat_at(x, y)])
    for x, position in enumerate(positions):
        plot.part(x, 0, 1, plot.height).on_click("jump", position)
    for y in range(plot.height if cursor is not None else 0):
        plot.write(column_of(cursor or 0), y, "┃", "bold foreground")
    for seat, name in enumerate(names):
        y = int(plot.height * (1 - (seat + 0.5) / len(names)))
        plot.write(1, y, f" {shorten(shown_name(name), 14)} ", f"bold {seat_colour(seat)}", "background")
    _mark_chapters(foot.split_x(margin)[1], [(column_of(at), title) for at, title in _chapters(timeline)])


def _chapters(timeline: Timeline) -> list[tuple[int, str]]:
    """The numbered ones, and only the largest kind: in a campaign the battles, and not their tricks."""
    kinds: dict[str, dict[str, int]] = defaultdict(dict)
    for position, line in timeline.story():
        if line.chapter.arguments:
            kinds[line.chapter.template].setdefault(_up_to_its_number(line.chapter), position)
    return [(position, title) for title, position in min(kinds.values(), key=len, default={}).items()]


def _up_to_its_number(chapter: Message) -> str:
    """`Turn 3`, of `Turn 3: Ana`."""
    title = ""
    for slot, text in translated_parts(chapter):
        title += text
        if slot:
            break
    return title


def _mark_chapters(foot: Canvas, chapters: Sequence[tuple[int, str]]) -> None:
    """The first has its whole title, and the others their numbers, as far as there is room."""
    free = 0
    for number, (x, title) in enumerate(chapters, 1):
        text = title if number == 1 else str(number)
        if x >= free and x + 1 + width_of(text) <= foot.width:
            free = foot.spans(x, 0, ("└", "line"), (text, "muted")) + 1
