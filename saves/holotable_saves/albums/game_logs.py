"""The logs of games for keeps. Those in the bin count, but not imports, copies or games played on."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from holotable_core.albums.events import GameEnded
from holotable_core.albums.results import rivals_in
from holotable_core.engine.events import Started
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.table import Table
from holotable_saves.albums.album_file import about, album_path
from holotable_saves.errors import FileError
from holotable_saves.files.home import Folder
from holotable_saves.library.saved_games import check_readable, log_files
from holotable_saves.log.reader import Log, read_log, read_log_bytes
from holotable_saves.log.strict_json import MAX_RECORD

_OWN: tuple[Folder, ...] = ("bin", "games")


class GameLog(NamedTuple):
    """A log that has been replayed as far as it is valid."""

    log: Log
    table: Table
    fault: Message | None
    seats: dict[Path, int]  # By the path of each album that is at stake.

    @property
    def is_finished(self) -> bool:
        return self.table.winner is not None

    @property
    def is_from_1_0(self) -> bool:
        """Whether it may be, since it has nothing that came later."""
        return self.log.started.format == 1 and not rivals_in(self.log.started)


def _seats(started: Started) -> dict[Path, int]:
    stakes = [(seat, player.album) for seat, player in enumerate(started.players)]
    return {album_path(stake.name, started.pack.name): seat for seat, stake in stakes if stake}


def checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


class GameLogs:
    """By their games' ids. Each is read at most once, and only if it is asked for."""

    def __init__(self) -> None:
        check_readable(_OWN)  # Or every game would look lost.
        self.paths = {path.stem: path for path in log_files(*_OWN)}
        self._read: dict[str, GameLog | FileError | None] = {}  # None for a log that doesn't count.

    def get(self, game: str) -> GameLog | None:
        found = self._find(game)
        return found if isinstance(found, GameLog) else None

    def is_unreadable(self, game: str) -> bool:
        return isinstance(self._find(game), FileError)

    def others(self, known: Collection[str]) -> Iterator[tuple[str, bytes]]:
        """The ids of any further games that may be for keeps, with their first lines."""
        for game, path in self.paths.items():
            if game not in known:
                with suppress(OSError), path.open("rb") as file:
                    first = file.readline(MAX_RECORD)
                    if b'"album"' in first or not first.startswith(b'{"by":"table",'):
                        yield game, first

    def problem(self, game: str, end: GameEnded | None = None) -> Message | None:
        """What is wrong with the log of a game, which ended as the album says if it has an `end`."""
        if (path := self.paths.get(game)) is None:
            return Message(
                "The log {file} is missing from the saved games and the bin.", file=f"{game}.jsonl"
            )
        with suppress(FileError):
            if end and checksum(read_log_bytes(path)) == end.checksum:
                return None
        found = self._find(game)
        cause: Message | None = Message("It is not the game that the album recorded.")
        if isinstance(found, FileError):
            cause = found.problem
        elif found and (found.fault or not end or found.log.fingerprint == end.fingerprint):
            cause = found.fault
        return about(path, sentences(Message("This log is damaged."), cause)) if cause else None

    def _find(self, game: str) -> GameLog | FileError | None:
        if game not in self._read and (path := self.paths.get(game)):
            self._read[game] = None
            try:
                log = read_log(path)
            except FileError as error:
                self._read[game] = error
            else:
                if log.started.id == game and log.started.for_keeps and log.started.parent is None:
                    table, fault = log.fold()
                    self._read[game] = GameLog(
                        log, table, fault.message if fault else None, _seats(log.started)
                    )
        return self._read.get(game)
