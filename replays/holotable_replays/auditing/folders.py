"""The logs in a folder."""

import os
from pathlib import Path

from holotable_saves.errors import unreadable
from holotable_saves.library.saved_games import is_litter, is_log_name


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
    return sorted(found)
