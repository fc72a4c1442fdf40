import json

import pytest

from holotable_core import Tally

BOTS = "bot:padawan,bot:random,bot:random"


def logs(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def test_the_figures_are_those_of_the_logs(run, tmp_path, home, game):
    tally = run("sim", game, "--players", BOTS, "--games", 5, "--seed", "s", "--out", "logs", "--json").json
    games = [
        [json.loads(line)["event"] for line in log.splitlines()] for log in logs(tmp_path / "logs").values()
    ]
    winners = [events[0]["players"][events[-1]["winner"]]["name"] for events in games]
    assert [events[0]["seed"] for events in games] == [f"s:{number}" for number in range(5)]
    assert (tally["games"], tally["events"]) == (5, sum(map(len, games)))
    assert tally["wins"] == [winners.count(name) for name in ("Padawan", "Random", "Random 2")]
    assert not home.exists()


def test_the_same_call_writes_the_same_bytes_in_any_process_with_any_jobs(run, process, tmp_path, game):
    call = ("sim", game, "--players", BOTS, "--games", 4, "--json", "--out")
    one = run(*call, "one")
    two = process(*call, "two", "--jobs", 2, PYTHONHASHSEED="2")
    assert one == two
    assert logs(tmp_path / "one") == logs(tmp_path / "two")
    assert [(each["ok"], each["finished"]) for each in run("audit", "two", "--json").json] == [
        (True, True)
    ] * 4


def test_each_share_has_its_interval_and_only_a_terminal_has_a_progress_bar(run):
    call = ("sim", "defi", "--players", BOTS, "--games", 20, "--option", "cards=6")
    tally = run(*call, "--json").json
    low, high = Tally(20, 0, tally["wins"]).interval(0)
    assert tally["intervals"][0] == [low, high]
    piped = run(*call)
    assert f"{low:.1%} to {high:.1%}" in piped.out
    assert piped.err == ""
    assert "20/20" in run(*call, terminal=True).shown


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players Ana,bot:random --games 1", "Only bots"),
        ("--players bot:random --games 1", "2 to 6"),
        (f"--players {BOTS}", "--games"),
        (f"--players {BOTS} --games 0", "at least one"),
        (f"--players {BOTS} --games many", "many"),
        (f"--players {BOTS} --games 1 --jobs 0", "at least one"),
        (f"--players {BOTS} --games 1 --option luck=1", "battles"),
    ],
)
def test_a_wrong_call_writes_nothing(run, tmp_path, flags, cause):
    result = run("sim", "defi", *flags.split(), "--out", "logs", "--json")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert not (tmp_path / "logs").exists()
