"""What can go wrong with files, in words for a player."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from holotable_core.engine.errors import HolotableError, PackError, Problem
from holotable_core.engine.text import printable

MAX_PROBLEMS = 1_000


class FileError(HolotableError):
    """A file can't be read as what it is meant to be."""


class SaveError(HolotableError):
    """Something could not be written. What was on disk before is still there."""


class BusyError(SaveError):
    """Another window is playing this game."""


class Fault(NamedTuple):
    """The first line of a log that doesn't hold."""

    line: int
    rule: str
    expected: str = ""
    found: str = ""

    @property
    def problem(self) -> str:
        detail = f" Expected {self.expected}; found {self.found}." if self.expected else ""
        return printable(self.rule + detail)

    def __str__(self) -> str:
        return f"line {self.line}: {self.problem}"


class DamagedError(HolotableError):
    """A log can't be played on as it is, since one of its lines doesn't hold."""


def cause(error: OSError) -> str:
    """The system's reason, to follow a colon."""
    return (error.strerror or str(error)).lower()


def refuse_if_any(path: Path, problems: Iterable[Problem], most: int = MAX_PROBLEMS) -> None:
    """Raises `PackError` with a file's problems. It stops looking after `most`, so a refusal is quick."""
    found = list(islice(problems, most + 1))
    if len(found) > most:
        found[most] = Problem("and more", "mend those above, then try again.")
    if found:
        raise PackError(printable(str(path)), found)
