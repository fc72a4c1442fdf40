"""The end of a daily challenge, with its score and the line for friends."""

from datetime import date
from functools import partial

from holotable_core.engine.events import Daily
from holotable_core.engine.messages import Message
from holotable_play.words import daily as words
from holotable_play.words.phrases import dotted
from holotable_replays.analysis.daily_score import DailyScore, daily_score
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library.saved_games import daily_title
from holotable_tui.background import with_progress
from holotable_tui.drawing.canvas import Span
from holotable_tui.language import translated
from holotable_tui.screens.daily.calendar import play_daily
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.friends.clipboard import copy_line
from holotable_tui.screens.table.result import ResultScreen


class DailyResultScreen(ResultScreen):
    AGAIN = Message("Practise")

    def __init__(self, timeline: Timeline, daily: Daily) -> None:
        self._daily = daily
        self._scored: DailyScore | None = None
        super().__init__(timeline)
        self.title = Message("{game} · game over", game=daily_title(daily))
        self._score = words.SCORING

    def more_buttons(self) -> list[Item]:
        return [(Message("Copy"), self._copy)] * self._daily.counts

    def on_mount(self) -> None:
        self.start("score", self._work_out_the_score)

    async def _work_out_the_score(self) -> None:
        def show(share: float) -> None:
            self._score = dotted(words.SCORING, Message("{chance:.0%}", chance=share))
            self.redraw()

        self._scored = await with_progress(partial(daily_score, self._timeline.log), show)
        self._score = words.cost(self._scored)
        self.redraw()

    def _footnote(self) -> Span | None:
        if not self._daily.counts:
            return words.terms(self._daily), "foreground"
        return (words.line_to_share(self._scored), "italic foreground") if self._scored else None

    def _copy(self) -> None:
        if self._scored:
            copy_line(self.app, translated(words.line_to_share(self._scored)))
        else:
            self.app.tell(Message("The score isn't ready yet. Try again in a moment."))

    def _rematch(self) -> None:
        play_daily(self.app, date.fromisoformat(self._daily.date))
