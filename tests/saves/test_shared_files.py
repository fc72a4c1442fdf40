"""Other programs and other windows reach a log too: none may corrupt it, or cost a move."""

import errno
import os
import shutil
import sys
from pathlib import Path

import pytest

from holotable_replays import audit
from holotable_replays.folders import logs_in
from holotable_saves import disk, journal, shelf
from holotable_saves.errors import BusyError, SaveError
from holotable_saves.home import config_home, data_home, other_games
from holotable_saves.sitting import Sitting
from tests.sittings import begin, file_with, play, refusing, saved_game, whole_log

fcntl = pytest.importorskip("fcntl")


def two_ways(tmp_path):
    """A game in play, and the bytes of the same game with its last two tiles taken in the other order."""
    sitting = begin("path", ["Ana", "Ben"], seed="s")
    while event := sitting.table.due():
        sitting.play(event)
    other = Sitting.resume(Path(shutil.copy(sitting.path, tmp_path)))
    first, *_, last = sitting.table.step.options
    sitting.play(first, last)
    other.play(last, first)
    other.close()
    assert len(other.path.read_bytes()) == len(sitting.path.read_bytes())
    return sitting, other.path.read_bytes()


def move_over(path, data):
    file_with(path.with_suffix(".tmp"), data).replace(path)


def edit_unseen(path, data):
    before = path.stat()
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


every_way = pytest.mark.parametrize("overwrite", [move_over, edit_unseen])


@every_way
@pytest.mark.parametrize("then", [lambda sitting: play(sitting, 1), Sitting.keep_safe, Sitting.close])
def test_a_log_replaced_by_another_line_of_play_loses_neither(tmp_path, overwrite, then):
    sitting, theirs = two_ways(tmp_path)
    path, ours = sitting.path, sitting.path.read_bytes()
    sitting.rename("Sunday")
    overwrite(path, theirs)
    then(sitting)
    assert path.read_bytes() == theirs
    assert sitting.path.read_bytes().startswith(ours)
    assert audit(sitting.path).records == len(sitting.table.history)
    assert f"holotable resume {path.stem}-2" in sitting.take_notices()
    assert [save.title for save in shelf.saved_games()] == ["Sunday"] * 2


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
    monkeypatch.setattr(journal, "_ALWAYS_COMPARED", 100)
    sitting = play(begin(), 5)
    path, changed = sitting.path, change(sitting.path.read_bytes())
    while file_with(path.with_suffix(".clock"), "tick").stat().st_ctime_ns == path.stat().st_ctime_ns:
        pass
    overwrite(path, changed)
    assert audit(play(sitting).path).finished
    assert path.read_bytes() == changed


@every_way
@pytest.mark.parametrize("behind", [0, 3])
def test_the_same_log_or_an_older_copy_is_no_reason_for_a_second_file(overwrite, behind):
    sitting = play(begin(), 5)
    old = sitting.path.read_bytes()
    for _ in range(behind):
        play(sitting, 1)
    overwrite(sitting.path, old)
    play(sitting, 1)
    with pytest.raises(BusyError):
        Sitting.resume(sitting.path)
    assert [(save.records, save.problem) for save in shelf.saved_games()] == [(7 + behind, None)]


def test_a_window_whose_file_was_replaced_and_opened_again_gives_way():
    first = play(begin(), 5)
    move_over(first.path, first.path.read_bytes())
    second = play(Sitting.resume(first.path), 2)
    first.keep_safe()
    assert len(shelf.saved_games()) == 1
    play(first, 1)
    play(second, 1)
    assert "Another window" in first.take_notices()
    assert [audit(each.path).records for each in (first, second)] == [7, 9]


def test_a_copy_that_cannot_be_written_on_quitting_is_told(tmp_path, monkeypatch):
    sitting, theirs = two_ways(tmp_path)
    move_over(sitting.path, theirs)
    monkeypatch.setattr(os, "fsync", refusing(errno.ENOSPC))
    sitting.close()
    assert "no space left" in sitting.take_notices()


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_there_is_one_writer_whatever_the_link_and_the_home(link, home, tmp_path, monkeypatch):
    sitting = begin(albums=["Zoé"])
    shutil.rmtree(home / "locks")
    link(sitting.path, tmp_path / "OTHER.jsonl")
    monkeypatch.setenv("HOLOTABLE_HOME", str(tmp_path / "another home"))
    for path in sitting.path, tmp_path / "OTHER.jsonl":
        with pytest.raises(BusyError, match=r"holotable replay '?/"):
            Sitting.resume(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_is_played_without_a_home_that_can_be_written(home, tmp_path, encoding):
    file_with(home, "")
    start = b"".join(whole_log().splitlines(keepends=True)[:9])
    path = file_with(tmp_path / "game.jsonl", start.decode().encode(encoding))
    play(Sitting.resume(path)).close()
    assert path.read_bytes() == whole_log()


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_a_disk_without_locks_or_links_gets_a_notice_and_still_no_corrupt_log(monkeypatch, code):
    monkeypatch.setattr(fcntl, "flock", refusing(code))
    monkeypatch.setattr(os, "link", refusing(errno.EPERM))
    first = begin()
    second = Sitting.resume(first.path)
    assert "no file locks" in second.take_notices()
    for _ in range(3):
        play(first, 1), play(second, 1)
    assert [(save.records, save.problem) for save in shelf.saved_games()] == [(4, None)] * 2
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
    assert [save.path for save in shelf.saved_games()] == logs_in(home) == [path]


@pytest.mark.parametrize(("refusal", "synced"), [(None, ["full"]), (errno.ENOTSUP, ["usual"])])
def test_a_mac_syncs_in_full_where_it_can(monkeypatch, refusal, synced):
    sitting, calls = begin(), []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", refusing(refusal) if refusal else lambda *_: calls.append("full"))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("usual"))
    play(sitting, 1)
    assert calls == synced
    monkeypatch.setattr(fcntl, "fcntl", refusing(errno.EIO))
    with pytest.raises(SaveError, match="input/output"):
        play(sitting, 1)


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
