"""The private files of games across machines: a host's `ID.host`, and a guest's `ID-SEAT.guest`.

They hold keys, so they stay apart from the logs. Each stands for its game among the saved games for as long
as this machine has no log of it.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from holotable_core.engine.events import Player
from holotable_core.engine.messages import Message
from holotable_core.games import GAMES
from holotable_saves.errors import FileError
from holotable_saves.files.disk import PRIVATE
from holotable_saves.files.home import BIN, LIBRARY, folder
from holotable_saves.files.text_files import read_bytes
from holotable_saves.log.reader import MAX_LOG, read_log

HOST, GUEST = ".host", ".guest"
FORMAT = 2
TABLE_ID = 8  # Hex digits.


class RemoteFile(msgspec.Struct, frozen=True, kw_only=True):
    """What the first line of either has."""

    remote_format: int = FORMAT
    game: str
    players: tuple[Player, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([player.name for player in self.players])


R = TypeVar("R", bound=RemoteFile)


def room_path(game_id: str) -> Path:
    return folder("remote") / f"{game_id}{HOST}"


def has_a_room(game_id: str | None) -> bool:
    """After the end, a game keeps it only while a guest has yet to get the log, or its pages are served."""
    return os.path.isfile(room_path(str(game_id)))  # noqa: PTH113 - Path's can raise


def table_path(game_id: str | None, *, closed: bool = False) -> Path:
    """On a server, the ids of a table's games begin with the table's own."""
    return folder("club/closed" if closed else "club/tables") / f"{str(game_id)[:TABLE_ID]}.table"


def is_served_here(game_id: str | None) -> bool:
    """Whether its players are at a table of `holotable serve`, so that nobody resumes it here."""
    return os.path.isfile(table_path(game_id))  # noqa: PTH113 - Path's can raise


def seat_marker(game_id: str | None, seat: int) -> Path:
    """An empty file that outlasts the keys, and says which seat of a finished game was played here."""
    return folder("remote") / f"{game_id}-seat{seat + 1}.played"


def mark_seat(game_id: str | None, seat: int) -> None:
    with suppress(OSError):  # Then this game only gives no puzzles.
        seat_marker(game_id, seat).touch(PRIVATE)


def hosted_log(room: Path) -> Path | None:
    """The log that goes with a host's file, once its game has begun. It may be in the bin."""
    logs = (folder(name) / f"{room.stem}.jsonl" for name in LIBRARY + BIN)
    return next(filter(os.path.isfile, logs), None)


def stands_for_a_game(path: Path) -> bool:
    return path.suffix == GUEST or (path.suffix == HOST and not hosted_log(path))


def is_remote(save: Path) -> bool:
    """Whether resuming it means hosting or joining."""
    if save.suffix in (HOST, GUEST):
        return True
    log = read_log(save)
    return log.started.is_hosted and (not log.has_an_end or has_a_room(log.started.id))


def read_content(path: Path) -> bytes:
    return read_bytes(path, Message("a saved game"), 2 * MAX_LOG)


def read_head(path: Path, kind: type[R]) -> R:
    line = read_content(path).partition(b"\n")[0]
    try:
        common = msgspec.json.decode(line, type=RemoteFile)
        if common.remote_format > FORMAT or common.game not in GAMES:
            raise FileError(Message("A later version wrote this file. Upgrade Holotable to open it."), path)
        return msgspec.json.decode(line, type=kind)
    except (ValueError, RecursionError):
        raise damaged(path) from None


def damaged(path: Path) -> FileError:
    return FileError(
        Message("The keys of this game across machines are damaged. Put back an undamaged copy."), path
    )
