"""What can go wrong with files, in words for a player."""

import errno
from collections.abc import Generator
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar, cast

from holotable_core.engine.errors import HolotableError, PackError, Problem
from holotable_core.engine.messages import Message, sentences, verbatim
from holotable_core.engine.text import printable

MAX_PROBLEMS = 1_000

_CAUSES = {
    # Translators: this and the messages after it are the system's reasons. Each follows a colon.
    errno.ENOENT: Message("no such file or directory"),
    errno.EACCES: Message("permission denied"),
    errno.EPERM: Message("operation not permitted"),
    errno.EEXIST: Message("file exists"),
    errno.ENOTDIR: Message("not a directory"),
    errno.EISDIR: Message("is a directory"),
    errno.ENOSPC: Message("no space left on device"),
    errno.EDQUOT: Message("disk quota exceeded"),
    errno.EFBIG: Message("file too large"),
    errno.EROFS: Message("read-only file system"),
    errno.ENAMETOOLONG: Message("file name too long"),
    errno.ELOOP: Message("too many levels of symbolic links"),
    errno.EIO: Message("input/output error"),
    errno.EMFILE: Message("too many open files"),
    errno.EBUSY: Message("device or resource busy"),
    errno.EBADF: Message("bad file descriptor"),
    errno.EINVAL: Message("invalid argument"),
    errno.EADDRNOTAVAIL: Message("this machine doesn't have that address"),
}

T = TypeVar("T")
Reading = Generator[Problem, None, T]
"""Yields the problems of something that a person wrote, and returns what it says."""


class _PrintableError(HolotableError):
    @property
    def message(self) -> Message:
        return _printable(super().message)  # Even a file's name may come from a stranger.


class FileError(_PrintableError):
    """A file can't be read as what it is meant to be."""

    def __init__(self, problem: Message, path: Path | str | None = None) -> None:
        self.problem = _printable(verbatim(problem))  # For a list that has already named the file.
        super().__init__(problem if path is None else _about(path, problem))


class SaveError(_PrintableError):
    """Something could not be written. What was on disk before is still there."""


class BusyError(SaveError):
    """Another window is playing this game."""


class RemoteError(_PrintableError):
    """A game across machines can't be hosted, joined or continued."""


class CheatError(RemoteError):
    """What the host sent goes against the rules, or against what it sent before."""


class OlderCopyError(RemoteError):
    """The host lacks moves that this guest was sent, as after being restored from a backup."""


class AbandonedError(RemoteError):
    """The game has been given up. It is news for everyone, and nobody's failure."""


class Fault(NamedTuple):
    """The first line of a log that isn't valid."""

    line: int
    rule: Message
    expected: str = ""
    found: str = ""
    withheld: bool = False  # Whether secrets are left out of those two.

    @property
    def reason(self) -> Message:
        """What is wrong with the line."""
        detail = Message("Expected {expected}; found {found}.", expected=self.expected, found=self.found)
        note = Message("The game is unfinished, so only an audit with --reveal shows its secrets.")
        return _printable(
            sentences(self.rule, detail if self.expected else None, note if self.withheld else None)
        )

    @property
    def problem(self) -> str:
        """The reason in plain English, for scripts."""
        return str(self.reason)

    @property
    def message(self) -> Message:
        return Message("Line {line} is not valid. {reason}", line=self.line, reason=self.reason)

    def __str__(self) -> str:
        return str(self.message)


class DamagedError(_PrintableError):
    """A log can't be used as it is, since one of its lines isn't valid."""

    @classmethod
    def at(cls, path: Path, fault: Fault) -> Self:
        advice = Message(
            "To play on from before that line, open it with holotable replay, go to the end and press p."
        )
        if fault.line == 1:
            advice = Message("Get a fresh copy of it.")
        problem = sentences(fault.message, Message("The file was left as it is."), advice)
        return cls(_about(path, problem))


def unreadable(path: Path, error: OSError) -> FileError:
    return FileError(
        Message("It can't be read: {cause}. Check its name and permissions.", cause=cause(error)), path
    )


def cause(error: OSError) -> str:
    """The system's own reason, to follow a colon."""
    if error.errno in _CAUSES and not getattr(error, "winerror", None):  # Windows's own say more.
        return _CAUSES[error.errno]
    return (error.strerror or str(error)).lower()


def unless_problems(source: Path | str, reading: Reading[T], most: int = MAX_PROBLEMS) -> T:
    """What was read, or else a `PackError`. It stops looking after `most` problems, to refuse quickly."""
    problems: list[Problem] = []
    try:
        while len(problems) <= most:
            problems.append(next(reading))
        problems[most] = Problem(Message("and more"), Message("fix those above, then try again."))
    except StopIteration as end:
        if not problems:
            return cast(T, end.value)
    raise PackError(_printable(_name(source)), problems)


def _about(path: Path | str, problem: Message) -> Message:
    return Message("{path}: {problem}", path=_name(path), problem=problem)


def _name(source: Path | str) -> str:
    """A message, such as one that names a workbook's tab, stays one."""
    return source if isinstance(source, Message) else str(source)


def _printable(value: T) -> T:
    """A message, or one of its arguments, with every control code escaped."""
    safe: Any = value
    if isinstance(value, Message):
        arguments = {slot: _printable(each) for slot, each in value.arguments.items()}
        safe = Message(value.template, value.plural, **arguments)
    elif isinstance(value, str):
        safe = printable(value)
    elif isinstance(value, tuple):
        safe = tuple(map(_printable, value))
    return cast(T, safe)
