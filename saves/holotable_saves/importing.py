"""Adding someone's log to the saved games, without ever replacing one."""

from pathlib import Path
from typing import Literal, NamedTuple

from holotable_saves.disk import Lock
from holotable_saves.errors import FileError
from holotable_saves.home import SHELF
from holotable_saves.journal import Journal
from holotable_saves.log import Log, read_log
from holotable_saves.shelf import id_of, log_files, unused_path


class Imported(NamedTuple):
    """`known`: all of it was there. `updated`: a game got longer. `beside`: a copy went another way."""

    path: Path
    outcome: Literal["added", "known", "updated", "beside"]


def import_log(log: Log) -> Imported:
    """Raises `DamagedError` for a log that fails its audit."""
    log.sound_table()
    game_id = id_of(log.started)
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
    for _, path in log_files(*SHELF):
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
