"""What the system won't let us read or write is named, and never taken for something that isn't there."""

import errno
import io
import os
from pathlib import Path

import pytest

from holotable_saves.errors import SaveError
from holotable_saves.files.disk import write_whole
from tests.games import file_with, played, saved, written


@pytest.fixture
def forbid(monkeypatch):
    """Does what `chmod 0` does to a file or a folder, even for the superuser and on Windows."""

    def forbid(locked):
        def guard(call, itself):
            def guarded(path, *args, **kwargs):
                at = Path(path).absolute() if isinstance(path, str | Path) else Path()
                if locked in at.parents or (itself and at == locked):
                    raise PermissionError(errno.EACCES, "Permission denied", os.fspath(path))
                return call(path, *args, **kwargs)

            return guarded

        for owner, name, itself in (os, "scandir", True), (io, "open", True), (os, "stat", False):
            monkeypatch.setattr(owner, name, guard(getattr(owner, name), itself))

    return forbid


@pytest.mark.parametrize(
    "call", ["list", "list --json", "resume", "stats", "show Ana", "play defi --album Player"]
)
def test_saved_games_that_cannot_be_read_are_not_taken_for_none(run, home, forbid, call):
    saved(played(), 30)
    forbid(home / "games")
    status, out, err = run(*call.split())
    assert (status, out) == (2, "")
    assert f"{home / 'games'}: It can't be read: permission denied" in err


def test_one_save_that_cannot_be_read_is_listed_with_its_cause(run, forbid):
    forbid(saved(played()))
    [save] = run("list", "--json").json
    assert save["problem"].startswith("It can't be read: permission denied")


def test_a_locked_folder_is_named_and_stops_no_other_log(run, tmp_path, forbid):
    for name in "a.jsonl", "private/b.jsonl", "z.jsonl":
        written(tmp_path / "logs" / name, played())
    forbid(tmp_path / "logs" / "private")
    audited = run("audit", "logs", "--json")
    assert (audited.status, [report["ok"] for report in audited.json]) == (2, [True, False, True])
    for result in audited, run("audit", "logs/private"), run("show", "logs/private/b.jsonl"):
        assert "permission denied" in result.err
    assert run("stats", "logs", "--json").json["games"] == 1


def test_a_file_that_may_not_be_written_is_never_replaced(tmp_path, forbid):
    path = file_with(tmp_path / "notes.md", "mine")
    forbid(path)
    with pytest.raises(SaveError, match="permission denied"):
        write_whole(path, b"story")
    assert path.stat().st_size == len("mine")


def test_settings_that_cannot_be_reached_are_not_taken_for_none(run, home, forbid):
    file_with(home / "settings.toml", 'name = "Zoé"')
    forbid(home)
    assert "settings.toml: It can't be read: permission denied" in run("play", "defi").err
