"""Errors are data for a translator, and plain English for scripts."""

import copy
import pickle
from pathlib import Path

import msgspec
import pytest

from holotable_core import HolotableError, IllegalMoveError, PackError
from holotable_core.engine.errors import Problem
from holotable_core.engine.messages import Message
from holotable_replays import audit
from holotable_saves import FileError, read_log
from tests.games import file_with, saved_game, tampered

ADVICE = Message("Use {most} at most.", most=3)


def templates(value):
    """Every template that a translator would be asked for."""
    if isinstance(value, Message):
        return {value.template} | templates(tuple(value.arguments.values()))
    return set().union(*map(templates, value)) if isinstance(value, tuple) else set()


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (HolotableError, "Use 3 at most."),
        (FileError, "Use 3 at most."),
        (lambda advice: FileError(advice, Path("a\x1b.toml")), "a\\x1b.toml: Use 3 at most."),
        (lambda advice: IllegalMoveError(advice, "3", "4"), "Use 3 at most. Expected 3; found 4."),
        (lambda advice: PackError("a", [Problem("bn", advice)]), "a has 1 problem:\n  bn: Use 3 at most."),
    ],
)
def test_an_error_takes_a_message_or_plain_text_and_survives_pickling(make, text):
    error = pickle.loads(pickle.dumps(make(ADVICE)))
    assert (str(error), type(str(error)), error.message) == (text, str, text)
    assert ADVICE.template in templates(error.message)
    assert str(make(str(ADVICE))) == make(str(ADVICE)).message == text


def test_a_file_error_has_its_problem_apart_from_the_name(tmp_path):
    with pytest.raises(FileError) as caught:
        read_log(path := file_with(tmp_path / "game.jsonl", ""))
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.problem.startswith("This file is empty")
    assert str(error) == f"{path}: {error.problem}"


def test_control_codes_are_escaped_in_every_argument():
    inner = Message("{names} differ.", names=("a\x07", Message("the {name}", name="b\x1b")))
    assert FileError(inner).message.arguments["names"][1].arguments == {"name": "b\\x1b"}
    assert str(FileError(inner)) == "a\\x07, the b\\x1b differ."


def test_a_failed_report_is_plain_english_and_keeps_the_message_behind_it(tmp_path):
    tampered(path := saved_game())
    for report, words in (audit(path), "Expected {expected}"), (audit(tmp_path / "none"), "{cause}"):
        assert msgspec.json.decode(msgspec.json.encode(report), type=type(report)) == report
        assert type(report.verdict()) is str
        assert any(words in template for template in templates(report.message))
        assert copy.copy(report).verdict() == pickle.loads(pickle.dumps(report)).verdict() == report.verdict()
