"""The usual complaints of the TOML, JSON and CSV parsers, which give them only in English, as messages."""

import re
from functools import cache

from holotable_core.engine.messages import Message, pieces_of, verbatim


def parser_reason(text: str) -> Message:
    """The same text, in a form that can be translated if it is a usual one."""
    for template, pattern in _patterns():
        if found := pattern.fullmatch(text):
            slots = found.groupdict()
            if "reason" in slots:
                slots["reason"] = parser_reason(slots["reason"])
            return Message(template, **slots)
    return verbatim(text)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    def pattern(template: str) -> re.Pattern[str]:
        pieces = (
            re.escape(words) + (f"(?P<{slot}>.+)" if slot else "") for words, slot, _ in pieces_of(template)
        )
        return re.compile("".join(pieces))

    return [(message.template, pattern(message.template)) for message in _usual()]


def _usual() -> tuple[Message, ...]:
    """In the parsers' exact words. A `reason` is another of these."""
    return (
        # From tomllib.
        # Translators: this and the messages after it are a parser's reasons for refusing a file.
        Message("{reason} (at line {line}, column {column})", reason="", line="", column=""),
        Message("{reason} (at end of document)", reason=""),
        Message("Invalid value"),
        Message("Invalid statement"),
        Message("Invalid initial character for a key part"),
        Message("Expected newline or end of document after a statement"),
        Message("Expected '=' after a key in a key/value pair"),
        Message("Expected ']' at the end of a table declaration"),
        Message("Expected ']]' at the end of an array declaration"),
        Message("Cannot overwrite a value"),
        Message("Cannot declare {key} twice", key=""),
        Message("Duplicate inline table key {key}", key=""),
        Message("Unclosed array"),
        Message("Unclosed inline table"),
        Message("Unterminated string"),
        Message("Unescaped '\\' in a string"),
        Message("Illegal character {character}", character=""),
        Message("Found invalid character {character}", character=""),
        # From json.
        Message("Expecting value"),
        Message("Expecting {character} delimiter", character=""),
        Message("Expecting property name enclosed in double quotes"),
        # From csv.
        Message("field larger than field limit ({limit})", limit=""),
        # From msgspec.
        Message("{reason} - at {place}", reason="", place=""),
        Message("Object missing required field {key}", key=""),
        Message("Object contains unknown field {key}", key=""),
        Message("Invalid value {value}", value=""),
        Message("Invalid enum value {value}", value=""),
        Message("Expected {wanted}, got {found}", wanted="", found=""),
        Message("Expected {kind} of length {limit}", kind="", limit=""),
        Message("Expected {wanted}", wanted=""),
    )
