"""How a finished daily challenge went."""

from datetime import date
from typing import NamedTuple

from holotable_core.engine.events import Daily
from holotable_replays.analysis.costs import costs_of, loss_of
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
    """The first time, it takes about a second."""
    timeline, daily = Timeline(log), log.started.daily
    assert daily
    timeline.check_valid()
    cost = loss_of(0, costs_of(timeline, progress))
    streak = Dailies().streak_to(date.fromisoformat(daily.date))
    return DailyScore(daily, log.started.seed, timeline.table.winner == 0, cost, streak)
