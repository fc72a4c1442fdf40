"""Asking the person who runs a command. Questions go to standard error, so that they show beside a pipe."""

import sys

from holotable_core.engine.messages import Message, sentences
from holotable_tui.cli.output import tell
from holotable_tui.plain.commands import HOW_TO_AGREE, is_yes

_LONGEST = 4_000  # Bytes.


def can_ask() -> bool:
    return sys.stdin.isatty()


def read_line() -> str:
    """Empty only at the end of the input. It reads no further, as plain mode takes the lines that follow."""
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    line: bytes = stream.readline(_LONGEST)
    return line.decode(sys.stdin.encoding, "replace")


def agrees(question: Message) -> bool:
    """Enter alone agrees to nothing."""
    tell(sentences(question, HOW_TO_AGREE))
    return is_yes(read_line())
