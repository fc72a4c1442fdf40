import pytest

from holotable_replays.analysis.review import review
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library.dailies import Dailies
from holotable_saves.library.saved_games import all_saves
from holotable_tui.app import HolotableApp
from holotable_tui.screens import CalendarScreen, DailyResultScreen
from tests.dailies import TODAY, ago, play_daily, play_on_the_day, set_today
from tests.tui.driving import click, press, running, shown, until


@pytest.fixture
def copied(monkeypatch):
    monkeypatch.setattr("holotable_tui.screens.friends.clipboard.copy_with_a_tool", (lines := []).append)
    return lines


def calendar():
    return HolotableApp(lambda app: app.push_screen(CalendarScreen()), "instant")


async def test_from_the_home_screen_to_the_line_for_friends_and_then_practice(monkeypatch, copied):
    play_on_the_day(monkeypatch, 1)
    async with running() as pilot:
        app = pilot.app
        app.change_settings(name="Ana")
        await press(pilot, "6", "enter")
        assert "Daily challenge 2026-05-28" in shown(app)
        assert not {"hint", "leave"} & set(app.screen.bindings())
        while not isinstance(app.screen, DailyResultScreen):
            await press(pilot, "enter")
        await until(pilot, lambda: "2 days in a row" in shown(app))
        cost = review(Timeline.open(Dailies().played(TODAY).path)).players[0].loss
        await click(pilot, "Copy")
        assert f"mistakes cost {cost:.0%}" in copied[0] in shown(app)
        await click(pilot, "Practise")
        assert "Daily practice 2026-05-28" in shown(app)


async def test_the_calendar_stops_at_today_and_plays_past_days():
    async with running(app := calendar()) as pilot:
        await press(pilot, "right", "down", "pagedown")
        assert app.screen.day == TODAY
        await press(pilot, "pageup", "up", "left")
        assert app.screen.day == ago(36)
        await press(pilot, "home")
        await click(pilot, "19")
        assert "count for the streak" in shown(app)
        await press(pilot, "enter")
        assert app.screen.seat.info.daily == Dailies().first(ago(9)).daily


async def test_the_calendar_copies_the_line_of_a_day_that_is_over(copied):
    play_daily(ago(1))
    async with running(app := calendar()) as pilot:
        await press(pilot, "c", "left")
        await until(pilot, lambda: "Holotable daily" in shown(app))
        await press(pilot, "c", "v")
        assert [line.startswith("Holotable daily 2026-05-27") for line in copied] == [True]
        assert app.screen.timeline.finished


async def test_a_calendar_left_open_overnight_does_not_begin_a_late_game(monkeypatch):
    async with running(app := calendar()) as pilot:
        set_today(monkeypatch, ago(-1))
        await press(pilot, "enter")
        assert (app.screen.day, all_saves()) == (ago(-1), [])


async def test_the_replay_of_an_unfinished_attempt_offers_no_way_to_reveal_it():
    path = play_daily(records=30)
    async with running(app := HolotableApp(lambda app: app.watch_log(path))) as pilot:
        for key in "fpgm":
            await press(pilot, key)
            assert "A daily challenge keeps its secrets" in shown(app)
            await press(pilot, "escape")
