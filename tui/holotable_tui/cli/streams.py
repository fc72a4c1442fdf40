"""Standard streams that take any name, whatever the locale."""

import io
import os
import sys
from contextlib import suppress

from holotable_core.engine.errors import HolotableError


def prepare_streams() -> None:
    """A pipe or a file gets UTF-8. A terminal keeps its encoding, and spells out what that lacks."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by whoever called us.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def need_terminal(instead: str) -> None:
    """Comes before every import of the screens, and before any file is made for them."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise HolotableError(f"This needs a terminal, and is running in a pipe or a script. {instead}")


def abandon_stdout() -> None:
    """Once it can't be written to, keep Python from trying again on its way out."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def as_typed(text: str) -> str:
    """An argument or a file's name, read as UTF-8 where the locale could not read it."""
    with suppress(UnicodeError):
        return text.encode(errors="surrogateescape").decode()
    return text
