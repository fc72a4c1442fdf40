"""Errors that are written to be read by a player."""

from collections.abc import Iterable
from typing import NamedTuple


class HolotableError(Exception):
    """Bad input, or a fault outside the program. The message names the cause and the next step."""


class SetupError(HolotableError):
    """A game can't start with these players, options or cards."""


class IllegalMoveError(HolotableError):
    """An event that the rules or the seed don't allow now."""

    def __init__(self, rule: str, expected: str, found: str) -> None:
        super().__init__(rule, expected, found)
        self.rule = rule
        self.expected = expected
        self.found = found

    def __str__(self) -> str:
        return f"{self.rule} Expected {self.expected}; found {self.found}."


class Problem(NamedTuple):
    """One thing wrong in a pack or a sheet: where it is, and what to do about it."""

    place: str
    advice: str

    def __str__(self) -> str:
        return f"{self.place}: {self.advice}"


class PackError(HolotableError):
    """A pack can't be played. `problems` lists every reason."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source = source
        self.problems = tuple(problems)
        super().__init__(source, self.problems)

    def __str__(self) -> str:
        count = "1 problem" if len(self.problems) == 1 else f"{len(self.problems)} problems"
        return "\n  ".join([f"{self.source} has {count}:", *map(str, self.problems)])
