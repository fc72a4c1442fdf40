"""A game being played. Every event is on disk before the table knows of it."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Event, Started
from holotable_core.engine.game import Game
from holotable_core.engine.table import Entry, Table
from holotable_saves import shelf
from holotable_saves.errors import SaveError
from holotable_saves.importing import import_log, mark_as_moved, was_moved
from holotable_saves.journal import Journal
from holotable_saves.log import read_log
from holotable_saves.records import seal
from holotable_saves.shell import shell_word
from holotable_saves.strict_json import MAX_RECORD
from holotable_saves.text_files import MEGABYTE


def fresh_seed() -> str:
    return os.urandom(16).hex()


def could_be_fresh(seed: str) -> bool:
    """A log may claim that nobody chose its seed, but `hoth` was chosen."""
    return re.fullmatch("[0-9a-f]{32}", seed) is not None


class Sitting:
    """A table, and the log that it is written to."""

    def __init__(self, table: Table, journal: Journal, fingerprint: str) -> None:
        self.table = table
        self.journal = self._adopted(journal)
        self.fingerprint = fingerprint
        self._open = True
        self._left: list[Journal] = []  # Files that the game has moved from. They stay locked.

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
        if not log.appendable and not shelf.is_shelved(path):
            with suppress(SaveError):  # With no home to write to, the clean copy takes the file's place.
                path = import_log(log).path
        journal, locked, table = Journal.reopen(path)
        if not log.appendable:
            journal.notices.append(
                "This log had another encoding or formatting, so play goes on in a clean copy."
            )
        if locked.torn:
            journal.notices.append(
                "The last line was cut short. It has been set aside, and nothing else was lost."
            )
        return cls(table, journal, locked.fingerprint)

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

    def take_notices(self) -> str:
        """What the player has yet to hear about the file."""
        notices, self.journal.notices = self.journal.notices, []
        return " ".join(notices)

    def rename(self, title: str) -> None:
        """Give the game a title. One opened from elsewhere joins the saved games, where titles are."""
        if not shelf.is_shelved(self.path) and not was_moved(self.path):
            self._move(shelf.unused_path("games/imported", shelf.id_of(self.table.started)))
        shelf.rename(self.path, title)

    def continue_in(self, folder: Path) -> None:
        """Go on in a copy in another folder, when this one can't be written to."""
        belongs_at_home = shelf.is_shelved(self.path) or was_moved(self.path)
        self._move(folder / self.path.name)
        if belongs_at_home and self.table.started.for_keeps:
            mark_as_moved(self.path)
        file = shell_word(str(self.path))
        self.journal.notices.append(
            f"The game now goes on in {self.path}. Open it with holotable resume and that path. "
            f"To bring it back among the saved games later: holotable import {file}"
        )

    def keep_safe(self) -> None:
        if self._open:
            self.journal.keep_safe()

    def close(self) -> None:
        """It may leave notices, since the file may have been replaced after the last move."""
        try:
            self.keep_safe()
        except SaveError as error:
            self.journal.notices.append(f"The saved game may lack some of your moves. {error}")
        self._open = False
        for journal in self.journal, *self._left:
            journal.close()

    def _move(self, path: Path) -> None:
        journal = self._adopted(Journal.create(path, bytes(self.journal.content)))
        self._left.append(self.journal)
        self.journal = journal

    def _adopted(self, journal: Journal) -> Journal:
        if self.table.started.for_keeps:
            journal.insist_on_its_name()
        return journal
