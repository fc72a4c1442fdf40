"""What is done differently on Windows, with only the name of the system changed."""

import errno
import os
import sys

import pytest

from holotable_saves.files import locked_file
from holotable_saves.library import saved_games
from tests.games import file_with, played, refusing, written


@pytest.fixture(autouse=True)
def _windows(monkeypatch, run):
    run("--help")  # Every import comes first, since those must see the real system.
    monkeypatch.setattr(sys, "platform", "win32")


def test_only_paths_are_expanded(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("CASH", "logs")
    run(
        "sim",
        "defi",
        "--players",
        "bot:random,bot:random",
        "--games",
        2,
        "--seed",
        "$CASH*",
        "--out",
        "~/$CASH",
    )
    first, _ = run("audit", "logs/*.jsonl", "--json").json
    assert "$CASH*:0" in run("show", first["path"]).out
    assert "matches 2 files" in run("show", "logs/*").err


def test_a_suggested_command_has_double_quotes(run, tmp_path):
    written(tmp_path / "Ana & Ben.jsonl", played())
    assert 'holotable replay "Ana & Ben.jsonl"' in run("resume", "Ana & Ben.jsonl").err


def test_a_closed_pipe_is_an_invalid_argument_there(run, monkeypatch):
    monkeypatch.setattr(saved_games, "log_files", refusing(errno.EINVAL))
    assert run("list") == (141, "", "")


def test_a_file_that_another_program_has_open_is_named_and_no_draft_stays(run, tmp_path, monkeypatch):
    path = file_with(tmp_path / "game.csv", "old")
    monkeypatch.setattr(os, "replace", refusing(errno.EACCES))
    assert "such as Excel" in run("export", "dark-side", "--format", "csv", "-o", path, "--force").err
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize(
    ("code", "words"), [(errno.EINVAL, "no file locks"), (errno.EACCES, "another window")]
)
def test_only_a_lock_that_is_held_counts_as_busy(run, monkeypatch, code, words):
    monkeypatch.setattr(locked_file, "_lock", refusing(code))
    assert words in run("play", "defi", "--plain").shown
