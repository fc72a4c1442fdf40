"""The logs in a folder."""

import os
from pathlib import Path

from holotable_saves.errors import unreadable


def logs_in(folder: Path) -> list[Path]:
    """Every `*.jsonl` in the folder and below it, by name. Raises `FileError` if the folder can't be read.

    A locked folder within it is listed as if it were a log, so that it is reported and stops no other.
    """
    found = []

    def note(error: OSError) -> None:
        if Path(error.filename) == folder:
            raise unreadable(folder, error)
        found.append(Path(error.filename))

    for parent, _, names in os.walk(folder, onerror=note):
        # A Mac leaves a hidden "._" twin beside each file that it copies.
        found += [
            Path(parent, name) for name in names if name.lower().endswith(".jsonl") and name[:2] != "._"
        ]
    return sorted(found)
