"""What can go wrong with files, in words for a player."""

from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple, Self, TypeVar, cast

from holotable_core.engine.errors import HolotableError, PackError, Problem
from holotable_core.engine.text import printable

MAX_PROBLEMS = 1_000

T = TypeVar("T")
Reading = Generator[Problem, None, T]
"""Yields the problems of something that a person wrote, and returns what it says."""


class _PrintableError(HolotableError):
    def __str__(self) -> str:
        return printable(super().__str__())  # Even a file's name may come from a stranger.


class FileError(_PrintableError):
    """A file can't be read as what it is meant to be."""

    def without(self, path: Path) -> str:
        """The message, for a list that has already named the file."""
        return str(self).replace(printable(str(path)), "This file")


class SaveError(_PrintableError):
    """Something could not be written. What was on disk before is still there."""


class BusyError(SaveError):
    """Another window is playing this game."""


class Fault(NamedTuple):
    """The first line of a log that doesn't hold."""

    line: int
    rule: str
    expected: str = ""
    found: str = ""
    withheld: bool = False  # Whether secrets are left out of those two.

    @property
    def problem(self) -> str:
        detail = f" Expected {self.expected}; found {self.found}." if self.expected else ""
        note = " The game is unfinished, so only an audit with --reveal shows its secrets." * self.withheld
        return printable(self.rule + detail + note)

    def __str__(self) -> str:
        return f"line {self.line}: {self.problem}"


class DamagedError(_PrintableError):
    """A log can't be played on as it is, since one of its lines doesn't hold."""

    @classmethod
    def at(cls, path: Path, fault: Fault) -> Self:
        advice = "To play on from before that line, open it with holotable replay, go to the end and press p."
        if fault.line == 1:
            advice = "Get a fresh copy of it."
        return cls(f"{path} doesn't hold at {fault} The file is untouched. {advice}")


def unreadable(path: Path, error: OSError) -> FileError:
    return FileError(f"{path} can't be read: {cause(error)}. Check its name and permissions.")


def cause(error: OSError) -> str:
    """The system's reason, to follow a colon."""
    return (error.strerror or str(error)).lower()


def unless_problems(source: Path | str, reading: Reading[T], most: int = MAX_PROBLEMS) -> T:
    """What was read, or else a `PackError`. It stops looking after `most` problems, to refuse quickly."""
    problems: list[Problem] = []
    try:
        while len(problems) <= most:
            problems.append(next(reading))
        problems[most] = Problem("and more", "mend those above, then try again.")
    except StopIteration as end:
        if not problems:
            return cast(T, end.value)
    raise PackError(printable(str(source)), problems)
