import json

import pytest

from holotable_core.engine.events import Player
from holotable_replays import workers
from holotable_replays.auditing import folders
from tests.games import (
    begin,
    contents,
    file_with,
    played,
    records_of,
    rehashed,
    saved,
    tampered,
    type_throws,
    whole_log,
    written,
)


@pytest.fixture
def files(tmp_path, game):
    table = played(game)
    for name in ("good", "altered", "torn"):
        written(tmp_path / f"{name}.jsonl", table)
    (tmp_path / "torn.jsonl").write_bytes((tmp_path / "torn.jsonl").read_bytes()[:-9])
    (tmp_path / "junk.jsonl").write_bytes(b"\x89PNG\0\0")
    (tmp_path / "empty").mkdir()
    return tampered(tmp_path / "altered.jsonl")


def test_one_game_gets_its_verdict_facts_and_dice(run, game):
    path = saved(played(game))
    fingerprint = json.loads(path.read_bytes().splitlines()[-1])["hash"]
    result = run("audit", path.stem)
    assert (result.status, result.err) == (0, "")
    for words in ("every move was legal", "built-in", "chosen", "Take-backs", fingerprint, "against a fair"):
        assert words in result.out
    assert "━" in run("audit", path, terminal=True).out


@pytest.mark.parametrize(
    ("names", "status"),
    [
        ("good.jsonl torn.jsonl", 0),
        ("altered.jsonl", 1),
        ("junk.jsonl", 2),
        ("missing.jsonl", 2),
        ("empty", 2),
        ("junk.jsonl good.jsonl", 2),
        ("missing.jsonl junk.jsonl altered.jsonl good.jsonl", 1),
    ],
)
def test_exit_statuses(run, files, names, status):
    text, data = run("audit", *names.split()), run("audit", *names.split(), "--json")
    assert text.status == data.status == status
    assert [each["path"] for each in data.json] == names.split()
    for name in ("junk.jsonl", "missing.jsonl", "empty"):
        assert (name in text.err) == (name in names)


def test_a_folder_reports_every_file_and_one_bad_file_stops_no_other(run, files):
    reports = {each["path"]: each for each in run("audit", ".", "--json").json}
    assert {name: (each["ok"], each["finished"], each.get("line")) for name, each in reports.items()} == {
        "altered.jsonl": (False, False, files),
        "good.jsonl": (True, True, None),
        "junk.jsonl": (False, False, 1),
        "torn.jsonl": (True, False, None),
    }
    assert reports["torn.jsonl"]["records"] == reports["good.jsonl"]["records"] - 1
    text = run("audit", ".").out
    for words in (
        f"Line {files} is not valid",
        reports["altered.jsonl"]["problem"],
        "2 of 4 logs passed",
        "cut short,",
    ):
        assert words in text


def test_an_audit_of_many_says_where_players_brought_their_own_cards(run, tmp_path):
    written(tmp_path / "dealt.jsonl", played())
    written(tmp_path / "brought.jsonl", played(players=(Player("Ana", collection=("Yoda",) * 8), "Ben")))
    assert "brought by Ana, in place of a deal (in brought.jsonl)" in run("audit", ".").out


def test_the_progress_bar_is_on_a_terminal_alone(run, tmp_path):
    written(tmp_path / "game.jsonl", played())
    assert "1/1" in run("audit", ".", terminal=True).shown
    assert run("audit", ".").err == ""


def test_an_unfinished_game_keeps_its_seed(run, game):
    path = saved(played(game, seed="tatooine-7"), 30)
    assert "tatooine-7" not in run("audit", path).out + run("audit", path, "--json").out


def test_a_hand_is_named_at_a_fault_of_an_unfinished_game_only_with_reveal(run, tmp_path):
    records = records_of(whole_log())[:-1]
    event = next(record["event"] for record in records if record["event"]["type"] == "enlisted")
    card, event["card"] = event["card"], "Spock"
    path = file_with(tmp_path / "game.jsonl", rehashed(records))
    for call in ["audit"], ["audit", "--json"], ["import"], ["resume"]:
        result = run(*call, path)
        assert (result.status, card in result.shown, "--reveal" in result.shown) == (1, False, True)
    assert card in run("audit", path, "--reveal").out


def test_the_commands_say_that_typed_throws_were_not_checked(run, game):
    open_game = type_throws(begin(game, dice="real"))
    open_game.close()
    real, seeded = open_game.path, saved(played(game))
    reports = run("audit", real, seeded, "--json").json
    assert [(each["dice"], each["typed_throws"] > 0) for each in reports] == [("real", True), ("seed", False)]
    for call in ("audit", real), ("audit", real, seeded), ("show", real), ("stats",), ("import", real):
        result = run(*call)
        assert result.status == 0
        assert "can't be checked" in result.out
        assert "rolls and draws came from the seed" not in result.out
    assert run("stats", "--json").json["dice"]["everyone"][0]["typed"] == reports[0]["typed_throws"]


@pytest.mark.parametrize("command", ["audit", "stats"])
def test_many_logs_are_shared_among_the_cores_and_nothing_changes(run, tmp_path, monkeypatch, files, command):
    started, start = [], workers._start
    monkeypatch.setattr(workers, "_start", lambda *call: started.append(call) or start(*call))
    monkeypatch.setattr(workers, "cores", lambda: 2)
    call, before = ("--lang", "fr", command, "."), contents(tmp_path)
    alone = run(*call, terminal=True)
    assert not started
    monkeypatch.setattr(folders, "_LOGS_A_JOB", 2)
    shared = run(*call, terminal=True)
    assert (shared.status, shared.out, len(started)) == (alone.status, alone.out, 1)
    assert "4/4" in shared.shown
    assert contents(tmp_path) == before
