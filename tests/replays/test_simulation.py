import tracemalloc

import pytest

from holotable_core import BOTS, HolotableError, SetupError, play_match
from holotable_core.games import GAMES
from holotable_replays import audit
from holotable_replays.simulation.matches import simulate
from holotable_saves import read_log, read_pack
from holotable_saves.packs.pack_files import export_pack
from tests.games import file_with

pytestmark = pytest.mark.usefixtures("several_cores")

BOTS_LIST = "bot:random, bot:padawan"


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


@pytest.mark.parametrize("game", ["defi", "path"])
def test_the_logs_are_the_same_whatever_the_jobs_and_hold_what_the_tally_says(game, tmp_path):
    tally = simulate(game, BOTS_LIST, 5, seed="hoth", out=tmp_path / "one")
    assert simulate(game, BOTS_LIST, 5, seed="hoth", out=tmp_path / "two", jobs=2) == tally
    assert tally == play_match(game, [BOTS["random"], BOTS["padawan"]], 5, seed="hoth")
    assert contents(tmp_path / "one") == contents(tmp_path / "two")

    paths = sorted((tmp_path / "one").iterdir())
    reports, starts = [audit(path) for path in paths], [read_log(path).started for path in paths]
    assert all(report.ok and report.finished for report in reports)
    assert sum(report.records for report in reports) == tally.events
    assert [report.players[report.winner] for report in reports].count("Random") == tally.wins[0]
    assert [(each.seed, each.id, each.date) for each in starts] == [
        (f"hoth:{i}", None, None) for i in range(5)
    ]
    assert [each.names[0] for each in starts[:3]] == ["Random", "Padawan", "Random"]


@pytest.mark.parametrize("game", GAMES)
def test_a_pack_of_ones_own_reaches_a_spawned_worker_unchanged(game, tmp_path, monkeypatch):
    monkeypatch.setattr("threading.active_count", lambda: 2)
    pack = read_pack(file_with(tmp_path / "mine.toml", export_pack(GAMES[game])))
    for jobs in 1, 2:
        simulate(game, BOTS_LIST, 2, pack=pack, out=tmp_path / str(jobs), jobs=jobs)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_a_folder_takes_the_same_match_again_and_other_matches_beside_it(tmp_path):
    simulate("defi", BOTS_LIST, 2, out=tmp_path)
    first = contents(tmp_path)
    simulate("defi", BOTS_LIST, 3, out=tmp_path)
    simulate("defi", BOTS_LIST, 2, options={"cards": 5}, out=tmp_path)
    assert len(contents(tmp_path)) == 5
    assert contents(tmp_path).items() >= first.items()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_different_file_is_never_replaced(tmp_path, jobs):
    simulate("defi", BOTS_LIST, 2, out=tmp_path)
    max(tmp_path.iterdir()).write_text("my notes")
    with pytest.raises(HolotableError, match="already exists, with other contents"):
        simulate("defi", BOTS_LIST, 2, out=tmp_path, jobs=jobs)
    assert max(tmp_path.iterdir()).read_text() == "my notes"


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(HolotableError, match="Can't write to"):
        simulate("defi", BOTS_LIST, 1, out=tmp_path / "file")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"players": "Ana,bot:random"}, 'Only bots play in a simulation, not "Ana"'),
        ({"games": 0}, "at least one"),
        ({"jobs": 0}, "at least one"),
        ({"options": {"cards": 3}, "jobs": 2}, "from 4 to 10"),
    ],
)
def test_a_wrong_call_writes_nothing(call, message, tmp_path):
    with pytest.raises(SetupError, match=message):
        simulate(**{"game": "defi", "players": BOTS_LIST, "games": 2, "out": tmp_path / "logs"} | call)
    assert not (tmp_path / "logs").exists()


def test_progress_reaches_the_total():
    reports = []
    simulate("defi", BOTS_LIST, 7, progress=lambda *report: reports.append(report))
    assert reports[-1] == (7, 7)


def test_an_endless_match_starts_and_can_be_cancelled():
    def cancel(done, total):
        if done:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        simulate("defi", BOTS_LIST, 10**30, progress=cancel)


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        try:
            simulate("defi", BOTS_LIST, games)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    simulate("defi", BOTS_LIST, 100)  # Fills Python's lists of spare objects.
    assert peak(100) < peak(10) + 100_000  # One game's table is over 4,000 bytes.
