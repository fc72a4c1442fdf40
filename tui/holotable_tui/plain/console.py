"""Lines in and lines out: no colour, no wrapping and no movement of the cursor."""

import io
import sys

from holotable_core.engine.text import normalized, printable
from holotable_core.language.translation import translated

MAX_LINE = 200  # Characters. A longer line is no answer.


def say(*lines: str | None) -> None:
    """Empty ones are left out."""
    print("".join([f"{printable(translated(line))}\n" for line in lines if line]), end="", flush=True)


def prepare_input() -> None:
    """A script's answers may be in any encoding, and what can't be read is just a wrong answer."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace", newline=None
        )


def read_line() -> str | None:
    """The next line, in small letters and without stray spaces. None at the end of the input."""
    line = rest = sys.stdin.readline(MAX_LINE)
    while len(rest) == MAX_LINE and not rest.endswith("\n"):
        line, rest = "…", sys.stdin.readline(MAX_LINE)
    return normalized(line) if line else None
