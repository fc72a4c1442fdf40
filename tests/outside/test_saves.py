"""A save that something else reaches during play."""

import json
import resource
import shutil
import sys

import pytest

from tests.games import saved
from tests.tui.driving import stopped, under


def tiles(log):
    events = [json.loads(line)["event"] for line in log.read_text("utf-8").splitlines()]
    return [event["skill"] for event in events if event["type"] == "tile_taken"]


@pytest.mark.parametrize("then", ["a move", "quit", "killed"])
def test_a_sync_tool_that_replaces_the_log_costs_neither_line_of_play(start, ask, home, tmp_path, then):
    log = saved(stopped("path", under("TakeTile"), ("Ana", "Ben")))
    first = start("resume", "--speed", "instant", until="tile")
    copy = shutil.copytree(home, tmp_path / "copy") / "games" / log.name
    second = start("resume", copy, "--speed", "instant", until="tile")
    first.press("11\r", then="join a clan")
    second.press("44\r", then="join a clan")
    second.send("q")
    assert second.finish() == 0
    ours, theirs = tiles(log), tiles(copy)
    assert ours[-2:] != theirs[-2:]
    copy.replace(log)
    first.press({"a move": "\r", "quit": "q", "killed": ""}[then], then=f"{log.stem}-2")
    first.process.kill()
    assert [report["ok"] for report in ask("audit", home)] == [True, True]
    assert (tiles(log), tiles(log.with_stem(f"{log.stem}-2"))) == (theirs, ours)


def test_a_second_window_is_refused_with_no_folder_of_locks(start, home):
    start("play", "defi", "--album", "Player")
    shutil.rmtree(home / "locks")
    assert start("resume", until="another window").finish() == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_an_album_goes_on_after_its_game_had_to_move(start, ask, home, tmp_path):
    terminal = start(
        "play", "defi", "--album", "Player", "--speed", "instant", size=(200, 50), until="roll with"
    )
    [log] = (home / "games").iterdir()
    pid, unlimited = terminal.process.pid, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (log.stat().st_size, unlimited[1]))
    terminal.press("\r", then="Go on in another folder")
    resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)
    terminal.press("2", then="Where to?")
    terminal.press("stick\r", then="now continues in")
    assert start("resume", until="another window").finish() == 2
    terminal.press("e", then="Leave the table")
    terminal.press("3", then="game over")
    terminal.press("q", then=f"holotable import {tmp_path}")
    assert start("import", tmp_path / "stick" / log.name, until="up to date").finish() == 0
    start("play", "defi", "--album", "Player", until="for keeps")
    assert [save["finished"] for save in ask("list")] == [False, True]


@pytest.mark.parametrize("command", ["pack export path", "rules path", "show dark-side"])
@pytest.mark.parametrize("script", ['ulimit -f 4; PYTHONUNBUFFERED=1 "$@" > cut', '"$@" >&-'])
def test_output_that_is_cut_short_or_goes_nowhere_is_an_error(start, command, script):
    # The limit on size would also cut Python's compiled files short, and break every later run.
    terminal = start(
        *command.split(), through=("sh", "-c", script, "-"), until="Error:", PYTHONDONTWRITEBYTECODE="1"
    )
    assert terminal.finish() == 2
