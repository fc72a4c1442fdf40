"""The slow reading, for a record that isn't spelled canonically.

It refuses whatever two JSON readers might read differently, so a log means the same to all of them.
"""

import json
import re
from typing import Any, NoReturn

from holotable_core.engine.text import quoted
from holotable_saves.files.text_files import MEGABYTE
from holotable_saves.log.records import canonical

MAX_RECORD = MEGABYTE
MAX_DEPTH = 16
_MAX_DIGITS = 15  # Any reader's floating point holds these exactly.

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')
_OTHER_VALUE = re.compile(rb'[-0-9"\[]|true|false|null')


class FormattingError(ValueError):
    """The message completes "This line ..."."""


class UnfinishedError(FormattingError):
    """No reader could make anything of the text, as when a write was cut short."""


def to_canonical(data: bytes, start: int) -> tuple[bytes, int]:
    """The canonical form of the JSON object at `start`, which may span lines, and where it ends."""
    end = _end_of_object(data, start)
    try:
        value = json.loads(
            data[start:end].decode(),
            object_pairs_hook=_without_repeats,
            parse_int=_whole_number,
            parse_float=_refuse_number,
            parse_constant=_refuse_number,
        )
        return canonical(value), end
    except json.JSONDecodeError as error:
        raise FormattingError(f"isn't valid JSON ({error.msg.lower().removesuffix(' at')})") from None
    except UnicodeError:
        raise FormattingError("holds something that isn't a character in UTF-8") from None


def _end_of_object(data: bytes, start: int) -> int:
    if _OTHER_VALUE.match(data, start):
        raise FormattingError("isn't a JSON object")
    opens = data.startswith(b"{", start)
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(data, start, start + MAX_RECORD) if opens else ():
        depth += (token[0] in b"[{") - (token[0] in b"]}")
        if depth > MAX_DEPTH:
            raise FormattingError(f"is nested more than {MAX_DEPTH} deep, the limit for a record")
        if depth == 0:
            return token.end()
    line_end = data.find(b"\n", start)
    if (len(data) if line_end < 0 else line_end) - start > MAX_RECORD:
        raise FormattingError(f"is over {MAX_RECORD // MEGABYTE} MB, the limit for a record")
    raise UnfinishedError("is cut short" if opens else "isn't a JSON object")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise FormattingError(f"has the key {quoted(key)} twice, which JSON readers treat differently")
        found[key] = value
    return found


def _whole_number(text: str) -> int:
    return _refuse_number(text) if text == "-0" or len(text) > _MAX_DIGITS else int(text)


def _refuse_number(text: str) -> NoReturn:
    raise FormattingError(f"has the number {quoted(text, 24)}, where a log has only plain whole numbers")
