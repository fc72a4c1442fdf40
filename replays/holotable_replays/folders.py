"""The logs in a folder."""

import os
from pathlib import Path

from holotable_saves.errors import FileError, cause


def logs_in(folder: Path) -> list[Path]:
    """Every `*.jsonl` in the folder and below it, by name. Raises `FileError` if a folder can't be read."""

    def refuse(error: OSError) -> None:
        raise FileError(f"Can't read the folder {error.filename}: {cause(error)}. Name a folder of logs.")

    return sorted(
        Path(parent, name)
        for parent, _, names in os.walk(folder, onerror=refuse)
        for name in names
        # A Mac leaves a hidden "._" twin beside each file that it copies.
        if name.lower().endswith(".jsonl") and not name.startswith("._")
    )
