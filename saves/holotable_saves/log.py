"""Reading a log, however it is spelled, as far as its lines and hashes hold. Reading never writes."""

import codecs
import re
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Union

import msgspec

from holotable_core.engine.errors import IllegalMoveError
from holotable_core.engine.events import TABLE_EVENTS, Event, Started
from holotable_core.engine.game import Game
from holotable_core.engine.table import Table
from holotable_saves.errors import Fault, FileError
from holotable_saves.header import read_header
from holotable_saves.records import Record, canonical, chain, unseal
from holotable_saves.strict_json import MAX_RECORD, SpellingError, UnfinishedError, respell
from holotable_saves.text_files import MEGABYTE, read_bytes, wide_encoding

MAX_LOG = 16 * MEGABYTE

_MOST_QUOTED = 300  # Characters of a stranger's line in a message.
_BLANK = re.compile(rb"[ \t\r\n]*+")
_ANY_OBJECT = msgspec.json.Decoder(dict[str, Any])
_ALTERED = "The record doesn't match its hash, so it was changed after it was written."


@dataclass
class Log:
    """The sound records of a file. The lists run in step, by record number."""

    path: Path
    game: Game
    started: Started
    records: list[Record[Event]] = field(default_factory=list)
    lines: list[bytes] = field(default_factory=list)  # Canonical, without their line ends.
    line_numbers: list[int] = field(default_factory=list)
    fault: Fault | None = None  # Why reading stopped early.
    suspect: Event | None = None  # The event on that line, if it could be read.
    torn: bytes = b""  # What a write that was cut short left at the end.
    appendable: bool = True  # UTF-8 with one record a line, so that more lines can follow.

    @property
    def fingerprint(self) -> str:
        return self.records[-1].hash

    def clean(self) -> bytes:
        """The log as Holotable writes it."""
        return b"\n".join(self.lines) + b"\n"

    def fold(self) -> tuple[Table, Fault | None]:
        """A table that has played every record that holds, and the first that doesn't."""
        table = Table(self.game, self.started)
        if self.fault and self.fault.line == self.line_numbers[0]:
            return table, self.fault
        try:
            for record in self.records[1:]:
                table.play(record.event, record.by)
            if self.suspect:  # The rule that a change broke says more than its hash does.
                table.check(self.suspect)
        except IllegalMoveError as error:
            n, found = len(table.history), error.found[:_MOST_QUOTED]
            if n < len(self.records):
                return table, Fault(self.line_numbers[n], error.rule, error.expected, found)
            assert self.fault
            return table, Fault(self.fault.line, f"{self.fault.rule} {error.rule}", error.expected, found)
        return table, self.fault


def read_log(path: str | PathLike[str]) -> Log:
    """Raises `FileError` if the file has no usable record 0. A later fault is the log's `fault`."""
    path = Path(path)
    return parse_log(read_bytes(path, "log", MAX_LOG), path)


def parse_log(raw: bytes, path: Path) -> Log:
    data = _as_utf8(raw)
    reader = _Reader(data.rstrip(b"\0"))
    try:
        line = reader.first_line()
        game, record = read_header(line)
    except FileError as error:
        raise FileError(f"{path} {error}") from None
    log = Log(path, game, record.event, [record], [line], [reader.line_number])
    if record.hash != (expected := chain("", unseal(line))):
        log.fault = Fault(reader.line_number, _ALTERED, expected, record.hash[:40])
    else:
        _read_on(log, reader)
    log.torn += data[len(reader.data) :]
    log.appendable = reader.one_a_line and raw.endswith(data)
    return log


def _read_on(log: Log, reader: "_Reader") -> None:
    decoder = _decoder(log.game)
    previous = log.fingerprint
    while reader.skip_blanks():
        try:
            record, line = reader.record(decoder)
        except (SpellingError, msgspec.ValidationError) as error:
            if isinstance(error, UnfinishedError) and (scrap := reader.scrap()):
                log.torn = scrap
            else:
                what = error if isinstance(error, SpellingError) else f"is no record of this game ({error})"
                log.fault = Fault(reader.line_number, f"This line {str(what)[:_MOST_QUOTED]}.")
            return
        if reader.shares_a_line:
            log.fault = Fault(reader.line_number, "Each record begins a line of its own, and here are two.")
            return
        n = len(log.records)
        if record.n != n:
            rule = "Records are numbered in order, so one is missing, repeated or moved."
            log.fault = Fault(reader.line_number, rule, f"record {n}", f"record {record.n}")
            return
        if record.hash != (previous := chain(previous, unseal(line))):
            log.fault, log.suspect = (
                Fault(reader.line_number, _ALTERED, previous, record.hash[:40]),
                record.event,
            )
            return
        log.records.append(record)
        log.lines.append(line)
        log.line_numbers.append(reader.line_number)


@cache
def _decoder(game: Game) -> "msgspec.json.Decoder[Record[Event]]":
    events: Any = Union[(*game.events, *TABLE_EVENTS)]
    return msgspec.json.Decoder(Record[events])


def _as_utf8(data: bytes) -> bytes:
    if encoding := wide_encoding(data):
        data = data.decode(encoding, "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    return data if b"\n" in data else data.replace(b"\r", b"\n")


class _Reader:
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
        line, self._end = respell(data, start)
        self.one_a_line &= data.find(b"\n", start, self._end) < 0
        return decoder.decode(line), line

    def first_line(self) -> bytes:
        """The error completes "This file ..."."""
        if not self.skip_blanks():
            raise FileError("is empty, so it holds no game. Name another file.")
        opening = self.data[self._start : self._start + 512]
        if opening.startswith(b"["):
            raise FileError(
                "is a JSON array or other text, not a log, which has one record a line. Name another file."
            )
        if not opening.startswith(b"{"):
            kind = "binary data" if re.search(rb"[\0-\x08\x0e-\x1a]", opening) else "text of another kind"
            raise FileError(f"is {kind}, not a Holotable log. Name a .jsonl file of a game.")
        try:
            return self.record(_ANY_OBJECT)[1]
        except SpellingError as error:
            raise FileError(
                f"is no Holotable log, or a damaged one: its first line {error}. Get a fresh copy."
            ) from None

    def scrap(self) -> bytes:
        """The rest of the text, if it is a line that never got its end."""
        return b"" if self.data.find(b"\n", self._start) >= 0 else self.data[self._start :]
