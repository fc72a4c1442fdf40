"""From whatever a terminal sends to Textual's events.

Textual's own parser raises on some sequences, waits for ever for the end of a paste, and types out a sequence
that it doesn't know as keys, which may quit or play. So it is given only one whole sequence at a time.
"""

import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from time import monotonic

from textual import constants, events, messages
from textual._xterm_parser import XTermParser
from textual.message import Message

from holotable_core.engine.text import printable
from holotable_play.rate_limit import RateLimit

MAX_PASTE = 10_000  # Characters. The rest is dropped.
# Working through a file that was sent by mistake would keep real keys waiting for minutes.
MAX_AT_ONCE, MAX_A_SECOND = 500, 200  # Keys, and apart from those, reports of the mouse.

_ESC = "\x1b"
_CTRL_C = ("\x03", "\x1b[99;5u")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE_PAUSE = 0.5  # Seconds, after which a paste that never got its end is over.
_LONGEST_SEQUENCE = 32  # That Textual knows. More than that at once is no key press.

_WHOLE = re.compile(
    r"""\r\n? | [^\x1b]
    | \x1b\[M[^\x00-\x1f]{3}                     # A click, in the oldest protocol
    | \x1b\[\[[A-E]                              # A function key of the Linux console
    | \x1b\[(?![M\[])[0-?]*+[ -/]*+[@-~]         # Most keys, the mouse, and reports
    | \x1bO[0-9]*+[@-~]                          # Some arrows, function keys and keypads
    | \x1b[\]PX^_][^\x00-\x1f]*+(?:\x07|\x1b\\)  # A report with text
    | \x1b[^\[O\]PX^_\x00-\x1f]                  # Alt and a key
    """,
    re.VERBOSE,
)
_STARTED = re.compile(r"\x1b(?:\[[M\[][^\x00-\x1f]*+|\[[ -?]*+|O[0-9]*+|[\]PX^_][^\x00-\x1f]*+(?:\x1b\Z)?)?")
# A false report of the window's size would leave the screen unusable, so that comes only by its signal.
_WANTED = (
    events.Key,
    events.MouseEvent,
    events.AppFocus,
    events.AppBlur,
    messages.TerminalSupportsSynchronizedOutput,
)


class InputParser:
    """It has the methods of the parser that it stands in for."""

    def __init__(self, debug: bool = False) -> None:
        self._waiting = ""  # The start of a sequence, or the last few characters of a paste.
        self._pasted: str | None = None
        self._deadline = 0.0
        self._keys, self._mouse = RateLimit(MAX_AT_ONCE, MAX_A_SECOND), RateLimit(MAX_AT_ONCE, MAX_A_SECOND)

    def feed(self, text: str) -> Iterator[Message]:
        is_a_stream = len(text) > _LONGEST_SEQUENCE  # Mere typing doesn't keep a paste going.
        text, self._waiting, at = self._waiting + text, "", 0
        while at < len(text):
            if self._pasted is not None:
                at = yield from self._paste(text, at)
            elif whole := _WHOLE.match(text, at):
                at = whole.end()
                if whole[0] == _PASTE_START:
                    self._pasted, is_a_stream = "", True
                else:
                    yield from self._events(whole[0])
            else:
                started = _STARTED.match(text, at)
                assert started
                at = started.end()
                if at == len(text):
                    self._waiting = started[0] if len(started[0]) < MAX_PASTE else ""
                else:
                    yield from self._events(started[0])
        if self._pasted is None or is_a_stream:
            self._deadline = monotonic() + (constants.ESCAPE_DELAY if self._pasted is None else _PASTE_PAUSE)

    def tick(self) -> Iterator[Message]:
        """Gives up on whatever has waited too long for its end."""
        if monotonic() >= self._deadline:
            waiting, pasted, self._waiting, self._pasted = self._waiting, self._pasted, "", None
            if pasted is not None:
                yield _paste_of(pasted + waiting)
                if _CTRL_C[0] in waiting:  # It was typed, by someone who wants to get out.
                    yield from _events_of(_CTRL_C[0])
            elif waiting:
                yield from self._events(waiting)

    def _events(self, sequence: str) -> list[Message]:
        limit = self._mouse if sequence.startswith("\x1b[<") else self._keys
        return _events_of(sequence) if limit.spend() or sequence in _CTRL_C else []

    def _paste(self, text: str, at: int) -> Generator[Message, None, int]:
        """Returns where the paste ends, or the text."""
        assert self._pasted is not None
        if (end := text.find(_PASTE_END, at)) >= 0:
            pasted, self._pasted = self._pasted + text[at:end], None
            if self._keys.spend():
                yield _paste_of(pasted)
            return end + len(_PASTE_END)
        cut = max(at, len(text) - len(_PASTE_END))
        self._pasted, self._waiting = (self._pasted + text[at:cut])[:MAX_PASTE], text[cut:]
        return len(text)


def _paste_of(text: str) -> events.Paste:
    lines = text[:MAX_PASTE].strip().splitlines()
    return events.Paste("\n".join("".join(filter(_is_text, line)) for line in lines))


def _is_text(character: str) -> bool:
    return printable(character) == character


def _events_of(sequence: str) -> list[Message]:
    if sequence == "\r\n":
        return _events_of("\r")
    if sequence == _ESC:
        return [events.Key("escape", _ESC)]
    with suppress(ValueError, OverflowError):
        reader = XTermParser()
        # Events before the last character mean that the sequence was taken apart, and so isn't known.
        if len(sequence) <= _LONGEST_SEQUENCE and not any(list(reader.feed(each)) for each in sequence[:-1]):
            return [each for each in reader.feed(sequence[-1]) if isinstance(each, _WANTED)]
    return []
