"""Adding someone's log to the saved games, without ever replacing one."""

from pathlib import Path
from typing import Literal, NamedTuple

from holotable_core.engine.table import Table
from holotable_saves.disk import Lock
from holotable_saves.errors import DamagedError, FileError
from holotable_saves.journal import Journal
from holotable_saves.log import Log, read_log
from holotable_saves.shelf import log_files, unused_path


class Imported(NamedTuple):
    """`known`: all of it was there. `updated`: a game got longer. `beside`: a copy went another way."""

    path: Path
    outcome: Literal["added", "known", "updated", "beside"]


def sound_table(log: Log) -> Table:
    """The table of a log that holds throughout."""
    table, fault = log.fold()
    if fault:
        raise DamagedError(
            f"{log.path} doesn't hold at {fault} The file is untouched. "
            "To play on from before that line, open it with holotable replay, go to the end, and press p."
        )
    return table


def import_log(log: Log) -> Imported:
    """Raises `DamagedError` for a log that fails its audit."""
    sound_table(log)
    game_id = log.started.id or log.records[0].hash[:12]
    copies = _copies(log, game_id)
    for copy in copies:
        if _starts_with(copy, log):
            return Imported(copy.path, "known")
    for copy in copies:
        # Moves made elsewhere must never reach an album.
        for_keeps = (
            any(player.album for player in log.started.players) and copy.path.parent.name != "imported"
        )
        if _starts_with(log, copy) and not for_keeps and _extend(copy.path, log):
            return Imported(copy.path, "updated")
    journal = Journal.create(unused_path("games/imported", game_id), log.clean())
    journal.close()
    return Imported(journal.path, "beside" if copies else "added")


def _copies(log: Log, game_id: str) -> list[Log]:
    copies = []
    for _, path in log_files("games", "games/imported"):
        if path.name.startswith(game_id) or path.resolve() == log.path.resolve():
            try:
                copy = read_log(path)
            except FileError:
                continue
            if copy.lines[0] == log.lines[0] and not copy.fold()[1]:
                copies.append(copy)
    return copies


def _starts_with(longer: Log, shorter: Log) -> bool:
    return longer.lines[: len(shorter.lines)] == shorter.lines


def _extend(path: Path, longer: Log) -> bool:
    with Lock(path) as lock:
        copy = read_log(path)  # Again, now that nobody else can add to it.
        if copy.fault or not _starts_with(longer, copy):
            return False
        journal = Journal.reopen(copy, lock)
        journal.append(longer.clean()[len(journal.content) :])
        return True
