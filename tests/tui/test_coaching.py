"""Pacing, the tutor, second tries and puzzles, through the screens."""

import threading

import pytest

from holotable_core import BOTS
from holotable_core.defi.events import Enlisted
from holotable_core.path.events import SKILLS, TileTaken
from holotable_replays.analysis import puzzles
from holotable_replays.analysis.statistics import Archive
from holotable_replays.playback.timeline import Timeline
from holotable_saves import read_log
from holotable_saves.preferences.settings import change_settings, load_settings
from holotable_tui import screens
from holotable_tui.app import HolotableApp
from holotable_tui.screens.home.home import HomeScreen
from holotable_tui.screens.replay.puzzles import PuzzleScreen
from holotable_tui.table.pacer import TEMPOS
from tests.games import contents, saved
from tests.lessons import CHEAP, GIFT, after_a_bad_army, after_the_gift, before_the_gift
from tests.tui.driving import events_in, press, resuming, running, shown, stopped, under, until


@pytest.fixture(autouse=True)
def _quick_puzzles(monkeypatch):
    monkeypatch.setattr(puzzles, "STEPS", 8_000)


def key_of(app, event):
    selection = app.screen.selection
    return selection.digits[selection.options.index(event)]


async def test_a_key_at_the_table_turns_automatic_throws_on():
    app, path = resuming(table := stopped("path", under("Spin")))
    async with running(app) as pilot:
        await press(pilot, "a")
        assert app.screen.prompt.is_choice
    assert events_in(path)[len(table.history) - 1] == table.due()
    assert load_settings()[0].auto_throw


async def test_a_lot_of_tiles_is_changed_and_then_taken_at_once():
    app, path = resuming(table := stopped("path", under("TakeTile")))
    count = table.state.rule.count
    async with running(app) as pilot:
        assert f"take {count} tiles" in shown(app)
        await press(pilot, "2", "enter")
        assert f"Pick {count - 1} more" in shown(app)
        assert len(events_in(path)) == len(table.history) - 1
        await press(pilot, *["right"] * count, "down", "right", "enter")
    tiles = [TileTaken(0, SKILLS[1])] * (count - 1) + [TileTaken(0, SKILLS[2])]
    assert events_in(path)[len(table.history) - 1 :][:count] == tiles


async def test_a_person_who_has_finished_can_speed_through_to_the_duel(monkeypatch):
    def waits_for_a_duel(table):
        if not (table.state.pawns[0].place and under("Spin", 1)(table)):
            return False
        (rest := table.copy()).run([BOTS["random"]] * 2)
        return rest.state.champions

    monkeypatch.setitem(TEMPOS, "slow", 1000)
    app, _ = resuming(stopped("path", waits_for_a_duel), "slow")
    async with app.run_test() as pilot:
        await until(pilot, lambda: "speed through the bots' turns" in shown(app))
        screen = app.screen
        await pilot.press("enter")
        await until(pilot, lambda: screen.scene.view.champions)
        assert (screen.pacer.tempo, screen.scene.view.rounds) == (1000, ())


async def test_the_new_game_screen_turns_hints_off():
    async with running() as pilot:
        await press(pilot, "2", "end", "up", "up", "right", "home", "enter")
        assert "Hint" not in shown(pilot.app)
        assert not read_log(pilot.app.screen.file.path).started.hints


async def test_the_tutor_holds_a_mistake_until_it_is_kept():
    change_settings(tutor=True)
    app, path = resuming(table := before_the_gift())
    async with running(app) as pilot:
        await press(pilot, key_of(app, GIFT))
        assert all(text in shown(app) for text in ("Tutor", "makes a gift", "% to win", "keep it"))
        assert len(events_in(path)) == len(table.history) - 1
        await press(pilot, "enter")
    assert events_in(path)[len(table.history) - 1] == GIFT


async def test_a_mistake_is_shown_as_it_was_seen_and_can_be_tried_again(home):
    path = saved(after_the_gift()[0])
    before = contents(home / "games")
    async with running(
        app := HolotableApp(lambda app: app.push_screen(screens.ReviewScreen(Timeline.open(path))))
    ) as pilot:
        assert "makes a gift" in shown(app)
        await press(pilot, "enter")
        assert "as Ana saw it" in shown(app)
        assert app.screen.scene.view.hands[1] != Timeline.open(path).state_at(app.screen.position).hands[1]
        await press(pilot, "t")
        assert "gift" not in shown(app)
        await press(pilot, key_of(app, GIFT))
        assert "Same move" in shown(app)
        await press(pilot, "t")
        await press(pilot, key_of(app, CHEAP))
        assert "That is the best move" in shown(app)
    assert contents(home / "games") == before


async def open_puzzles(pilot):
    await press(pilot, "1", "6")
    await until(pilot, lambda: isinstance(pilot.app.screen, PuzzleScreen))
    await pilot.pause()


async def test_a_missed_puzzle_comes_back_after_a_restart_and_a_solved_one_does_not():
    saved(after_the_gift()[0])
    async with running(app := HolotableApp()) as pilot:
        await open_puzzles(pilot)
        assert not any(word in shown(app) for word in ("gift", "Gives up"))
        await press(pilot, key_of(app, GIFT))
        assert all(text in shown(app) for text in ("Missed", "makes a gift", "will come back"))
        await press(pilot, "enter")
        assert "solved 0 of 1" in shown(app)
    async with running(app := HolotableApp()) as pilot:
        await open_puzzles(pilot)
        assert "You missed" in shown(app)
        await press(pilot, key_of(app, CHEAP))
        assert "Right" in shown(app)
    async with running(app := HolotableApp()) as pilot:
        await press(pilot, "p")
        assert "solved 1 of 1" in shown(app)


async def test_a_bad_army_becomes_a_puzzle_about_its_last_place():
    saved(after_a_bad_army())
    async with running(app := HolotableApp()) as pilot:
        await open_puzzles(pilot)
        assert "So far: Enlist 5 ×3." in shown(app)
        assert app.screen.scene.view.hands[0] == ["5", "5", "5"]
        await press(pilot, key_of(app, Enlisted(0, "9")))
        assert all(text in shown(app) for text in ("Right", "is stronger than 0 (Force 0)"))


async def test_the_statistics_open_at_once_and_chart_the_mistakes_as_reviews_come_in(monkeypatch):
    saved(after_the_gift()[0])
    may_review, review = threading.Event(), Archive.review
    monkeypatch.setattr(Archive, "review", lambda *given: may_review.wait() and review(*given))
    async with running(app := HolotableApp()) as pilot:
        await pilot.app.push_screen(screens.StatisticsScreen())
        await until(pilot, lambda: "Ana's wins" in shown(app))
        assert "1 game is still to be reviewed" in shown(app)
        may_review.set()
        await until(pilot, lambda: "The costliest kind" in shown(app))
        assert "still to be reviewed" not in shown(app)
        await press(pilot, "enter")
        assert "The dice over all games" in shown(app)


async def test_the_search_for_puzzles_can_be_cancelled(monkeypatch):
    def endless(sources, progress):
        try:
            while True:
                progress(1, 2)
        finally:
            ended.append(True)

    ended = []
    monkeypatch.setattr("holotable_tui.screens.replay.puzzles.puzzles_in", endless)
    async with running() as pilot:
        await pilot.press("p")
        await until(pilot, lambda: "50%" in shown(pilot.app))
        await pilot.press("escape")
        await until(pilot, lambda: ended)
        assert isinstance(pilot.app.screen, HomeScreen)
