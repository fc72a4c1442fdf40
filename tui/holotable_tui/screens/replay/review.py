"""The review of a game: the chances, luck and loss, the turning points and the mistakes."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.widget import Widget
from textual.widgets import Static

from holotable_core.bots.hindsight import Curve
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_replays.analysis.review import Mistake, Review, TurningPoint, how_lucky, people_first, review
from holotable_replays.playback.timeline import Timeline
from holotable_tui import screens
from holotable_tui.background import with_progress
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import shorten, wrap
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.language import translated
from holotable_tui.screens.replay.mistake import MistakeScreen
from holotable_tui.screens.waiting import WaitingPage
from holotable_tui.table.chance_chart import draw_chances
from holotable_tui.widgets.choice_list import ChoiceList
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain, styled


async def reviewing(
    timeline: Timeline, show: Callable[[float], object], preview: Callable[[Curve], object] | None = None
) -> Review:
    """In a thread, which calls `preview`. It has a timeline of its own, since this one is being drawn."""
    own = partial(Timeline, timeline.log, reveal=True)
    return await with_progress(lambda report: review(own(), report, preview), show)


class _Moment(NamedTuple):
    position: int
    spans: list[Span]
    mistake: Mistake | None = None


class ReviewScreen(WaitingPage):
    BINDINGS = bind(
        choose=Message("See the table"),
        up=Message("Choose"),
        retry=Message("Try again"),
        watch=Message("Replay"),
    )
    waiting_for = Message("Weighing every roll and choice")

    rows: ChoiceList

    def __init__(self, timeline: Timeline, reviewed: Review | None = None) -> None:
        super().__init__()
        self.title = Message("{game} · review", game=timeline.game.title)
        self._timeline, self._reviewed = timeline, reviewed
        self._curve: Curve = []  # The sharpest so far.
        self._drawn: Curve = []
        self._moments: list[_Moment] = []
        self._reason = Static(id="reason")
        self.rows = ChoiceList("moments", "panel")
        self.rows.border_title = plain(Message("✗ Mistakes and ◆ turning points"))

    def backdrop(self) -> Widget:
        return Picture(self._draw_chart)

    def show_progress(self, share: float) -> None:
        super().show_progress(share)
        if self._drawn is not self._curve:
            self.redraw()

    async def prepare(self) -> None:
        timeline, preview = self._timeline, partial(setattr, self, "_curve")
        reviewed = self._reviewed = self._reviewed or await reviewing(timeline, self.show_progress, preview)
        self._curve = [point.chances for point in reviewed.curve]
        mistakes = people_first(timeline, reviewed.mistakes)
        own = sum(timeline.is_by_a_person(mistake.n) for mistake in mistakes)
        self._moments = [*map(self._mistake_row, mistakes)]
        after_own = own if timeline.started.people else len(mistakes)
        self._moments[after_own:after_own] = map(self._turning_row, reviewed.turning_points)
        self.rows.fill([styled(*moment.spans) for moment in self._moments])

    def _swing(self, seat: int, swing: float) -> Span:
        name = shorten(shown_name(self._timeline.names[seat]), 14)
        return Message("{swing:>+4.0%} for {player}: ", swing=swing, player=name), f"bold {seat_colour(seat)}"

    def _turning_row(self, point: TurningPoint) -> _Moment:
        spans = [
            ("◆ ", seat_colour(point.seat)),
            self._swing(point.seat, point.swing),
            (point.text, "foreground"),
        ]
        return _Moment(self._timeline.position_of(point.n), spans)

    def _mistake_row(self, mistake: Mistake) -> _Moment:
        spans = [
            ("✗ ", "bold red"),
            self._swing(mistake.seat, -mistake.loss),
            (f"{translated(mistake.played)}. ", "foreground"),
            (Message("Better: {move}.", move=mistake.better), "green"),
        ]
        return _Moment(self._timeline.position_of(mistake.n) - 1, spans, mistake)

    def results(self) -> Iterator[Widget]:
        yield Picture(self._draw_review)
        if not self._moments:
            yield Static(plain(Message("This game had no big swing and no mistake.")), id="nothing")
            return
        yield self.rows
        if self._mistakes:
            yield self._reason

    @property
    def _moment(self) -> _Moment | None:
        return self._moments[self.rows.cursor] if self._moments else None

    @property
    def _mistakes(self) -> list[Mistake]:
        return [moment.mistake for moment in self._moments if moment.mistake]

    def status(self) -> list[Span]:
        place = Message("{number} of {count}", number=self.rows.cursor + 1, count=len(self._moments))
        return [(place, "muted")] if self._moments else []

    def is_useful(self, action: str) -> bool:
        if action == "retry":
            return bool(self._moment and self._moment.mistake)
        return bool(self._moment) or action not in ("choose", "up", "watch")

    def action_choose(self) -> None:
        if self._moment and self._moment.mistake:
            self._open_mistake(retry=False)
        else:
            self.action_watch()

    def action_retry(self) -> None:
        self._open_mistake(retry=True)

    def _open_mistake(self, *, retry: bool) -> None:
        if self._moment and (mistake := self._moment.mistake):
            mistakes = self._mistakes
            self.app.push_screen(
                MistakeScreen(self._timeline, mistakes, mistakes.index(mistake), retry=retry)
            )

    def action_watch(self) -> None:
        if self._moment:
            self.action_jump(self._moment.position)

    def action_jump(self, position: int) -> None:
        self.app.push_screen(screens.ReplayScreen(self._timeline, position, reviewed=self._reviewed))

    def redraw(self) -> None:
        if self._moment and (mistake := self._moment.mistake):
            self._reason.update(plain(mistake.reason))
        else:
            advice = Message("Press {key} to see it in the replay.", key=self.app.key_names["choose"])
            self._reason.update(styled((advice, "muted")))
        super().redraw()

    def _draw_chart(self, canvas: Canvas) -> None:
        title = Message("Chance of winning")
        if GAME_UIS[self._timeline.game.name].secrets:
            title = Message("Chance of winning, with all cards face up")
        inside, self._drawn = canvas.panel(title), self._curve
        if self._drawn:
            draw_chances(inside, self._timeline, self._drawn, self._moment.position if self._moment else None)

    def _draw_review(self, canvas: Canvas) -> None:
        assert self._reviewed
        verdicts = self._reviewed.players
        lines = [wrap(verdict.sentence, canvas.width - 6) for verdict in verdicts]
        if sum(map(len, lines)) > canvas.height - 11:
            lines = [
                (
                    sentences(
                        how_lucky(each.name, each.luck), Message("Mistakes cost {loss:.0%}.", loss=each.loss)
                    ),
                )
                for each in verdicts
            ]
        chart, words = canvas.split_y(max(0, canvas.height - sum(map(len, lines)) - 2))
        self._draw_chart(chart)
        words, y = words.panel(Message("Luck and loss")), 0
        for seat, sentence in enumerate(lines):
            words.write(0, y, "■", seat_colour(seat))
            for line in sentence:
                words.write(2, y, line)
                y += 1
