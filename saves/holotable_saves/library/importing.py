"""Adding someone's log to the saved games, without ever replacing one."""

import os
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from holotable_saves.errors import FileError
from holotable_saves.files.disk import write_new, write_whole
from holotable_saves.files.home import LIBRARY
from holotable_saves.files.shell import shell_word
from holotable_saves.library.log_writer import LogWriter
from holotable_saves.library.saved_games import id_of, log_files, unused_path
from holotable_saves.log.reader import Log, read_log

_MOVED = ".moved"


class Imported(NamedTuple):
    """`known`: all of it was there. `updated`: a game got longer. `beside`: a copy went another way.

    `uncounted`: it goes on from a game for keeps, but was played in a copy, so it is kept beside that game.
    """

    path: Path
    outcome: Literal["added", "known", "updated", "beside", "uncounted"]


def import_log(log: Log) -> Imported:
    """Raises `DamagedError` for a log that fails its audit."""
    log.valid_table()
    game_id = id_of(log.started)
    copies = _copies(log, game_id)
    shorter = [copy.path for copy in copies if len(copy.lines) < len(log.lines) and _starts_with(log, copy)]
    # Moves made in a copy never reach an album, unless the game itself had to move there.
    at_stake = [path for path in shorter if log.started.for_keeps and path.parent.name != "imported"]
    for path in at_stake if was_moved(log.path) else ():
        if path.stem == game_id and _extend(path, log):
            return Imported(path, "updated")
    for copy in copies:
        if _starts_with(copy, log):
            return Imported(copy.path, "known")
    for path in shorter:
        if path not in at_stake and _extend(path, log):
            return Imported(path, "updated")
    path = write_new(unused_path("games/imported", game_id), log.clean())
    return Imported(path, "uncounted" if at_stake else "beside" if copies else "added")


def mark_as_moved(path: Path) -> None:
    """Lets a game for keeps that went on in another folder count for its album once it is imported."""
    note = (
        f"{path.name} is a game for keeps that Holotable had to move here. Keep this file beside it.\n"
        f"To make the game count for its album, run: holotable import {shell_word(str(path))}\n"
    )
    write_whole(path.with_suffix(_MOVED), note.encode(errors="replace"))


def was_moved(path: Path) -> bool:
    return os.path.isfile(path.with_suffix(_MOVED))  # noqa: PTH113 - Path's can raise


def _copies(log: Log, game_id: str) -> list[Log]:
    copies = []
    for _, path in log_files(*LIBRARY):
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
    writer, copy, _ = LogWriter.reopen(path)  # Read again, now that nobody else can add to it.
    with closing(writer):
        if fits := _starts_with(longer, copy):
            writer.append(longer.clean()[len(copy.clean()) :])
    return fits
