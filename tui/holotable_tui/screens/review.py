"""The review of a game: the chances, luck and loss, the turning points and the mistakes."""

from collections.abc import Callable
from itertools import accumulate
from typing import ClassVar, NamedTuple

from textual.binding import BindingType

from holotable_replays.analysis.review import Review, review
from holotable_replays.playback.timeline import Timeline
from holotable_tui.background import with_progress
from holotable_tui.drawing.bars import rows, seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import shorten, wrap
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.waiting import WaitingPage


async def reviewing(timeline: Timeline, show: Callable[[float], object]) -> Review:
    """On a timeline of its own, since another thread goes on drawing this one."""
    return await with_progress(lambda report: review(Timeline(timeline.log, reveal=True), report), show)


class _Moment(NamedTuple):
    position: int
    spans: list[Span]


class ReviewScreen(WaitingPage):
    BINDINGS: ClassVar[list[BindingType]] = [*bind(choose="See it in the replay", up="Choose")]
    waiting_for = "Weighing every roll and choice"

    def __init__(self, timeline: Timeline, reviewed: Review | None = None) -> None:
        super().__init__()
        self.title = f"{timeline.game.title} · review"
        self._timeline, self._reviewed = timeline, reviewed
        self._moments: list[_Moment] = []

    async def prepare(self) -> None:
        timeline = self._timeline
        self._reviewed = self._reviewed or await reviewing(timeline, self.show_progress)
        for point in self._reviewed.turning_points:
            name = shorten(timeline.names[point.seat], 14)
            mark = (f"◆ {point.swing:>+4.0%} for {name}: ", f"bold {seat_colour(point.seat)}")
            self._moments.append(_Moment(timeline.position_of(point.n), [mark, (point.text, "foreground")]))
        for mistake in self._reviewed.mistakes:
            who = f"for {shorten(timeline.names[mistake.seat], 14)}: ", f"bold {seat_colour(mistake.seat)}"
            moves = [(f"{mistake.played}. ", "foreground"), (f"Better: {mistake.better}.", "green")]
            spans = [(f"✗ {-mistake.loss:>+4.0%} ", "bold red"), who, *moves]
            self._moments.append(_Moment(timeline.position_of(mistake.n) - 1, spans))

    def count(self) -> int:
        return len(self._moments)

    def status(self) -> list[Span]:
        return [(f"{self.cursor + 1} of {self.count()}", "muted")] if self._moments else []

    def action_choose(self) -> None:
        if self._moments:
            self.action_jump(self._moments[self.cursor].position)

    def action_jump(self, position: int) -> None:
        self.app.open_replay(self._timeline, position, reviewed=self._reviewed)

    def draw_ready(self, canvas: Canvas) -> None:
        assert self._reviewed
        verdicts = self._reviewed.players
        most = 2 if canvas.height < 30 and len(verdicts) > 3 else 3
        lines = [wrap(verdict.sentence, canvas.width - 6, most) for verdict in verdicts]
        if sum(map(len, lines)) > canvas.height - 14:
            lines = [(f"{shorten(v.name, 40)}: luck {v.luck:+.0%}, loss {v.loss:.0%}.",) for v in verdicts]
        rest = canvas.height - sum(map(len, lines)) - 2
        chart, canvas = canvas.split_y(rest - min(max(3, self.count() + 2), rest // 2))
        sentences, moments = canvas.split_y(sum(map(len, lines)) + 2)
        face_up = ", with all cards face up" if GAME_UIS[self._timeline.game.name].secrets else ""
        self._chart(chart.panel(f"Chance of winning{face_up}"), self._reviewed)
        sentences, y = sentences.panel("Luck and loss"), 0
        for seat, sentence in enumerate(lines):
            sentences.write(0, y, "■", seat_colour(seat))
            for line in sentence:
                sentences.write(2, y, line)
                y += 1
        moments.panel("◆ Turning points and ✗ mistakes")
        if not self._moments:
            moments.centre(1, "No great swing, and no mistake.", "muted")
        for index, row in rows(moments.inset(1, 1), self.count(), self.cursor):
            row.spans(0, 0, *self._moments[index].spans)

    def _chart(self, canvas: Canvas, reviewed: Review) -> None:
        """Each player's band is as thick as their chance."""
        axis, plot = canvas.split_x(5)
        for y, label in ((0, "100%"), ((axis.height - 1) // 2, " 50%"), (axis.height - 1, "  0%")):
            axis.write(0, y, label, "muted")
        end, names = len(reviewed.curve) - 1, self._timeline.names
        positions = [round(x * end / max(1, plot.width - 1)) for x in range(plot.width)]
        tops = [list(accumulate(reviewed.curve[at].chances)) for at in positions]
        colours = [f"{seat_colour(seat)}/{40 if seat % 2 else 75}" for seat in range(len(names))]

        def seat_at(x: int, y: int) -> int:
            height = 1 - (y + 0.5) / (2 * plot.height)
            return min(len(names) - 1, sum(top < height for top in tops[x]))

        plot.pixels(lambda x, y: colours[seat_at(x, y)])
        for x, position in enumerate(positions):
            plot.part(x, 0, 1, plot.height).on_click("jump", position)
        if self._moments:
            x = round(self._moments[self.cursor].position * (plot.width - 1) / max(1, end))
            for y in range(plot.height):
                plot.write(x, y, "┃", "bold foreground")
        for seat, name in enumerate(names):
            y = int(plot.height * (1 - (seat + 0.5) / len(names)))
            plot.write(1, y, shorten(name, 14), "bold foreground", colours[seat])
