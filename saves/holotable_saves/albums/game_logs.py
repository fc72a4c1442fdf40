"""The logs of games for keeps. Those in the bin count, but not imports, copies or games played on."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from sys import intern
from typing import NamedTuple

from msgspec.structs import replace

from holotable_core.albums.events import GameEnded
from holotable_core.albums.results import ending, rivals_in
from holotable_core.engine.events import Player, Stake, Started
from holotable_core.engine.messages import Message, sentences
from holotable_saves.albums.album_file import about, album_path
from holotable_saves.errors import FileError
from holotable_saves.files.home import OWN
from holotable_saves.library.saved_games import check_readable, log_files
from holotable_saves.log.reader import read_log, read_log_bytes
from holotable_saves.log.strict_json import MAX_RECORD


class GameLog(NamedTuple):
    """What albums need of a log, once it has been replayed. A thousand whole logs would fill the memory."""

    started: Started
    fingerprint: str
    fault: Message | None
    seats: dict[Path, int]  # By the path of each album that is at stake.
    end: GameEnded | None
    kept: dict[Path, Counter[str]]  # What each of those albums was left with, before any packet.

    @property
    def is_from_1_0(self) -> bool:
        """Whether it may be, since it has nothing that came later."""
        return self.started.format == 1 and not rivals_in(self.started)

    def player(self, album: Path) -> Player:
        return self.started.players[self.seats[album]]

    def stake(self, album: Path) -> Stake:
        stake = self.player(album).album
        assert stake
        return stake


def _replayed(path: Path) -> GameLog | Message | None:
    """For a log that can't be read, the reason. None for one that doesn't count."""
    try:
        log = read_log(path)
    except FileError as error:
        return error.problem
    if log.started.id != path.stem or not log.started.for_keeps or log.started.parent:
        return None
    # Every log lists a whole album's cards, so their names are shared.
    players = [replace(each, collection=tuple(map(intern, each.collection))) for each in log.started.players]
    started = log.started = replace(log.started, players=tuple(players))
    table, fault = log.fold()
    seats = {album_path(p.album.name, started.pack.name): seat for seat, p in enumerate(players) if p.album}
    end = None if table.winner is None else ending(table, log.fingerprint, checksum(log.clean()))
    kept = {album: Counter(table.state.kept(seat)) for album, seat in seats.items()}
    return GameLog(started, log.fingerprint, fault.message if fault else None, seats, end, kept)


def checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


class GameLogs:
    """By their games' ids. Each is read at most once, and only if it is asked for."""

    def __init__(self) -> None:
        check_readable(OWN)  # Or every game would look lost.
        self.paths = {path.stem: path for path in log_files(*OWN)}
        self._read: dict[str, GameLog | Message | None] = {}

    def get(self, game: str) -> GameLog | None:
        found = self._find(game)
        return found if isinstance(found, GameLog) else None

    def is_unreadable(self, game: str) -> bool:
        return isinstance(self._find(game), Message)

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
        if isinstance(found, Message):
            cause = found
        elif found and (found.fault or not end or found.fingerprint == end.fingerprint):
            cause = found.fault
        return about(path, sentences(Message("This log is damaged."), cause)) if cause else None

    def _find(self, game: str) -> GameLog | Message | None:
        if game not in self._read and game in self.paths:
            self._read[game] = _replayed(self.paths[game])
        return self._read.get(game)
