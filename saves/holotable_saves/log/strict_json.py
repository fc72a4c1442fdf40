"""The slow reading, for a record that isn't in the canonical form.

It refuses whatever two JSON readers might read differently, so a log means the same to all of them.
"""

import json
import re
from typing import Any, NoReturn

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.engine.text import quoted
from holotable_saves.files.parser_reasons import parser_reason
from holotable_saves.files.text_files import MEGABYTE
from holotable_saves.log.records import canonical

MAX_RECORD = MEGABYTE
MAX_DEPTH = 16
_MAX_DIGITS = 15  # Any reader's floating point stores these exactly.

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}]')
_OTHER_VALUE = re.compile(rb'[-0-9"\[]|true|false|null')
_NOT_AN_OBJECT = Message("The line isn't a JSON object.")


class FormattingError(HolotableError):
    """A line is not the plain JSON that a log must have."""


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
        raise FormattingError(
            Message(
                "The line isn't valid JSON ({reason}: column {column}).",
                reason=parser_reason(error.msg),
                column=error.colno,
            )
        ) from None
    except UnicodeError:
        raise FormattingError(Message("The line has something that isn't a character in UTF-8.")) from None


def _end_of_object(data: bytes, start: int) -> int:
    if _OTHER_VALUE.match(data, start):
        raise FormattingError(_NOT_AN_OBJECT)
    opens = data.startswith(b"{", start)
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(data, start, start + MAX_RECORD) if opens else ():
        depth += (token[0] in b"[{") - (token[0] in b"]}")
        if depth > MAX_DEPTH:
            raise FormattingError(
                Message("The line is nested more than {most} deep, the limit for a record.", most=MAX_DEPTH)
            )
        if depth == 0:
            return token.end()
    line_end = data.find(b"\n", start)
    if (len(data) if line_end < 0 else line_end) - start > MAX_RECORD:
        raise FormattingError(
            Message("The line is over {size} MB, the limit for a record.", size=MAX_RECORD // MEGABYTE)
        )
    raise UnfinishedError(Message("The line is cut short.") if opens else _NOT_AN_OBJECT)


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
