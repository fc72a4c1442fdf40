"""A game being played. Every event is on disk before the table knows of it."""

import os
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from threading import RLock
from typing import Protocol, Self

from msgspec.structs import replace

from holotable_core.engine.errors import HolotableError, SetupError
from holotable_core.engine.events import Ended, Event, Started
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.table import Entry, Table
from holotable_saves.errors import BusyError, FileError, SaveError
from holotable_saves.files.shell import shell_word
from holotable_saves.files.text_files import MEGABYTE
from holotable_saves.library import saved_games
from holotable_saves.library.dailies import check_no_spoiler
from holotable_saves.library.importing import import_log, mark_as_moved, was_moved
from holotable_saves.library.last_played import PlayTimer
from holotable_saves.library.log_writer import LogWriter
from holotable_saves.library.saved_games import is_own_log
from holotable_saves.log.reader import Log, parse_log, read_log
from holotable_saves.log.records import id_of, now, seal
from holotable_saves.log.strict_json import MAX_RECORD


def fresh_seed() -> str:
    return os.urandom(16).hex()


def fresh_id() -> str:
    return os.urandom(6).hex()


class SaveFile(Protocol):
    """What a front end may do with the game's file. None of it shows a secret."""

    @property
    def path(self) -> Path: ...

    @property
    def is_for_keeps(self) -> bool:
        """Whether its result will count for an album."""

    def take_notices(self) -> Message: ...

    def rename(self, title: str) -> None: ...

    def continue_in(self, folder: Path) -> None: ...

    def keep_safe(self) -> None: ...

    def finished_log(self) -> Log: ...

    def close(self) -> None: ...


class OpenGame:
    """A table, and the log that it is written to. Any thread may work on the file, one at a time."""

    def __init__(self, table: Table, writer: LogWriter, fingerprint: str) -> None:
        self.table = table
        self.writer = self._adopted(writer)
        self.fingerprint = fingerprint
        self.is_for_keeps = table.started.for_keeps
        self._open = True
        self._file_lock = RLock()
        self._timer = PlayTimer()
        self._left: list[LogWriter] = []  # Files that the game has moved from. They stay locked.

    @classmethod
    def begin(cls, game: Game, started: Started, inherited: Sequence[Event] = (), game_id: str = "") -> Self:
        """A new saved game, with an id and a date of its own."""
        game_id = game_id or fresh_id()
        table = Table(game, replace(started, id=game_id, date=now()))
        for event in inherited:
            table.play(event)
        content, fingerprint = seal(table.history)
        if content.index(b"\n") >= MAX_RECORD:
            raise SetupError(
                Message(
                    "The pack and the collections come to over {size} MB, the limit for a record. "
                    "Bring fewer cards.",
                    size=MAX_RECORD // MEGABYTE,
                )
            )
        open_game = cls(
            table, LogWriter.create(saved_games.unused_path("games", game_id), content), fingerprint
        )
        open_game._note_the_time()
        return open_game

    @classmethod
    def resume(cls, path: Path) -> Self:
        check_no_spoiler(log := read_log(path))
        if not log.appendable and not saved_games.is_in_library(path):
            with suppress(SaveError):  # With no home to write to, the clean copy takes the file's place.
                path = import_log(log).path
        writer, locked, table = LogWriter.reopen(path)
        if not log.appendable:
            writer.notices.append(
                Message("This log had another encoding or formatting, so play continues in a clean copy.")
            )
        if locked.torn:
            writer.notices.append(
                Message("The last line was cut short. It has been set aside, and nothing else was lost.")
            )
        open_game = cls(table, writer, locked.fingerprint)
        open_game.update_albums()  # An album may not have heard of it yet.
        if open_game.is_for_keeps and not table.is_over and not open_game._counts():
            open_game.is_for_keeps = False
            open_game.tell(
                Message(
                    "This game doesn't count for any album, so no card changes hands. "
                    "It is a copy, or its album has gone on without it."
                )
            )
        return open_game

    @property
    def path(self) -> Path:
        return self.writer.path

    def save(self, *events: Event) -> None:
        """Check and write one event, or a run of choices. On any error nothing changes.

        It only reads the table, which must play the events next.
        """
        table = self.table
        entries: list[Entry] = [(table.check(events[0]), events[0])]
        if len(events) > 1:
            trial = table.copy()
            entries = [(trial.play(event), event) for event in events]
        lines, fingerprint = seal(entries, len(table.history), self.fingerprint)
        with self._file_lock:
            if not self._open:  # Its lock is gone, so a move now could fork the save.
                raise SaveError(Message("This game has been closed. Resume it to play on."))
            self.writer.append(lines)
            self.fingerprint = fingerprint
            self._note_the_time()
            if isinstance(events[-1], Ended):
                self.update_albums()

    def play(self, *events: Event) -> None:
        self.save(*events)
        for event in events:
            self.table.play(event)

    def update_albums(self, *, has_lock: bool = False) -> None:
        """A failure loses nothing, since an album catches up with its logs whenever it is opened."""
        if not self.table.started.for_keeps or not self._is_in_library:
            return
        from holotable_saves.albums.changes import lock_albums, record_game  # Most games have no album.

        try:
            with suppress(BusyError), nullcontext() if has_lock else lock_albums():
                record_game(self.path.stem)
        except HolotableError as error:
            self.tell(sentences(error.message, Message("The album will catch up with this game later.")))

    def tell(self, *notices: Message) -> None:
        self.writer.notices += notices

    def take_notices(self) -> Message:
        """What the player has yet to hear about the file."""
        notices = self.writer.notices
        return sentences(*[notices.pop(0) for _ in notices[:]])  # A write may be adding to them.

    def rename(self, title: str) -> None:
        """Give the game a title. One opened from elsewhere joins the saved games, where titles are."""
        if not self._is_in_library and not was_moved(self.path):
            self._move(saved_games.unused_path("games/imported", id_of(self.table.started)))
        saved_games.rename(self.path, title)

    def continue_in(self, folder: Path) -> None:
        """Go on in a copy in another folder, when this one can't be written to."""
        belongs_at_home = self._is_in_library or was_moved(self.path)
        self._move(folder / self.path.name)
        if belongs_at_home and self.table.started.for_keeps:
            mark_as_moved(self.path)
        self.tell(
            Message(
                "The game now continues in {path}. Open it with holotable resume and that path. "
                "To bring it back among the saved games later: holotable import {file}",
                path=str(self.path),
                file=shell_word(str(self.path)),
            )
        )

    def keep_safe(self) -> None:
        with self._file_lock:
            if self._open:
                self.writer.keep_safe()

    def finished_log(self) -> Log:
        """The whole log, once the game is over and has no secrets left."""
        assert self.table.is_over
        log = parse_log(bytes(self.writer.content), self.path)
        log.is_just_played = True
        return log

    def close(self) -> None:
        """It may leave notices, since the file may have been replaced after the last move."""
        with self._file_lock:
            try:
                self.keep_safe()
            except SaveError as error:
                self.tell(sentences(Message("The saved game may lack some of your moves."), error.message))
            self._open = False
            if self._is_in_library:
                self._timer.close(self.path)
            for writer in self.writer, *self._left:
                writer.close()

    def _counts(self) -> bool:
        from holotable_saves.albums.stored import Albums

        started = self.table.started
        try:
            return (is_own_log(self.path, started) or was_moved(self.path)) and Albums().counts(started)
        except FileError:  # Then `update_albums` has named the cause.
            return True

    def _move(self, path: Path) -> None:
        with self._file_lock:
            writer = self._adopted(LogWriter.create(path, bytes(self.writer.content)))
            self._left.append(self.writer)
            self.writer = writer
            self._note_the_time()

    def _note_the_time(self) -> None:
        if self._is_in_library:
            self._timer.moved(self.path)

    def _adopted(self, writer: LogWriter) -> LogWriter:
        self._is_in_library = saved_games.is_in_library(writer.path)
        if self.table.started.for_keeps:
            writer.insist_on_its_name()
        return writer
