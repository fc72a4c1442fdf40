"""A game being played. Every event is on disk before the table knows of it."""

import os
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Event, Started
from holotable_core.engine.game import Game
from holotable_core.engine.table import Entry, Table
from holotable_saves import shelf
from holotable_saves.disk import Lock
from holotable_saves.importing import import_log
from holotable_saves.journal import Journal
from holotable_saves.log import read_log
from holotable_saves.records import seal
from holotable_saves.strict_json import MAX_RECORD
from holotable_saves.text_files import MEGABYTE


def fresh_seed() -> str:
    return os.urandom(16).hex()


def could_be_fresh(seed: str) -> bool:
    """A log may claim that nobody chose its seed, but `hoth` was chosen."""
    return re.fullmatch("[0-9a-f]{32}", seed) is not None


class Sitting:
    """A table, and the log that it is written to."""

    def __init__(self, table: Table, journal: Journal, fingerprint: str, notice: str = "") -> None:
        self.table = table
        self.journal = journal
        self.fingerprint = fingerprint
        self.notice = notice  # What the player should hear about the file.

    @classmethod
    def begin(cls, game: Game, started: Started, inherited: Sequence[Event] = ()) -> Self:
        """A new saved game, with an id and a date of its own."""
        game_id = os.urandom(6).hex()
        date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        table = Table(game, replace(started, id=game_id, date=date))
        for event in inherited:
            table.play(event)
        content, fingerprint = seal(table.history)
        if content.index(b"\n") >= MAX_RECORD:
            limit = f"{MAX_RECORD // MEGABYTE} MB, the limit for a record"
            raise SetupError(f"The pack and the collections come to over {limit}. Bring fewer cards.")
        return cls(table, Journal.create(shelf.unused_path("games", game_id), content), fingerprint)

    @classmethod
    def resume(cls, path: Path) -> Self:
        log = read_log(path)
        notice = ""
        if not log.appendable:
            notice = "This log was spelled another way, so play goes on in a clean copy."
            if not shelf.is_shelved(path):
                path = import_log(log).path
        lock = Lock(path)
        try:
            log = read_log(path)  # Again, now that nobody else can add to it.
            table = log.sound_table()
            if log.torn:
                notice = "The last line was cut short. It has been set aside, and nothing else was lost."
            return cls(table, Journal.reopen(log, lock), log.fingerprint, notice)
        except BaseException:
            lock.release()
            raise

    @property
    def path(self) -> Path:
        return self.journal.path

    def play(self, *events: Event) -> None:
        """Check, save, and only then make one event, or a run of choices. On any error nothing changes."""
        table = self.table
        entries: list[Entry] = [(table.check(events[0]), events[0])]
        if len(events) > 1:
            trial = table.copy()
            entries = [(trial.play(event), event) for event in events]
        lines, fingerprint = seal(entries, len(table.history), self.fingerprint)
        self.journal.append(lines)
        self.fingerprint = fingerprint
        for event in events:
            table.play(event)

    def rename(self, title: str) -> None:
        """Give the game a title. One opened from elsewhere joins the saved games, where titles are."""
        if not shelf.is_shelved(self.path):
            self._move(shelf.unused_path("games/imported", shelf.id_of(self.table.started)))
        shelf.rename(self.path, title)

    def continue_in(self, folder: Path) -> None:
        """Go on in a copy in another folder, when this one can't be written to."""
        self._move(folder / self.path.name, locks=folder)

    def close(self) -> None:
        self.journal.close()

    def _move(self, path: Path, locks: Path | None = None) -> None:
        journal = Journal.create(path, bytes(self.journal.content), locks)
        self.journal.close()
        self.journal = journal
