"""Other programs and other windows reach a log too: none may corrupt it, or cost a move."""

import errno
import os
import shutil
import sys
from pathlib import Path

import pytest

from holotable_play.host.open_game import OpenGame
from holotable_replays import audit
from holotable_replays.auditing.folders import logs_in
from holotable_saves.errors import BusyError, SaveError
from holotable_saves.files import disk
from holotable_saves.files.home import config_home, data_home, other_games
from holotable_saves.files.locked_file import LockedFile
from holotable_saves.library import log_writer, saved_games
from tests.games import begin, file_with, play, refusing, saved_game, whole_log

fcntl = pytest.importorskip("fcntl")


@pytest.fixture(autouse=True)
def _close_what_is_left_open(monkeypatch):
    """These tests look at files while their games are still open."""
    files, open_file = [], LockedFile.__init__
    monkeypatch.setattr(
        LockedFile, "__init__", lambda file, *how: open_file(file, *how) or files.append(file)
    )
    yield
    for file in files:
        file.close()


def two_ways(tmp_path):
    """A game in play, and the bytes of the same game with its last two tiles taken in the other order."""
    open_game = begin("path", ["Ana", "Ben"], seed="s")
    while event := open_game.table.due():
        open_game.play(event)
    other = OpenGame.resume(Path(shutil.copy(open_game.path, tmp_path)))
    first, *_, last = open_game.table.step.options
    open_game.play(first, last)
    other.play(last, first)
    other.close()
    assert len(other.path.read_bytes()) == len(open_game.path.read_bytes())
    return open_game, other.path.read_bytes()


def move_over(path, data):
    file_with(path.with_suffix(".tmp"), data).replace(path)


def edit_unseen(path, data):
    before = path.stat()
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


every_way = pytest.mark.parametrize("overwrite", [move_over, edit_unseen])


@every_way
@pytest.mark.parametrize("then", [lambda open_game: play(open_game, 1), OpenGame.keep_safe, OpenGame.close])
def test_a_log_replaced_by_another_line_of_play_loses_neither(tmp_path, overwrite, then):
    open_game, theirs = two_ways(tmp_path)
    path, ours = open_game.path, open_game.path.read_bytes()
    open_game.rename("Sunday")
    overwrite(path, theirs)
    then(open_game)
    assert path.read_bytes() == theirs
    assert open_game.path.read_bytes().startswith(ours)
    assert audit(open_game.path).records == len(open_game.table.history)
    assert f"holotable resume {path.stem}-2" in open_game.take_notices()
    assert [save.title for save in saved_games.all_saves()] == ["Sunday"] * 2


@every_way
@pytest.mark.parametrize(
    "change",
    [
        lambda data: data + b"a note\n",
        lambda data: data.replace(b"hoth", b"HOTH"),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data[:-9],
        lambda data: b"",
    ],
)
def test_an_edited_log_is_left_as_it_is_however_early_the_edit(monkeypatch, overwrite, change):
    monkeypatch.setattr(log_writer, "_ALWAYS_COMPARED", 100)
    open_game = play(begin(), 5)
    path, changed = open_game.path, change(open_game.path.read_bytes())
    while file_with(path.with_suffix(".clock"), "tick").stat().st_ctime_ns == path.stat().st_ctime_ns:
        pass
    overwrite(path, changed)
    assert audit(play(open_game).path).finished
    assert path.read_bytes() == changed


@every_way
@pytest.mark.parametrize("behind", [0, 3])
def test_the_same_log_or_an_older_copy_is_no_reason_for_a_second_file(overwrite, behind):
    open_game = play(begin(), 5)
    old = open_game.path.read_bytes()
    for _ in range(behind):
        play(open_game, 1)
    overwrite(open_game.path, old)
    play(open_game, 1)
    with pytest.raises(BusyError):
        OpenGame.resume(open_game.path)
    assert [(save.records, save.problem) for save in saved_games.all_saves()] == [(7 + behind, None)]


def test_a_window_whose_file_was_replaced_and_opened_again_gives_way():
    first = play(begin(), 5)
    move_over(first.path, first.path.read_bytes())
    second = play(OpenGame.resume(first.path), 2)
    first.keep_safe()
    assert len(saved_games.all_saves()) == 1
    play(first, 1)
    play(second, 1)
    assert "Another window" in first.take_notices()
    assert [audit(each.path).records for each in (first, second)] == [7, 9]


def test_a_copy_that_cannot_be_written_on_quitting_is_told(tmp_path, monkeypatch):
    open_game, theirs = two_ways(tmp_path)
    move_over(open_game.path, theirs)
    monkeypatch.setattr(os, "fsync", refusing(errno.ENOSPC))
    open_game.close()
    assert "no space left" in open_game.take_notices()


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_there_is_one_writer_whatever_the_link_and_the_home(link, home, tmp_path, monkeypatch):
    open_game = begin(albums=["Zoé"])
    shutil.rmtree(home / "locks")
    link(open_game.path, tmp_path / "OTHER.jsonl")
    monkeypatch.setenv("HOLOTABLE_HOME", str(tmp_path / "another home"))
    for path in open_game.path, tmp_path / "OTHER.jsonl":
        with pytest.raises(BusyError, match=r"holotable replay '?/"):
            OpenGame.resume(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_is_played_without_a_home_that_can_be_written(home, tmp_path, encoding):
    file_with(home, "")
    start = b"".join(whole_log().splitlines(keepends=True)[:9])
    path = file_with(tmp_path / "game.jsonl", start.decode().encode(encoding))
    play(OpenGame.resume(path)).close()
    assert path.read_bytes() == whole_log()


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_a_disk_without_locks_or_links_gets_a_notice_and_still_no_corrupt_log(monkeypatch, code):
    monkeypatch.setattr(fcntl, "flock", refusing(code))
    monkeypatch.setattr(os, "link", refusing(errno.EPERM))
    first = begin()
    second = OpenGame.resume(first.path)
    assert "no file locks" in second.take_notices()
    for _ in range(3):
        play(first, 1), play(second, 1)
    assert [(save.records, save.problem) for save in saved_games.all_saves()] == [(4, None)] * 2
    assert "no file locks" in begin(albums=["Zoé"]).take_notices()


def test_a_new_file_never_takes_the_place_of_one_that_has_just_appeared(tmp_path, monkeypatch):
    link, path = os.link, tmp_path / "a.jsonl"
    monkeypatch.setattr(os, "link", lambda *names: (file_with(path, "theirs"), link(*names)))
    assert disk.write_new(path, b"ours").name == "a-2.jsonl"
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {
        "a.jsonl": "theirs",
        "a-2.jsonl": "ours",
    }


def test_what_systems_leave_behind_is_no_game(home):
    path = saved_game()
    for litter in "._a.jsonl", "~$a.jsonl", "__MACOSX/a.jsonl", ".Trash-1000/a.jsonl", "$RECYCLE.BIN/a.jsonl":
        file_with(path.parent / litter, b"\0\5\x16\7")
    assert [save.path for save in saved_games.all_saves()] == logs_in(home) == [path]


@pytest.mark.parametrize(("refusal", "synced"), [(None, ["full"]), (errno.ENOTSUP, ["usual"])])
def test_a_mac_syncs_in_full_where_it_can(monkeypatch, refusal, synced):
    open_game, calls = begin(), []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", refusing(refusal) if refusal else lambda *_: calls.append("full"))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("usual"))
    play(open_game, 1)
    assert calls == synced
    monkeypatch.setattr(fcntl, "fcntl", refusing(errno.EIO))
    with pytest.raises(SaveError, match="input/output"):
        play(open_game, 1)


def test_a_mac_finds_its_games_wherever_an_earlier_release_put_them(tmp_path, monkeypatch):
    monkeypatch.delenv("HOLOTABLE_HOME")
    monkeypatch.setattr(sys, "platform", "darwin")
    for variable in "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME":
        monkeypatch.setenv(variable, str(tmp_path / variable))
    usual, xdg = tmp_path / "HOME/Library/Application Support/holotable", tmp_path / "XDG_DATA_HOME/holotable"
    assert (data_home(), config_home()) == (usual, usual)
    (usual / "games").mkdir(parents=True)
    xdg.mkdir(parents=True)
    assert (data_home(), other_games()) == (usual, "")
    (xdg / "games").mkdir()
    assert (data_home(), config_home()) == (xdg, usual)
    assert str(usual) in other_games()
