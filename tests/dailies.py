"""Daily challenges, played without a screen."""

from contextlib import closing
from datetime import date, timedelta

from holotable_core import BOTS
from holotable_play.host.daily import open_daily
from holotable_saves.library import dailies

TODAY = date(2026, 5, 28)


def ago(days):
    return TODAY - timedelta(days)


def set_today(monkeypatch, day):
    monkeypatch.setattr(dailies, "today", lambda: day)


def play_daily(day=TODAY, records=1_000, name="Ana", bot="random"):
    """Returns the log's path."""
    with closing(open_daily(day, name)) as game:
        table = game.table
        while not table.is_over and len(table.history) < records:
            game.play(table.due() or BOTS[table.bots[table.step.seat] or bot](table.turn()))
        return game.path


def play_on_the_day(monkeypatch, *days_ago, **how):
    for days in days_ago:
        set_today(monkeypatch, ago(days))
        play_daily(ago(days), **how)
    set_today(monkeypatch, TODAY)
