"""How a finished daily challenge went."""

from datetime import date
from typing import NamedTuple

from holotable_core.engine.events import Daily
from holotable_replays.analysis.review import review
from holotable_replays.playback.timeline import Timeline
from holotable_replays.workers import Progress, no_progress
from holotable_saves.library.dailies import Dailies
from holotable_saves.log.reader import Log


class DailyScore(NamedTuple):
    daily: Daily
    seed: str
    won: bool
    cost: float  # The review's `loss` for the person, who has the first seat.
    streak: int  # As it stood on that day.


def daily_score(log: Log, progress: Progress = no_progress) -> DailyScore:
    """It takes as long as a review."""
    timeline, daily = Timeline(log), log.started.daily
    assert daily
    timeline.check_valid()
    cost = review(timeline, progress).players[0].loss
    streak = Dailies().streak_to(date.fromisoformat(daily.date))
    return DailyScore(daily, log.started.seed, timeline.table.winner == 0, cost, streak)
