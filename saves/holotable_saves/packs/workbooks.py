"""Reading `.xlsx`, `.xls` and `.ods` files, within limits of size, memory and time."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from holotable_core.engine.messages import Message, sentences
from holotable_saves.errors import FileError
from holotable_saves.files.text_files import MEGABYTE, OFFICE, read_bytes, tidied

MAX_WORKBOOK = 16 * MEGABYTE  # Packed or unpacked.
MAX_ROWS, MAX_COLUMNS = 5_000, 100  # In any sheet, without the empty ones.

_MEMORY = 192 * MEGABYTE
_SECONDS = 10
_ADVICE = Message("Copy its cards to a new workbook, or save them as CSV.")
_PROBLEMS = {
    "password": Message("This workbook is protected by a password. Save a copy without one."),
    "damage": Message("This workbook is damaged or has too many cells, or it is another kind of file."),
    "memory": Message(
        "This workbook's cells are too many or too far apart for the limit of {size} MB.",
        size=_MEMORY // MEGABYTE,
    ),
    "time": Message(
        "This file takes over {seconds} seconds to read, the limit for a workbook.", seconds=_SECONDS
    ),
    "size": Message(
        "This file unpacks to over {size} MB, the limit for a workbook.", size=MAX_WORKBOOK // MEGABYTE
    ),
}


def is_workbook(path: Path) -> bool:
    """By its content. For a file that can't be read, the reader of text names the cause."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4) in OFFICE
    return False


def read_workbook(path: Path) -> dict[str, list[tuple[int, dict[int, str]]]]:
    """By visible tab, each row's number and its cells by column. A tab stops just past the limits."""
    answer = _read_apart(read_bytes(path, Message("a workbook"), MAX_WORKBOOK))
    if problem := answer.get("problem"):
        raise FileError(sentences(_PROBLEMS[problem], None if problem == "password" else _ADVICE), path)
    return {
        name: [
            (number, {int(column): tidied(text) for column, text in cells.items()}) for number, cells in rows
        ]
        for name, rows in answer["tabs"].items()
    }


def _read_apart(data: bytes) -> dict[str, Any]:
    import subprocess  # Slow to import, and seldom needed.

    script = Path(__file__).with_name("workbook_process.py")
    limits = _MEMORY, MAX_WORKBOOK, MAX_ROWS + 1, MAX_COLUMNS + 1
    # With -P, this folder's modules don't hide Python's own.
    command = [sys.executable, "-P", str(script), *map(str, limits)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return {"problem": "time"}
    if done.returncode and b"memory" in done.stderr.lower():
        return {"problem": "memory"}
    if done.returncode == 1:  # Python itself gave up, before it came to the file.
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise FileError(
            Message(
                "The workbook reader can't start ({reason}). Save the sheet as CSV instead.", reason=reason
            )
        )
    return {"problem": "damage"} if done.returncode else json.loads(done.stdout)
