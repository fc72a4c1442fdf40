"""Adding someone's log to the saved games, without ever replacing one."""

import os
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from holotable_core.engine.messages import Message
from holotable_core.engine.text import printable
from holotable_saves.errors import FileError
from holotable_saves.files.disk import write_new, write_whole
from holotable_saves.files.home import LIBRARY
from holotable_saves.files.shell import shell_word
from holotable_saves.library.last_played import note_played
from holotable_saves.library.log_writer import LogWriter
from holotable_saves.library.saved_games import log_files, unused_path
from holotable_saves.log.reader import Log, read_log
from holotable_saves.log.records import id_of

_MOVED = ".moved"


class Imported(NamedTuple):
    """Where the game now is among the saved games, and what was done."""

    path: Path
    outcome: Literal["added", "known", "updated", "beside", "uncounted"]

    @property
    def message(self) -> Message:
        name = printable(self.path.stem)
        return {
            "added": Message("Added to the saved games as {name}.", name=name),
            "known": Message("Already among the saved games as {name}, so nothing was added.", name=name),
            "updated": Message("Brought the saved game {name} up to date.", name=name),
            "beside": Message(
                "This copy has different moves from yours, so it is kept beside it as {name}.", name=name
            ),
            "uncounted": Message(
                "This copy continues your game for keeps. Moves made in a copy don't count for the album, "
                "so it is kept beside that game as {name}.",
                name=name,
            ),
        }[self.outcome]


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
    note_played(path)
    return Imported(path, "uncounted" if at_stake else "beside" if copies else "added")


def mark_as_moved(path: Path) -> None:
    """Lets a game for keeps that continued in another folder count for its album once it is imported."""
    note = Message(
        "{file} is a game for keeps that Holotable had to move here. Keep this file beside it.\n"
        "To make the game count for its album, run: holotable import {path}\n",
        file=path.name,
        path=shell_word(str(path)),
    )
    write_whole(path.with_suffix(_MOVED), note.encode(errors="replace"))


def was_moved(path: Path) -> bool:
    return os.path.isfile(path.with_suffix(_MOVED))  # noqa: PTH113 - Path's can raise


def _copies(log: Log, game_id: str) -> list[Log]:
    copies = []
    for path in log_files(*LIBRARY):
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
            note_played(path)
    return fits
