"""Lines in and lines out: no colour, no wrapping and no movement of the cursor."""

import io
import sys
from typing import TextIO

from holotable_core.engine.text import normalized, printable
from holotable_tui.language import translated

MAX_LINE = 200  # Characters. A longer line is no answer.
_MOST_KEPT = 1_000  # Of any line.


def say(*lines: str | None) -> None:
    """Empty ones are left out."""
    print("".join([f"{printable(translated(line))}\n" for line in lines if line]), end="", flush=True)


def prepare_input() -> None:
    """A script's answers may be in any encoding, and what can't be read is just a wrong answer."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace", newline=None
        )


def read_line(stream: TextIO) -> str | None:
    """The next line, as it was typed. None at the end of the input."""
    line = rest = stream.readline(_MOST_KEPT)
    while len(rest) == _MOST_KEPT and not rest.endswith("\n"):
        rest = stream.readline(_MOST_KEPT)
    return line or None


def as_answer(line: str) -> str:
    """In small letters, and without stray spaces."""
    return normalized(line) if len(line.removesuffix("\n")) < MAX_LINE else "…"
