"""Secrets are kept from the machine's other users, from a host, and from whoever is next at a file."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from holotable_core import HolotableError, IllegalMoveError
from holotable_core.defi.events import FighterDealt
from holotable_core.engine.events import Abandoned
from holotable_play.host.open_game import OpenGame
from holotable_play.host.play_on import play_on
from holotable_replays.playback.timeline import Timeline
from tests.games import file_with, played, records_of, saved, tampered, written
from tests.remote import SharedGame

KEPT = Path(__file__).parents[2] / "kept"
ENTERS = "\n" * 300


# Other users


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(folder):
    return {path.name for path in [folder, *folder.rglob("*")] if path.lstat().st_mode & 0o077}


def test_all_that_is_kept_in_a_new_home_is_private_and_an_export_is_not(run, home, tmp_path):
    run("play", "defi", "--album=Ana", "--rival=Turbo", "--plain", typed="auto\n" + ENTERS)
    run("export", "Ana", "--format=md", "-o", "out/story.md")
    assert {"games", "albums", "played", "settings.toml"} <= {path.name for path in home.iterdir()}
    assert (open_to_others(home), open_to_others(tmp_path / "out")) == (set(), {"out", "story.md"})


@pytest.mark.parametrize("kept", ["1.0/home", "2.0/home", "2.0/machines/host", "2.0/machines/guest"])
def test_an_existing_home_is_closed_by_any_command(run, home, kept):
    shutil.copytree(KEPT / kept, home, ignore=shutil.ignore_patterns("expected.json"))
    shutil.copy(KEPT / "2.0" / "settings.toml", home)
    for path in home, *home.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    assert (run("list").status, open_to_others(home)) == (0, set())


def test_what_is_not_ours_in_a_chosen_home_is_left_as_it_is(run, home):
    for name in "notes.txt", "bin/backup.sh", "bin/old.jsonl", "games/game.jsonl":
        file_with(home / name, "")
    run("list")
    assert open_to_others(home) == {home.name, "notes.txt", "bin", "backup.sh"}


def test_a_shared_file_that_is_written_again_stays_shared(tmp_path):
    (path := written(tmp_path / "shared.jsonl", played(), 30)).chmod(0o644)
    game = OpenGame.resume(path)
    path.unlink()
    game.close()
    assert stat.S_IMODE(path.stat().st_mode) == 0o644


def test_join_asks_for_the_invitation_so_that_it_is_in_no_list_of_processes(run):
    result = run("join", "--plain", typed="holotable://127.0.0.1:1/short\n")
    assert (result.status, "Paste the invitation" in result.err, "cut short" in result.err) == (2, True, True)


# A host


def hosted(players=("Ana", "guest:Ben")):
    return SharedGame(players=players, seed="5eed" * 8).play(until=lambda table: table.state.battle)


@pytest.fixture(params=["format 3", "format 2"])
def unfinished(request, tmp_path):
    if request.param == "format 3":
        return saved(hosted())
    return Path(shutil.copy(next(KEPT.glob("2.0/machines/host/games/*")), tmp_path))


REVEALING = [
    "show --reveal",
    "audit --reveal",
    "review --reveal",
    "export --format=jsonl -o -",
    "export --format=csv -o - --reveal",
    "export --format=html -o - --reveal",
]


def test_no_command_reveals_a_hosted_game_until_it_is_abandoned(run, unfinished):
    seed = records_of(unfinished.read_bytes())[0]["event"]["seed"]
    for call in *REVEALING, "replay --reveal", "replay --seat Ana", "review":
        result = run(*call.split(), unfinished)
        assert (result.status, result.out, "holotable abandon" in result.err) == (2, "", True), call
    assert run("abandon", unfinished).status == 0
    last = records_of(unfinished.read_bytes())[-1]
    assert (last["by"], last["event"]) == ("table", {"type": "abandoned"})
    assert [run(*call.split(), unfinished).status for call in REVEALING] == [0] * len(REVEALING)
    story = run("show", unfinished).out
    assert (seed in story, "The game was abandoned" in story) == (True, True)
    assert [run(call, unfinished).status for call in ("abandon", "resume")] == [2, 2]


def test_importing_a_hosted_game_into_another_home_does_not_open_it(run, tmp_path, monkeypatch):
    path = saved(hosted())
    monkeypatch.setenv("HOLOTABLE_HOME", str(tmp_path / "other"))
    assert run("import", path).status == 0
    assert [run(*call.split(), path.stem).status for call in ("abandon", "show --reveal")] == [2, 2]


def test_a_damaged_hosted_game_can_be_abandoned_and_all_of_it_is_kept(run):
    line = tampered(path := saved(SharedGame().play(until=lambda table: table.state.size)))
    damaged = path.read_bytes()
    assert run("abandon", path).status == 0
    [report] = run("audit", path, "--json").json
    assert (report["ok"], report["abandoned"], report["records"]) == (True, True, line)
    assert path.with_suffix(".original").read_bytes() == damaged


def test_a_host_with_no_seat_is_not_shown_the_hand_of_its_one_guest(run):
    table = hosted(("guest:Ben", "bot:random"))
    cards = {event.card for _, event in table.history if isinstance(event, FighterDealt)}
    shown = run("show", path := saved(table)).out + run("export", path, "--format=csv", "-o", "-").out
    assert (len(cards) > 8, [card for card in cards if card in shown]) == (True, [])


def test_only_a_hosted_game_can_be_abandoned_and_nothing_follows(run):
    assert "Only a game across machines" in run("abandon", saved(played(), 30)).err
    table = hosted()
    due = table.copy()
    table.play(Abandoned())
    assert (table.is_over, table.winner, table.copy().is_abandoned, due.is_over) == (True, None, True, False)
    with pytest.raises(IllegalMoveError, match="has been abandoned"):
        table.play(Abandoned())


def test_a_hosted_game_can_be_played_on_only_once_it_is_abandoned(run):
    path = saved(hosted())
    assert records_of(path.read_bytes())[0]["event"]["hosted"] is True
    with pytest.raises(HolotableError, match="holotable abandon"):
        play_on(Timeline.open(path), 5, [0], fresh_dice=True)
    run("abandon", path)
    assert [(each["finished"], each["abandoned"]) for each in run("list", "--json").json] == [(False, True)]
    copy = play_on(timeline := Timeline.open(path), timeline.end, [0], fresh_dice=True)
    copy.close()
    assert (copy.table.is_over, copy.table.started.is_hosted) == (False, False)


# Taking turns on one file


@pytest.fixture
def shared(tmp_path):
    return written(tmp_path / "shared.jsonl", played(players=("Ana", "Ben")), 1)


def test_resume_gives_a_person_their_own_command_and_remembers_their_seat(run, shared):
    first = run("resume", shared, "--seat", "Ana", "--plain", typed=ENTERS).out
    assert ("Ben must choose now" in first, "--seat=Ana" in first, "--seat=Ben" in first) == (
        True,
        True,
        False,
    )
    before = shared.read_bytes()
    again = run("resume", shared, "--plain", typed=ENTERS).out
    assert ("Ben must choose now" in again, "Ben, " in again, shared.read_bytes()) == (True, False, before)


def test_where_two_people_share_a_home_resume_asks_which_of_them_is_there(run, shared):
    for name in "Ana", "Ben":
        run("resume", shared, "--seat", name, "--plain", typed=ENTERS)
    result = run("resume", shared, "--plain")
    assert (result.status, result.out, "--seat: Ana or Ben" in result.err) == (2, "", True)
