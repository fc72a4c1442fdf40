"""Asking the person who runs a command. Questions go to standard error, so that they show beside a pipe."""

import sys

from holotable_core.engine.messages import Message, sentences
from holotable_tui.cli.output import tell
from holotable_tui.plain.commands import HOW_TO_AGREE, is_yes

_LONGEST = 4_000  # Bytes.


def can_ask() -> bool:
    return sys.stdin.isatty()


def ask(question: Message) -> str:
    tell(question)
    return read_line()


def read_line() -> str:
    """It reads no further than the line, since plain mode takes the lines that follow."""
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    line: bytes = stream.readline(_LONGEST)
    return line.decode(sys.stdin.encoding, "replace").strip()


def agrees(question: Message) -> bool:
    """Enter alone agrees to nothing."""
    return is_yes(ask(sentences(question, HOW_TO_AGREE)))
