import errno

import pytest

from holotable_saves.library.saved_games import all_saves
from holotable_saves.log.reader import read_log
from tests.dailies import TODAY, ago, play_daily, play_on_the_day
from tests.games import refusing

ENTER = "\n" * 60
UNPLAYED = {"seed": None, "played": False, "won": None, "cost": None, "line": None}


def test_json_starts_no_game_and_tells_nothing_until_the_first_attempt_is_over(run, home, monkeypatch):
    assert run("daily", "--json").json == {"date": "2026-05-28", "streak": 0} | UNPLAYED
    assert not home.exists()
    play_on_the_day(monkeypatch, 1)
    play_daily(records=30)
    assert run("daily", "--json").json == {"date": "2026-05-28", "streak": 1} | UNPLAYED


def test_the_score_is_the_reviews_and_practice_changes_nothing(run, home):
    run("daily", "--plain", typed="\nq\n")
    played = run("resume", "--plain", typed=ENTER)
    (save,) = all_saves()
    cost, won = run("review", save.id, "--json").json["players"][0]["loss"], save.winner == 0
    line = f"Holotable daily 2026-05-28: {'won' if won else 'lost'}, mistakes cost {cost:.0%}, 1 day in a row"
    seed = read_log(save.path).started.seed
    result = {
        "date": str(TODAY),
        "seed": seed,
        "played": True,
        "won": won,
        "cost": cost,
        "streak": 1,
        "line": line,
    }
    assert line in played.out.splitlines()
    assert run("daily", "--json").json == result
    practice = run("daily", "--plain", typed="b\n").out
    assert (practice.count("Holotable daily"), practice.count("This is practice")) == (1, 2)
    assert run("daily", "--json").json == result
    assert [each["title"] for each in run("list", "--json").json] == [
        "Daily practice 2026-05-28",
        "Daily challenge 2026-05-28",
    ]


def test_json_works_in_a_read_only_home(run, monkeypatch):
    play_daily()
    with monkeypatch.context() as patch:  # Permissions wouldn't stop the superuser.
        for call in "open", "mkdir", "chmod", "utime", "replace":
            patch.setattr(f"os.{call}", refusing(errno.EROFS))
        assert run("daily", "--json").json["played"]


def test_a_past_day_says_that_it_was_played_late(run):
    played = run("daily", "--date", ago(1), "--plain", typed=ENTER).out
    result = run("daily", "--date", ago(1), "--json").json
    assert "A past day doesn't count for the streak." in played
    assert (result["played"], result["streak"], result["line"].endswith("played late")) == (True, 0, True)


def test_a_game_left_overnight_is_pointed_out(run, monkeypatch):
    play_on_the_day(monkeypatch, 1, records=30)
    assert "Finish it with: holotable daily --date 2026-05-27" in run("daily", "--plain", typed="q\n").out


@pytest.mark.parametrize("how", ["--json", "--plain"])
@pytest.mark.parametrize("day", ["2026-05-29", "2026-02-30", "20260528", "2026-W01-1", "0000-01-01", ""])
def test_future_days_and_bad_dates_are_refused(run, day, how):
    refused = run("daily", "--date", day, how)
    assert (refused.status, refused.out, all_saves()) == (2, "", [])
    assert ("is still to come" if day == "2026-05-29" else "isn't a date") in refused.err


def test_nobody_helps_with_the_first_attempt(run):
    out = run("daily", "--plain", typed="\n?\nh\nu\nb\nq\n").out
    assert "No bot can play your daily challenge" in out
    assert not any(word in out for word in ("Suggested", "master", "hand your seat"))
    assert read_log(all_saves()[0].path).valid_table().people == (0,)


@pytest.mark.parametrize(
    "call",
    [
        "replay --reveal",
        "show --reveal",
        "review",
        "review --reveal",
        "audit --reveal",
        "export --format jsonl -o -",
        "export --format csv -o - --reveal",
    ],
)
def test_no_command_reveals_an_unfinished_attempt(run, opened, call):
    command, *flags = call.split()
    refused = run(command, play_daily(records=30).stem, *flags, terminal=True)
    assert (refused.status, opened) == (2, [])
    assert "keeps its secrets until it is over" in " ".join(refused.shown.split())


def test_no_command_prints_the_seed_of_an_unfinished_attempt(run):
    path = play_daily(records=30)
    calls = [f"{call} {path.stem}" for call in ("show", "audit --json", "resume --plain")]
    calls += [f"export {path.stem} -o - --format {format}" for format in ("csv", "md", "html")]
    for call in *calls, "list --json", "stats --json", "daily --plain":
        result = run(*call.split())
        assert (result.status, read_log(path).started.seed in result.shown) == (0, False), call


def test_the_screens_open_the_table_and_once_it_is_played_the_calendar(run, opened):
    assert (run("daily").status, all_saves()) == (2, [])
    run("daily", terminal=True)
    play_daily()
    run("daily", terminal=True)
    assert (opened[0][0].table.started.daily.date, opened[1][0], len(all_saves())) == (str(TODAY), TODAY, 1)


def test_in_a_terminal_practice_begins_only_if_it_is_wanted(run, home):
    run("daily", "--plain", typed="\n" * 60)
    result = run("daily", "--plain", terminal=True, typed="\n")
    assert (result.status, "Holotable daily" in result.out, "as practice?" in result.err) == (0, True, True)
    assert len([*home.glob("games/*.jsonl")]) == 1
