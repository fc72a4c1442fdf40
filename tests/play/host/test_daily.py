import os
import shutil
import subprocess
import sys
from contextlib import closing
from datetime import date
from random import Random

import pytest
from msgspec.structs import replace

from holotable_core import BOTS
from holotable_core.daily_deal import CAREFUL, CARELESS, daily_seed, wins
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Daily
from holotable_play.host.daily import open_daily
from holotable_play.host.open_game import OpenGame
from holotable_play.host.play_on import play_on
from holotable_replays.playback.timeline import Timeline
from holotable_saves.errors import BusyError, FileError
from holotable_saves.files.locked_file import take_lock
from holotable_saves.library import saved_games
from holotable_saves.library.dailies import Dailies
from holotable_saves.library.importing import import_log
from holotable_saves.library.last_played import last_played
from holotable_saves.log.reader import read_log
from holotable_saves.log.records import seal
from tests.dailies import TODAY, ago, play_daily, play_on_the_day, set_today


def events_in(path):
    return [record.event for record in read_log(path).records[1:]]


def a_friends(tmp_path, monkeypatch, **how):
    with monkeypatch.context() as patch:
        patch.setenv("HOLOTABLE_HOME", str(tmp_path / "Ben"))
        return play_daily(name="Ben", **how)


def test_the_deal_is_the_same_in_every_process():
    """It changes with the pack, the padawan or the pick, and then friends need the same release."""
    code = "from holotable_core.daily_deal import daily_seed; print(daily_seed('2027-01-01'))"
    variables = os.environ | {"PYTHONHASHSEED": "7"}
    other = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True, check=True)
    assert other.stdout.decode().strip() == daily_seed("2027-01-01") == "6b5829fbad7291b8d5481aa4def90d4e"


def test_choices_matter_in_the_picked_deals():
    random, seeds = Random(0).random, {daily_seed(str(ago(days))) for days in range(4)}
    assert len(seeds) == 4
    assert all(wins(seed, CAREFUL, 50, random) - wins(seed, CARELESS, 50, random) >= 10 for seed in seeds)


def test_everyone_meets_the_same_deal_dice_and_bot_whatever_their_name(tmp_path, monkeypatch):
    mine = play_daily(name="Padawan")
    assert events_in(mine) == events_in(a_friends(tmp_path, monkeypatch))
    started = read_log(mine).started
    assert (started.hints, started.take_backs, started.daily) == (
        False,
        False,
        Daily(str(TODAY), "on_the_day"),
    )


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda save: None,
        saved_games.delete,
        lambda save: saved_games.rename(save.path, "Mine"),
        lambda save: save.path.rename(save.path.with_stem("mine")),
    ],
    ids=["quit", "deleted", "given a title", "file renamed"],
)
def test_the_first_attempt_is_only_ever_paused(meanwhile):
    begun = read_log(play_daily(records=30))
    meanwhile(saved_games.all_saves()[0])
    finished = read_log(play_daily())
    assert finished.lines[:30] == begun.lines
    assert (
        [save.path for save in saved_games.all_saves()] == [finished.path] == [Dailies().played(TODAY).path]
    )


def test_a_damaged_attempt_does_not_block_the_day():
    path = play_daily(records=30)
    path.write_bytes(path.read_bytes().replace(b'"seat":1', b'"seat":0', 1))
    assert play_daily() == Dailies().played(TODAY).path != path


def test_later_attempts_are_practice_even_with_the_first_in_the_bin():
    first = read_log(play_daily()).started
    saved_games.delete(saved_games.all_saves()[0])
    paused = play_daily(records=30, bot="padawan")
    assert not read_log(paused).is_sealed
    assert play_daily(bot="padawan") == paused
    practice = read_log(paused).started
    assert (practice.seed, practice.daily.attempt) == (first.seed, "practice")
    assert (Dailies().played(TODAY).game_id, Dailies().streak) == (first.id, 1)


def test_a_second_window_begins_no_second_attempt(home):
    held = take_lock(home / "locks" / "daily.lock", "")
    with held, pytest.raises(BusyError, match="Another window is opening"):
        open_daily(TODAY, "Ana")
    with closing(open_daily(TODAY, "Ana")), pytest.raises(BusyError, match="open in another window"):
        open_daily(TODAY, "Ana")
    assert len(saved_games.all_saves()) == 1


def test_of_two_machines_first_attempts_the_first_to_finish_stands(home, tmp_path, monkeypatch):
    play_daily(records=30)
    earlier, later = (a_friends(tmp_path / name, monkeypatch) for name in "ab")
    for path in earlier, later:
        shutil.copytree(path.parents[1], home, dirs_exist_ok=True)
    assert Dailies().played(TODAY).id == earlier.stem


def test_the_streak_lasts_through_today_and_a_late_game_does_not_mend_it(monkeypatch):
    play_on_the_day(monkeypatch, 4, 2, 1)
    assert Dailies().streak == 2
    play_daily()
    assert read_log(play_daily(ago(3))).started.daily.attempt == "late"
    assert Dailies().streak == 3
    set_today(monkeypatch, ago(-2))
    assert Dailies().streak == 0


def test_a_game_finished_after_midnight_counts_for_the_day_it_was_begun(monkeypatch):
    play_on_the_day(monkeypatch, 1, records=30)
    play_daily(ago(1))
    assert (Dailies().streak, Dailies().first(TODAY)) == (1, None)


def test_the_first_day_of_all_has_no_day_before_it():
    play_daily(date.min)
    assert Dailies().streak_to(date.min) == 0


def test_the_logs_alone_keep_the_streak_on_another_machine(home, tmp_path, monkeypatch):
    play_on_the_day(monkeypatch, 1, 0)
    shutil.copytree(home / "games", tmp_path / "new/games")
    monkeypatch.setenv("HOLOTABLE_HOME", str(tmp_path / "new"))
    for path in (paths := saved_games.log_files("games")):
        os.utime(path, (5, 5))
    assert Dailies().streak == 2
    assert 5 not in last_played(paths)


@pytest.mark.parametrize("records", [30, 1_000])
def test_a_friends_game_neither_counts_nor_spoils(tmp_path, monkeypatch, records):
    sent = a_friends(tmp_path, monkeypatch, records=records)
    imported = import_log(read_log(sent)).path
    assert (Dailies().first(TODAY), Dailies().streak) == (None, 0)
    for _ in "before", "during":
        for path, look in (sent, Timeline.open), (imported, Timeline.open), (imported, OpenGame.resume):
            with pytest.raises(FileError, match=r"would spoil.*holotable daily --date 2026-05-28"):
                look(path)
        play_daily(records=30)
    play_daily()
    assert Timeline.open(imported).names[0] == "Ben"


def test_an_attempt_that_had_to_move_to_another_folder_goes_on(home, tmp_path):
    with closing(open_daily(TODAY, "Ana")) as game:
        game.continue_in(tmp_path)
    with closing(OpenGame.resume(game.path)) as resumed:
        shutil.rmtree(home)
        while not (table := resumed.table).is_over:
            resumed.play(table.due() or BOTS["padawan"](table.turn()))
        assert Timeline(resumed.finished_log()).finished


def test_playing_on_waits_for_the_end_and_is_an_ordinary_game():
    with pytest.raises(SetupError, match="keeps its secrets until it is over"):
        play_on(Timeline.open(play_daily(records=30)), 20, [0], fresh_dice=False)
    with closing(play_on(Timeline.open(play_daily()), 20, [0], fresh_dice=False)) as game:
        assert game.table.started.daily is None


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"take_backs": True}, "no hints or take-backs"),
        ({"hints": True}, "no hints or take-backs"),
        ({"format": 2}, "need format 3"),
        ({"daily": Daily("2026-02-30", "late")}, "doesn't exist"),
        ({"daily": Daily("today", "late")}, "first record is unusable"),
    ],
)
def test_a_false_mark_is_refused(changes, problem):
    path = play_daily(records=1)
    path.write_bytes(seal([("table", replace(read_log(path).started, **changes))])[0])
    with pytest.raises(FileError, match=problem):
        read_log(path)
    assert Dailies().first(TODAY) is None
