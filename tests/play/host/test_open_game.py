"""A game being played loses nothing, whatever happens to its process, its disk or its file."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from holotable_core import IllegalMoveError, SetupError
from holotable_core.engine.events import Rolled
from holotable_core.games import GAMES
from holotable_play.host.open_game import OpenGame
from holotable_saves import read_log
from holotable_saves.errors import BusyError, DamagedError, SaveError
from holotable_saves.files.disk import write_whole
from holotable_saves.files.locked_file import LockedFile
from holotable_saves.library import log_writer, saved_games
from holotable_saves.library.importing import import_log
from holotable_saves.log.reader import parse_log
from tests.games import begin, file_with, next_event, play, refusing, saved_game, whole_log


def events(path):
    log = read_log(path)
    assert log.fold()[1] is None
    assert not log.torn
    return [record.event for record in log.records[1:]]


def unbroken(game="defi"):
    return [record.event for record in parse_log(whole_log(game), Path()).records[1:]]


@pytest.mark.parametrize("game", GAMES)
def test_stopping_after_every_record_gives_the_unbroken_game(game, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    path = saved_game(0, game=game)
    for _ in unbroken(game):
        play(OpenGame.resume(path), 1).close()
    assert events(path) == unbroken(game)


def test_a_move_is_synced_before_the_table_knows_of_it(monkeypatch):
    open_game, synced = begin(), []
    monkeypatch.setattr(
        os, "fsync", lambda _: synced.append((len(events(open_game.path)), len(open_game.table.history)))
    )
    play(open_game, 1)
    assert synced == [(1, 1)]


def test_a_refused_move_leaves_no_trace_even_in_a_run_of_moves():
    open_game = play(begin(), 5)
    before = open_game.path.read_bytes()
    for attempt in [Rolled(0, 6)], [next_event(open_game.table), Rolled(0, 6)]:
        with pytest.raises(IllegalMoveError):
            open_game.play(*attempt)
    assert open_game.path.read_bytes() == before
    assert events(play(open_game).path) == unbroken()


def test_a_last_line_cut_at_any_byte_costs_only_that_line(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    pack = GAMES["defi"].pack
    pack = replace(pack, fighters=tuple(replace(each, name=f"{each.name} é李") for each in pack.fighters))
    whole = saved_game(2, pack=pack).read_bytes()
    start = whole.rindex(b"\n", 0, -1) + 1
    for cut in range(start + 1, len(whole) - 1):
        path = file_with(tmp_path / f"{cut}.jsonl", whole[:cut])
        open_game = OpenGame.resume(path)
        assert "cut short" in open_game.take_notices()
        assert path.with_suffix(".torn").read_bytes() == whole[start:cut]
        play(open_game, 1).close()
        assert path.read_bytes() == whole


@pytest.mark.parametrize("scrap", [b"\0" * 4096, b'{"by":"cha' + b"\0" * 100])
def test_a_tail_of_zero_bytes_is_set_aside_and_replaces_no_earlier_scrap(scrap):
    path = saved_game(10)
    for _ in range(2):
        file_with(path, path.read_bytes() + scrap)
        play(OpenGame.resume(path), 3).close()
    assert events(path) == unbroken()[:16]
    assert [each.read_bytes() for each in path.parent.glob("*.torn")] == [scrap, scrap]


@pytest.mark.parametrize("line", [8, 21])
def test_damage_in_a_whole_line_is_named_and_never_repaired(line):
    path = saved_game(20)
    lines = path.read_bytes().splitlines(keepends=True)
    lines[line - 1] = lines[line - 1][:30] + b"\n"
    file_with(path, b"".join(lines))
    for _ in range(2):  # The first refusal must leave no lock.
        with pytest.raises(DamagedError, match=f"Line {line} is not valid"):
            OpenGame.resume(path)
    assert path.read_bytes() == b"".join(lines)


@pytest.mark.parametrize(
    ("owner", "call", "code"),
    [(os, "fsync", errno.ENOSPC), (Path, "open", errno.EROFS), (os, "stat", errno.EACCES)],
)
def test_a_move_that_cannot_be_saved_is_not_made_and_can_be_tried_again(monkeypatch, owner, call, code):
    open_game = play(begin(), 5)
    before = open_game.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(owner, call, refusing(code))
        with pytest.raises(SaveError, match=os.strerror(code).lower()):
            play(open_game, 1)
    assert (open_game.path.read_bytes(), len(open_game.table.history)) == (before, 6)
    assert events(play(open_game).path) == unbroken()


def test_a_write_that_the_system_stops_halfway_leaves_no_scrap():
    resource = pytest.importorskip("resource")
    open_game = play(begin(), 5)
    before, limits = open_game.path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 20, limits[1]))
    try:
        with pytest.raises(SaveError):
            play(open_game, 1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert open_game.path.read_bytes() == before
    assert events(play(open_game).path) == unbroken()


def test_a_scrap_that_a_failed_write_could_not_remove_is_written_over(monkeypatch):
    open_game = play(begin(), 5)

    def write_half(file, offset, data):
        file_with(file.path, file.path.read_bytes() + data[:20])
        raise SaveError("input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(LockedFile, "write_at", write_half)
        with pytest.raises(SaveError):
            play(open_game, 1)
    assert events(play(open_game).path) == unbroken()
    assert len(saved_games.all_saves()) == 1


def test_a_game_that_cannot_begin_leaves_no_file(home, monkeypatch):
    monkeypatch.setattr(os, "fsync", refusing(errno.ENOSPC))
    with pytest.raises(SaveError, match="no space"):
        begin()
    assert list((home / "games").iterdir()) == []


def test_a_home_that_is_a_file_is_named(home):
    file_with(home, "")
    with pytest.raises(SaveError, match="chez Zoé"):
        begin()


@pytest.mark.parametrize("remove", [Path.unlink, lambda path: shutil.rmtree(path.parent)])
def test_a_save_deleted_in_play_is_written_again(remove):
    open_game = play(begin(), 5)
    remove(open_game.path)
    assert events(play(open_game).path) == unbroken()
    assert "written again" in open_game.take_notices()


def test_a_log_never_grows_past_what_can_be_read(monkeypatch):
    open_game = begin()
    monkeypatch.setattr(log_writer, "MAX_LOG", open_game.path.stat().st_size + 10)
    with pytest.raises(SaveError, match="its limit"):
        play(open_game, 1)


def test_no_game_begins_with_a_record_too_long_to_read(home):
    pack = GAMES["defi"].pack
    pack = replace(pack, fighters=(replace(pack.fighters[0], name="李" * 40), *pack.fighters[1:]))
    with pytest.raises(SetupError, match="over 1 MB"):
        begin(players=["Ana", "Bo"], pack=pack, collections=dict.fromkeys(["Ana", "Bo"], ("李" * 40,) * 5000))
    assert not home.exists()


def test_a_second_window_is_refused_and_offered_the_replay():
    open_game = begin()
    with pytest.raises(BusyError, match=f"holotable replay {open_game.path.stem}"):
        OpenGame.resume(open_game.path.parent / ".." / "games" / open_game.path.name)
    open_game.close()
    assert OpenGame.resume(open_game.path).fingerprint == open_game.fingerprint


def test_a_killed_window_leaves_no_lock():
    path = saved_game(5)
    code = (
        "import pathlib, sys; from holotable_play.host.open_game import OpenGame;"
        "held = OpenGame.resume(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        with pytest.raises(BusyError):
            OpenGame.resume(path)
        other.kill()
    assert events(play(OpenGame.resume(path)).path) == unbroken()


def test_a_new_game_never_takes_the_file_of_another_even_in_the_bin(monkeypatch):
    monkeypatch.setattr("holotable_play.host.open_game.os.urandom", bytes)
    saved_game(1)
    saved_games.delete(saved_games.all_saves()[0])
    saved_game(2), saved_game(3)
    saved_games.restore(saved_games.all_saves(binned=True)[0])
    assert sorted(save.records for save in saved_games.all_saves()) == [2, 3, 4]


def test_a_game_from_elsewhere_joins_the_saved_games_when_it_is_named(tmp_path):
    lines = whole_log().splitlines(keepends=True)
    open_game = OpenGame.resume(file_with(tmp_path / "sent.jsonl", b"".join(lines[:9])))
    open_game.rename("From Bo")
    play(open_game)
    assert saved_games.find("from bo").read_bytes() == whole_log()
    assert import_log(read_log(tmp_path / "sent.jsonl")) == (open_game.path, "known")


def test_a_file_that_is_written_again_keeps_its_permissions_and_its_link(tmp_path):
    target, link = file_with(tmp_path / "dotfiles" / "settings.toml", "old"), tmp_path / "settings.toml"
    target.chmod(0o600)
    link.symlink_to(target)
    write_whole(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o600)
