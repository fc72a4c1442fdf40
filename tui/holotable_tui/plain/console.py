"""Lines out: no colour, no wrapping and, except to hide a hand, no movement of the cursor."""

import os
import sys

from holotable_core.engine.text import printable
from holotable_tui.language import translated


def say(*lines: str | None) -> None:
    """Empty ones are left out."""
    print("".join([f"{printable(translated(line))}\n" for line in lines if line]), end="", flush=True)


def erase() -> None:
    """The screen and its scrollback."""
    if sys.platform == "win32":
        os.system("cls")  # Its older console would print the codes.
    else:
        print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)
