"""Finding the records in the bytes of a log, in any encoding or formatting."""

import codecs
import json
import re
from contextlib import suppress
from typing import Any

import msgspec

from holotable_core.engine.messages import Message, sentences
from holotable_saves.errors import FileError
from holotable_saves.log.records import canonical, canonical_lines
from holotable_saves.log.strict_json import MAX_RECORD, FormattingError, to_canonical

_BLANK = re.compile(rb"[ \t\r\n]*+")
_ANY_OBJECT = msgspec.json.Decoder(dict[str, Any])


def as_utf8(data: bytes) -> bytes:
    # Zero bytes at the start are damage, unless they are the high bytes of a wide character.
    encoding = json.detect_encoding(data)
    if not encoding.startswith("utf-8") and data[:64].decode(encoding, "replace").count("\0") == 0:
        data = data.decode(encoding, "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    return data if b"\n" in data else data.replace(b"\r", b"\n")


class Scanner:
    """Steps through the records of a text. Only one that isn't canonical gets the strict reading."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.line_number = 1  # Of the latest record.
        self.one_a_line = True
        self.shares_a_line = False  # Whether the latest record begins where another ends.
        self._start = self._end = 0

    def skip_blanks(self) -> bool:
        """Move to the next record, if there is one."""
        blank = _BLANK.match(self.data, self._end)
        assert blank
        self.shares_a_line = b"\n" not in blank[0]
        self.line_number += self.data.count(b"\n", self._start, blank.end())
        self._start = self._end = blank.end()
        return self._start < len(self.data)

    def record(self, decoder: msgspec.json.Decoder[Any]) -> tuple[Any, bytes]:
        """The value here, and its canonical line."""
        data, start = self.data, self._start
        end = data.find(b"\n", start, start + MAX_RECORD)
        if end > 0:
            line = data[start:end].removesuffix(b"\r")
            try:
                value = decoder.decode(line)
                if canonical(value) == line:
                    self._end = end
                    return value, line
            except (ValueError, RecursionError):
                pass  # The strict reading will say what is wrong.
        line, self._end = to_canonical(data, start)
        self.one_a_line &= data.find(b"\n", start, self._end) < 0
        return decoder.decode(line), line

    def canonical_rest(self, decoder: msgspec.json.Decoder[Any]) -> tuple[list[Any], list[bytes]]:
        """All further values and their lines if every one is canonical, or else none. It doesn't move."""
        rest = self.data[self._end + 1 :]
        with suppress(ValueError, RecursionError):
            if (
                self.data.startswith(b"\n", self._end)
                and canonical_lines(values := decoder.decode_lines(rest)) == rest
            ):
                lines = rest.splitlines()
                if max(map(len, lines), default=0) < MAX_RECORD:
                    return values, lines
        return [], []

    def first_record(self) -> tuple[dict[str, Any], bytes]:
        """Raises `FileError`, without the file's name."""
        if not self.skip_blanks():
            raise FileError(Message("This file is empty, so it has no game. Name another file."))
        opening = self.data[self._start : self._start + 512]
        if opening.startswith(b"{"):
            try:
                return self.record(_ANY_OBJECT)
            except FormattingError as error:
                problem = Message("This file is not a Holotable log, or its first line is damaged.")
                raise FileError(
                    sentences(problem, error.message, Message("Get a fresh copy of it."))
                ) from None
        if opening.startswith(b"["):
            problem = Message(
                "This file is a JSON array or other text, not a log, which has one record a line."
            )
        elif re.search(rb"[\0-\x08\x0e-\x1a]", opening):
            problem = Message("This file is binary data, not a Holotable log.")
        else:
            problem = Message("This file is text of another kind, not a Holotable log.")
        raise FileError(sentences(problem, Message("Name a game's .jsonl file.")))

    def unfinished_line(self) -> bytes:
        """The rest of the text, if it is a line that never got its end."""
        return b"" if self.data.find(b"\n", self._start) >= 0 else self.data[self._start :]
