"""Standard streams that take any name, whatever the locale."""

import codecs
import io
import os
import sys

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, sentences


def prepare_streams() -> None:
    """A pipe or a file gets UTF-8. A terminal keeps its encoding, and escapes what that lacks."""
    for name, access in ("stdin", os.O_RDWR), ("stdout", os.O_RDONLY), ("stderr", os.O_RDWR):
        if getattr(sys, name) is None:  # Closed by whoever called us. Writing a result to it must fail.
            setattr(sys, name, open(os.open(os.devnull, access), "r+"))  # noqa: PTH123, SIM115
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # With PYTHONUNBUFFERED, a write that the system cuts short would look like a complete one.
        sys.stdout = open(raw.fileno(), "w", encoding=sys.stdout.encoding, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def need_terminal(instead: Message) -> None:
    """Comes before every import of the screens, and before any file is made for them."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise HolotableError(
            sentences(Message("This needs a terminal, but is running in a pipe or a script."), instead)
        )
    if not codecs.lookup(encoding := sys.stdout.encoding).name.startswith("utf-8"):
        problem = Message(
            "The screens need the UTF-8 encoding, and this terminal's is set to {encoding}.",
            encoding=encoding,
        )
        advice = Message("Set LC_ALL=C.UTF-8, in a terminal that uses UTF-8.")
        if "PYTHONIOENCODING" in os.environ:
            advice = Message("Unset PYTHONIOENCODING, in a terminal that uses UTF-8.")
        raise HolotableError(sentences(problem, advice))


def abandon_stdout() -> None:
    """Once it can't be written to, keep Python from trying again on its way out."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def as_typed(text: str) -> str:
    """An argument or a file's name, read as UTF-8 where the locale could not read it."""
    return text.encode(errors="surrogateescape").decode(errors="surrogateescape")
