"""What a list shows of one saved game, read in full or at a glance."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from holotable_core.engine.events import Daily, Player
from holotable_core.engine.messages import Message
from holotable_core.games import GAMES
from holotable_saves.errors import FileError
from holotable_saves.library.remote_files import RemoteFile, read_head
from holotable_saves.log.reader import read_log, read_log_bytes
from holotable_saves.log.records import Record


class Save(NamedTuple):
    """A saved game. One that is damaged has a `problem`."""

    id: str
    path: Path
    played: float  # When it was last played, in seconds since 1970.
    title: str
    game: str | None = None
    players: tuple[Player, ...] = ()
    records: int = 0
    winner: int | None = None
    problem: Message | None = None
    has_an_end: bool = False  # As a finished or abandoned game has, even one that is damaged.
    game_id: str | None = None  # As its log has it, so every copy has the same.
    is_awaited: bool = False  # It is this machine's turn at a server's table. Only that server can say.
    daily: Daily | None = None

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def is_abandoned(self) -> bool:
        return self.has_an_end and not self.finished and not self.problem

    @property
    def imported(self) -> bool:
        return self.path.parent.name == "imported"

    @property
    def has_no_log(self) -> bool:
        """It is a guest's side of an unfinished game, or a host's lobby."""
        return self.path.parent.name == "remote"


class _Glimpse(msgspec.Struct):
    """The little that a list needs of a first or last event."""

    type: str
    game: str = ""
    id: str | None = None
    players: tuple[Player, ...] = ()
    winner: int | None = None
    daily: Daily | None = None


_glance = msgspec.json.Decoder(Record[_Glimpse]).decode


def at_a_glance(save: Save) -> Save | None:
    """From the first and last lines alone, if they agree with the number of lines."""
    try:
        data = read_log_bytes(save.path)
        first = _glance(data[: data.index(b"\n")]).event
        last = _glance(data[data.rfind(b"\n", 0, -1) + 1 :])
    except (FileError, ValueError, RecursionError):
        return None
    winner = last.event.winner
    if (
        first.game not in GAMES
        or data.count(b"\n") != last.n + 1
        or (winner or 0) not in range(len(first.players))
    ):
        return None
    return save._replace(
        game=first.game,
        game_id=first.id,
        players=first.players,
        daily=first.daily,
        records=last.n + 1,
        winner=winner,
        has_an_end=last.event.type in ("ended", "abandoned"),
    )


def without_a_log(save: Save) -> Save:
    try:
        head = read_head(save.path, RemoteFile)
    except FileError as error:
        return save._replace(problem=error.problem)
    return save._replace(game=head.game, players=head.players)


def in_full(save: Save) -> Save:
    try:
        log = read_log(save.path)
    except FileError as error:
        return save._replace(problem=error.problem)
    table, fault = log.fold()
    return save._replace(
        game=log.game.name,
        game_id=log.started.id,
        players=log.started.players,
        daily=log.started.daily,
        records=len(table.history),
        winner=table.winner,
        problem=fault.message if fault else None,
        has_an_end=log.has_an_end,
    )
