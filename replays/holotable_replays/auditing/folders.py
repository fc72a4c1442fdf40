"""The logs in a folder, or among the saved games."""

import os
from collections.abc import Callable, Sized
from pathlib import Path

from holotable_core.engine.messages import Message
from holotable_saves.errors import FileError, unreadable
from holotable_saves.files.home import LIBRARY
from holotable_saves.library.saved_games import check_readable, is_litter, is_log_name, log_files

_LOGS_A_JOB = 250  # For fewer, starting a process takes longer than it saves.


def logs_in(folder: Path) -> list[Path]:
    """Every `*.jsonl` in the folder and below it, by name. Raises `FileError` if the folder can't be read.

    A locked folder within it is listed as if it were a log, so that it is reported with the others.
    """
    found = []

    def note(error: OSError) -> None:
        if Path(error.filename) == folder:
            raise unreadable(folder, error)
        found.append(Path(error.filename))

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = [name for name in folders if not is_litter(name)]
        found += [Path(parent, name) for name in names if is_log_name(name)]
    return sorted(found, key=lambda path: path.parts)  # Comparing the paths themselves is slow.


def logs_at(name: str, find: Callable[[str], Path] = Path) -> list[Path]:
    """The logs of a folder, or else the one that `find` gives. Raises `FileError` if there is none."""
    if not os.path.isdir(name):  # noqa: PTH112 - Path's raises on a name that is too long
        return [find(name)]
    if logs := logs_in(Path(name)):
        return logs
    raise FileError(
        Message("There is no .jsonl file in the folder {path}. Name a log, or a folder of logs.", path=name)
    )


def saved_logs() -> list[Path]:
    """Raises `FileError` if the saved games can't be read."""
    check_readable()
    return log_files(*LIBRARY)


def jobs_for(logs: Sized) -> int:
    """How many processes are worth starting."""
    return len(logs) // _LOGS_A_JOB
