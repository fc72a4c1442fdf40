"""Reading a log in any encoding or formatting, as far as its lines and hashes are valid. It never writes."""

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
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.table import Table
from holotable_core.engine.text import quoted
from holotable_saves.errors import DamagedError, Fault, FileError
from holotable_saves.files.text_files import MEGABYTE, read_bytes
from holotable_saves.log.header import read_header
from holotable_saves.log.records import Record, chain, is_chain, unseal
from holotable_saves.log.redaction import redacted
from holotable_saves.log.scanner import Scanner, as_utf8
from holotable_saves.log.strict_json import FormattingError, UnfinishedError

MAX_LOG = 16 * MEGABYTE

_MOST_QUOTED = 300  # Characters of a stranger's line in a message.
_ENDED = re.compile(rb'"type"\s*:\s*"(?:ended|abandoned)"')
_TAIL = 1_024  # Bytes, enough for the last record in any formatting.
_ALTERED = Message("The record doesn't match its hash, so it was changed after it was written.")
_OUT_OF_ORDER = Message("Records are numbered in order, so one is missing, repeated or moved.")
_TWO_ON_A_LINE = Message("Each record must have a line of its own, and this line has two.")
_A_LOG = Message("a log")


@dataclass
class Log:
    """The records of a file that could be read. Each list is indexed by record number."""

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
    has_an_end: bool = False  # Whether the file closes with an end or an abandonment, even beyond a fault.
    is_just_played: bool = False  # By this process, wherever its file now is.

    @property
    def fingerprint(self) -> str:
        return self.records[-1].hash

    @property
    def is_sealed(self) -> bool:
        """Nothing reveals a game across machines, or a daily challenge that counts, while it goes on."""
        daily = self.started.daily
        return (daily.counts if daily else self.started.is_hosted) and not self.has_an_end

    @property
    def how_to_reveal(self) -> Message:
        if not self.is_sealed:
            return Message("Add --reveal to see its secrets.")
        if self.started.daily:
            return Message("A daily challenge keeps its secrets until it is over.")
        return Message(
            "A game across machines keeps its secrets until it is over. "
            "Its host can end it for good with: holotable abandon {save}",
            save=self.started.id or "",
        )

    def check_not_sealed(self) -> None:
        if self.is_sealed:
            raise FileError(sentences(Message("The game is unfinished."), self.how_to_reveal), self.path)

    def clean(self) -> bytes:
        """The log as Holotable writes it."""
        return b"\n".join(self.lines) + b"\n"

    def fold(self, *, reveal: bool = False) -> tuple[Table, Fault | None]:
        """A table that has played every valid record, and the first fault.

        The fault keeps the secrets of an unfinished game, unless told to `reveal` them. That raises
        `FileError` for a sealed one.
        """
        if reveal:
            self.check_not_sealed()
        table = Table(self.game, self.started)
        if self.fault and self.fault.line == self.line_numbers[0]:
            return table, self.fault
        try:
            for record in self.records[1:]:
                table.play(record.event, record.by)
            if self.suspect:  # The rule that a change broke says more than its hash does.
                table.check(self.suspect)
        except IllegalMoveError as error:
            return table, self._broken_rule(table, error, reveal or self.has_an_end)
        return table, self.fault

    def valid_table(self) -> Table:
        """The table of a valid log. Raises `DamagedError` for any other."""
        table, fault = self.fold()
        if fault:
            raise DamagedError.at(self.path, fault)
        return table

    def _broken_rule(self, table: Table, error: IllegalMoveError, reveal: bool) -> Fault:
        if (n := len(table.history)) < len(self.records):
            line, rule, event = self.line_numbers[n], error.rule, self.records[n].event
        else:
            assert self.fault
            assert self.suspect
            line, rule, event = self.fault.line, sentences(self.fault.rule, error.rule), self.suspect
        fault = Fault(line, rule, error.expected, error.found[:_MOST_QUOTED])
        return fault if reveal else redacted(fault, table, event)


def read_log(path: str | PathLike[str]) -> Log:
    """Raises `FileError` if the file has no usable record 0. A later fault is the log's `fault`."""
    path = Path(path)
    return parse_log(read_log_bytes(path), path)


def read_log_bytes(path: Path) -> bytes:
    return read_bytes(path, _A_LOG, MAX_LOG)


def parse_log(raw: bytes, path: Path) -> Log:
    data = as_utf8(raw)
    scanner = Scanner(data.rstrip(b"\0"))
    try:
        first, line = scanner.first_record()
        game, record = read_header(first)
    except FileError as error:
        raise FileError(error.problem, path) from None
    log = Log(path, game, record.event, [record], [line], [scanner.line_number])
    if record.hash != (expected := chain("", unseal(line))):
        log.fault = Fault(scanner.line_number, _ALTERED, expected, record.hash[:40])
    elif not _read_at_once(log, scanner):
        log.fault = _read_on(log, scanner)
    log.has_an_end = _ENDED.search(scanner.data.removesuffix(log.torn).rstrip()[-_TAIL:]) is not None
    log.torn += data[len(scanner.data) :]
    log.appendable = scanner.one_a_line and raw.endswith(data)
    return log


def _read_at_once(log: Log, scanner: Scanner) -> bool:
    """The quick way, for a log that is just as it was written. In any doubt it reads nothing."""
    records, lines = scanner.canonical_rest(_decoder(log.game))
    if not records or not is_chain(log.fingerprint, records, lines):
        return False
    log.records += records
    log.lines += lines
    log.line_numbers += range(scanner.line_number + 1, scanner.line_number + 1 + len(lines))
    return True


def _read_on(log: Log, scanner: Scanner) -> Fault | None:
    """The careful way, which finds the first fault."""
    while scanner.skip_blanks():
        number, n = scanner.line_number, len(log.records)
        try:
            record, line = scanner.record(_decoder(log.game))
        except FormattingError as error:
            log.torn = scanner.unfinished_line() if isinstance(error, UnfinishedError) else b""
            return None if log.torn else Fault(number, error.message)
        except msgspec.ValidationError as error:
            reason = quoted(str(error), _MOST_QUOTED)
            return Fault(number, Message("The line is not a record of this game: {reason}.", reason=reason))
        if scanner.shares_a_line:
            return Fault(number, _TWO_ON_A_LINE)
        if record.n != n:
            return Fault(number, _OUT_OF_ORDER, Message("record {n}", n=n), Message("record {n}", n=record.n))
        if record.hash != (expected := chain(log.fingerprint, unseal(line))):
            log.suspect = record.event
            return Fault(number, _ALTERED, expected, record.hash[:40])
        log.records.append(record)
        log.lines.append(line)
        log.line_numbers.append(number)
    return None


@cache
def _decoder(game: Game) -> "msgspec.json.Decoder[Record[Event]]":
    events: Any = Union[(*game.events, *TABLE_EVENTS)]
    return msgspec.json.Decoder(Record[events])
