"""Pacing, hints, the tutor and puzzles, on the command line and in plain mode."""

import re

import pytest

from holotable_core import BOTS, new_table
from holotable_core.path.events import SKILLS, TileTaken
from holotable_replays.analysis import puzzles
from holotable_saves.library.saved_games import all_saves
from holotable_saves.preferences.settings import change_settings, load_settings
from tests.games import records_of, saved, written
from tests.lessons import CHEAP, GIFT, after_the_gift, before_the_gift
from tests.tui.driving import events_in, stopped, under

ENTERS = "\n" * 500


@pytest.fixture(autouse=True)
def _quick_puzzles(monkeypatch):
    monkeypatch.setattr(puzzles, "STEPS", 8_000)


def number_of(card, out):
    return re.search(rf"^(\d)\. {card}[: ]", out, re.MULTILINE)[1]


@pytest.mark.parametrize("automatic", [False, True])
def test_the_log_is_the_padawans_game_however_little_is_asked(run, game, automatic):
    change_settings(auto_throw=automatic)
    table = new_table(game, ["Ana", "bot:padawan"], seed="endor")
    path = saved(table)
    out = run("resume", "--plain", typed=ENTERS).out
    table.run([BOTS["padawan"]] * 2)
    assert events_in(path) == [event for _, event in table.history[1:]]
    assert bool(re.search("Ana, (spin|roll)", out)) != automatic


def test_auto_throws_at_once_and_is_remembered(run):
    path = saved(table := stopped("path", under("Spin")))
    run("resume", "--plain", typed="auto\n")
    assert events_in(path)[len(table.history) - 1] == table.due()
    assert load_settings()[0].auto_throw


def test_several_tiles_are_one_question(run):
    path = saved(table := stopped("path", under("TakeTile")))
    count = table.state.rule.count
    out = run("resume", "--plain", typed="2 " * (count - 1) + "4\n").out
    tiles = [TileTaken(0, SKILLS[1])] * (count - 1) + [TileTaken(0, SKILLS[3])]
    assert events_in(path)[len(table.history) - 1 :][:count] == tiles
    assert out.count(f"take {count} tiles") == 1


@pytest.mark.parametrize(
    ("flags", "hints"),
    [("", True), ("--no-hints", False), ("--album Ana", False), ("--album Ana --hints", True)],
)
def test_record_0_and_the_audit_say_whether_there_were_hints(run, flags, hints):
    call = ["play", "defi", "--plain", "--players", "Ana,bot:random", *flags.split()]
    out = run(*call, typed="\n" * 4 + "h\n" + ENTERS).out
    [save] = all_saves()
    header = records_of(save.path.read_bytes())[0]["event"]
    assert header.get("hints", True) == hints
    assert run("audit", save.path, "--json").json[0]["hints"] == hints
    assert ("Suggested" in out) == hints


def test_without_hints_an_empty_line_takes_the_defaults(run, game):
    table = new_table(game, ["Ana", "bot:padawan"], seed="endor")
    run(
        "play", game, "--plain", "--players", "Ana,bot:padawan", "--seed", "endor", "--no-hints", typed=ENTERS
    )
    table.run([lambda turn: table.game.default_choice(table.state, turn.choice), BOTS["padawan"]])
    assert events_in(all_saves()[0].path) == [event for _, event in table.history[1:]]


@pytest.mark.parametrize(("second", "played"), [("", GIFT), ("0", CHEAP)])
def test_the_tutor_says_why_and_the_move_is_kept_or_changed(run, second, played):
    change_settings(tutor=True)
    path = saved(table := before_the_gift())
    question = run("resume", "--plain").out
    warned = run("resume", "--plain", typed=number_of("8", question)).out
    assert "gift of its 8 BN points" in warned
    assert len(events_in(path)) == len(table.history) - 1
    run("resume", "--plain", typed=f"{number_of('8', question)}\n{second and number_of(second, question)}\n")
    assert events_in(path)[len(table.history) - 1] == played


def test_the_tutor_is_off_by_default(run):
    path = saved(table := before_the_gift())
    assert "tutor" not in run("resume", "--plain", typed=number_of("8", run("resume", "--plain").out)).out
    assert events_in(path)[len(table.history) - 1] == GIFT


def test_the_review_gives_the_reason_and_the_better_event(run):
    table, n = after_the_gift()
    path = saved(table)
    assert "gift of its 8 BN points" in run("review", path).out
    [mistake] = [each for each in run("review", path, "--json").json["mistakes"] if each["n"] == n]
    assert mistake["best"] == {"type": "card_played", "seat": 0, "card": "0"}


def test_puzzles_are_listed_with_events_as_a_log_writes_them(run, tmp_path):
    table, n = after_the_gift()
    records = records_of(written(tmp_path / "club" / "friday.jsonl", table).read_bytes())
    [puzzle] = run("puzzles", "club", "--json").json
    assert 0.05 <= puzzle.pop("loss") <= 1
    played = records[n]["event"]
    assert puzzle == {"game": "friday", "n": n, "seat": 0, "played": played, "best": played | {"card": "0"}}
    assert run("--lang", "fr", "puzzles", "club", "--json").out == run("puzzles", "club", "--json").out


def test_without_games_the_examples_give_puzzles_but_an_empty_folder_gives_none(run, tmp_path, monkeypatch):
    lessons = [each for each in puzzles.example_games() if each.name == "hard-lessons"]
    monkeypatch.setattr(puzzles, "example_games", lambda: lessons)
    assert "hard-lessons" in {puzzle["game"] for puzzle in run("puzzles", "--json").json}
    (tmp_path / "club").mkdir()
    result = run("puzzles", "club", "--json")
    assert (result.status, result.json) == (0, [])
    assert "no finished game" in result.err


def test_the_screen_of_puzzles_needs_a_terminal(run):
    result = run("puzzles")
    assert result.status == 2
    assert "--json" in result.err
