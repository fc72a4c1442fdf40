"""Errors that are written to be read by a player."""

from collections.abc import Iterable
from typing import NamedTuple

from holotable_core.engine.messages import NO_MESSAGE, Message, plural, verbatim


class HolotableError(Exception):
    """Bad input, or a fault outside the program. The message names the cause and the next step.

    Holotable always gives it a `Message`. Other people's code may give it plain text.
    """

    def __init__(self, message: Message = NO_MESSAGE, /, *details: object) -> None:
        super().__init__(message, *details)

    @property
    def message(self) -> Message:
        """What `str(error)` says, as data that can be translated."""
        match self.args:
            case [Message() as message]:
                return message
        return verbatim(super().__str__())

    def __str__(self) -> str:
        return str(self.message)


class SetupError(HolotableError):
    """A game can't start with these players, options or cards."""


class IllegalMoveError(HolotableError):
    """An event that the rules or the seed don't allow now."""

    def __init__(self, rule: Message, expected: str, found: str) -> None:
        super().__init__(rule, expected, found)
        self.rule = rule
        self.expected = expected
        self.found = found

    @property
    def message(self) -> Message:
        return Message(
            "{rule} Expected {expected}; found {found}.",
            rule=self.rule,
            expected=self.expected,
            found=self.found,
        )


class Problem(NamedTuple):
    """One thing wrong in a pack or a sheet: where it is, and what to do about it."""

    place: str
    advice: Message

    @property
    def message(self) -> Message:
        return Message("{place}: {advice}", place=self.place, advice=self.advice)

    def __str__(self) -> str:
        return str(self.message)


class PackError(HolotableError):
    """A pack can't be played. `problems` lists every reason."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source = source
        self.problems = tuple(problems)
        self.args = source, self.problems  # What it is rebuilt from when it is copied.

    @property
    def message(self) -> Message:
        heading = plural(
            "{source} has {count} problem:",
            "{source} has {count} problems:",
            len(self.problems),
            source=self.source,
        )
        return Message("{lines:\n  }", lines=(heading, *(problem.message for problem in self.problems)))
