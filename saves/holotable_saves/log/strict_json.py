"""The slow reading, for a record that isn't in the canonical form.

It refuses whatever two JSON readers might read differently, so a log means the same to all of them.
"""

import json
import re
from typing import Any, NoReturn

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.engine.text import quoted
from holotable_saves.files.text_files import MEGABYTE
from holotable_saves.log.records import canonical

MAX_RECORD = MEGABYTE
MAX_DEPTH = 16
_MAX_DIGITS = 15  # Any reader's floating point stores these exactly.

_WINDOWS = (512, 16_384, MAX_RECORD)  # Bytes. Decoding the largest for every record would take minutes.
_BROKEN_OFF = re.compile(r'"(?:[^"\\]|\\.)*+\\?|[^}]*')  # A string or an object that is never closed.
_TOO_DEEP = Message("The line is nested more than {most} deep, the limit for a record.", most=MAX_DEPTH)


class FormattingError(HolotableError):
    """A line is not the plain JSON that a log must have."""


class UnfinishedError(FormattingError):
    """No reader could make anything of the text, as when a write was cut short."""


def to_canonical(data: bytes, start: int) -> tuple[bytes, int]:
    """The canonical form of the JSON object at `start`, which may span lines, and where it ends."""
    try:
        value, text = _first_value(data, start)
        if not isinstance(value, dict):
            raise FormattingError(Message("The line isn't a JSON object."))
        if _is_too_deep(value):
            raise FormattingError(_TOO_DEEP)
        return canonical(value), start + len(text.encode())
    except RecursionError:
        raise FormattingError(_TOO_DEEP) from None
    except UnicodeError:
        raise FormattingError(Message("The line has something that isn't a character in UTF-8.")) from None


def _first_value(data: bytes, start: int) -> tuple[Any, str]:
    for size in _WINDOWS:
        text = data[start : start + size].decode(errors="surrogateescape")
        try:
            value, end = _DECODER.raw_decode(text)
            return value, text[:end]
        except json.JSONDecodeError as error:
            reason, place = quoted(f"{error.msg}: column {error.colno}", 100), error.pos
    if len(data) - start > MAX_RECORD and "\n" not in text:
        raise FormattingError(
            Message("The line is over {size} MB, the limit for a record.", size=MAX_RECORD // MEGABYTE)
        )
    kind = UnfinishedError if place == 0 or _BROKEN_OFF.fullmatch(text, place) else FormattingError
    raise kind(Message("The line is cut short, or isn't valid JSON: {reason}.", reason=reason))


def _is_too_deep(value: dict[str, Any]) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for values in inside for each in values if isinstance(each, dict | list)]
    return bool(level)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise FormattingError(
                Message(
                    "The line has the key {key} twice, which JSON readers treat differently.", key=quoted(key)
                )
            )
        found[key] = value
    return found


def _whole_number(text: str) -> int:
    return _refuse_number(text) if text == "-0" or len(text) > _MAX_DIGITS else int(text)


def _refuse_number(text: str) -> NoReturn:
    raise FormattingError(
        Message(
            "The line has the number {number}, but a log has only plain whole numbers.",
            number=quoted(text, 24),
        )
    )


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats,
    parse_int=_whole_number,
    parse_float=_refuse_number,
    parse_constant=_refuse_number,
)
