"""The review of a game: the chances, luck and loss, the turning points and the mistakes."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Static

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.language.translation import translated
from holotable_replays.analysis.review import Review, review
from holotable_replays.playback.timeline import Timeline
from holotable_tui.background import with_progress
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import percent, shorten, width_of, wrap
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.waiting import WaitingPage
from holotable_tui.widgets.choice_list import ChoiceList
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain, styled


async def reviewing(timeline: Timeline, show: Callable[[float], object]) -> Review:
    """On a timeline of its own, since another thread goes on drawing this one."""
    return await with_progress(lambda report: review(Timeline(timeline.log, reveal=True), report), show)


class _Moment(NamedTuple):
    position: int
    spans: list[Span]


class ReviewScreen(WaitingPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(choose=Message("See it in the replay"), up=Message("Choose"))
    ]
    waiting_for = Message("Weighing every roll and choice")

    rows: ChoiceList

    def __init__(self, timeline: Timeline, reviewed: Review | None = None) -> None:
        super().__init__()
        self.title = Message("{game} · review", game=timeline.game.title)
        self._timeline, self._reviewed = timeline, reviewed
        self._moments: list[_Moment] = []
        self.rows = ChoiceList("moments", "panel")
        self.rows.border_title = plain(Message("◆ Turning points and ✗ mistakes"))

    async def prepare(self) -> None:
        timeline = self._timeline
        self._reviewed = self._reviewed or await reviewing(timeline, self.show_progress)
        for point in self._reviewed.turning_points:
            name = shorten(shown_name(timeline.names[point.seat]), 14)
            mark = (
                Message("◆ {swing:>+4.0%} for {player}: ", swing=point.swing, player=name),
                f"bold {seat_colour(point.seat)}",
            )
            self._moments.append(_Moment(timeline.position_of(point.n), [mark, (point.text, "foreground")]))
        for mistake in self._reviewed.mistakes:
            name = shorten(shown_name(timeline.names[mistake.seat]), 14)
            spans = [
                ("✗ ", "bold red"),
                (
                    Message("{swing:>+4.0%} for {player}: ", swing=-mistake.loss, player=name),
                    f"bold {seat_colour(mistake.seat)}",
                ),
                (f"{translated(mistake.played)}. ", "foreground"),
                (Message("Better: {move}.", move=mistake.better), "green"),
            ]
            self._moments.append(_Moment(timeline.position_of(mistake.n) - 1, spans))
        self.rows.fill([styled(*moment.spans) for moment in self._moments])

    def results(self) -> Iterator[Widget]:
        yield Picture(self._draw_review)
        nothing = Static(plain(Message("This game had no big swing and no mistake.")), id="nothing")
        yield self.rows if self._moments else nothing

    def status(self) -> list[Span]:
        place = Message("{number} of {count}", number=self.rows.cursor + 1, count=len(self._moments))
        return [(place, "muted")] if self._moments else []

    def action_choose(self) -> None:
        if self._moments:
            self.action_jump(self._moments[self.rows.cursor].position)

    def action_jump(self, position: int) -> None:
        self.app.open_replay(self._timeline, position, reviewed=self._reviewed)

    def _draw_review(self, canvas: Canvas) -> None:
        assert self._reviewed
        verdicts = self._reviewed.players
        lines = [wrap(verdict.sentence, canvas.width - 6) for verdict in verdicts]
        if sum(map(len, lines)) > canvas.height - 8:
            lines = [
                (
                    Message(
                        "{player}: luck {luck:+.0%}, loss {loss:.0%}.",
                        player=v.name,
                        luck=v.luck,
                        loss=v.loss,
                    ),
                )
                for v in verdicts
            ]
        chart, words = canvas.split_y(max(0, canvas.height - sum(map(len, lines)) - 2))
        title = Message("Chance of winning")
        if GAME_UIS[self._timeline.game.name].secrets:
            title = Message("Chance of winning, with all cards face up")
        self._chart(chart.panel(title), self._reviewed)
        words, y = words.panel(Message("Luck and loss")), 0
        for seat, sentence in enumerate(lines):
            words.write(0, y, "■", seat_colour(seat))
            for line in sentence:
                words.write(2, y, line)
                y += 1

    def _chart(self, canvas: Canvas, reviewed: Review) -> None:
        """Each player's band is as thick as their chance."""
        axis, plot = canvas.split_x(width_of(percent(1)) + 1)
        for y, chance in ((0, 1), ((axis.height - 1) // 2, 0.5), (axis.height - 1, 0)):
            axis.split_x(-1)[0].right(y, percent(chance), "muted")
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
            x = round(self._moments[self.rows.cursor].position * (plot.width - 1) / max(1, end))
            for y in range(plot.height):
                plot.write(x, y, "┃", "bold foreground")
        for seat, name in enumerate(names):
            y = int(plot.height * (1 - (seat + 0.5) / len(names)))
            plot.write(1, y, f" {shorten(shown_name(name), 14)} ", f"bold {seat_colour(seat)}", "background")
