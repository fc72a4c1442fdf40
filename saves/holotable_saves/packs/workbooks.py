"""Reading `.xlsx`, `.xls` and `.ods` files, within limits of size, memory and time."""

import io
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from holotable_core.engine.messages import listed
from holotable_core.engine.text import quoted
from holotable_saves.errors import FileError
from holotable_saves.files.text_files import MEGABYTE, OFFICE, read_bytes, tidied

MAX_WORKBOOK = 16 * MEGABYTE  # Packed or unpacked.
MAX_ROWS, MAX_COLUMNS = 5_000, 100  # That hold anything, in any sheet.

_MEMORY = 192 * MEGABYTE
_SECONDS = 10
_ADVICE = "Copy its cards to a new workbook, or save them as CSV."
_PROBLEMS = {
    "password": "is protected by a password. Save a copy without one.",
    "damage": f"is a workbook that is damaged or has too many cells, or is another kind of file. {_ADVICE}",
    "memory": f"has cells too many or too far apart for the limit of {_MEMORY // MEGABYTE} MB. {_ADVICE}",
    "time": f"takes over {_SECONDS} seconds to read, the limit for a workbook. {_ADVICE}",
    "size": f"unpacks to over {MAX_WORKBOOK // MEGABYTE} MB, the limit for a workbook. {_ADVICE}",
}

Tab = list[tuple[int, dict[int, str]]]
"""The rows that hold anything: each one's number, and its cells by their column from 0."""


def is_workbook(path: Path) -> bool:
    """By its content. For a file that can't be read, the reader of text names the cause."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4) in OFFICE
    return False


def read_workbook(path: Path) -> dict[str, Tab]:
    """The visible tabs, by name. Each stops just past the limits of rows and columns."""
    data = read_bytes(path, "workbook", MAX_WORKBOOK)
    problem = _archive_problem(data)
    answer: dict[str, Any] = {"problem": problem} if problem else _read_apart(data)
    if "problem" in answer:
        raise FileError(f"{path} {_PROBLEMS[answer['problem']]}")
    return {
        name: [
            (number, {int(column): tidied(text) for column, text in cells.items()}) for number, cells in rows
        ]
        for name, rows in answer["tabs"].items()
    }


def named_tabs(names: list[str]) -> str:
    """The first few, for a message."""
    return listed([*map(quoted, names[:6]), *["more"] * (len(names) > 6)])


def _archive_problem(data: bytes) -> str | None:
    import zipfile  # Slow to import, like subprocess, and seldom needed.

    if not data.startswith(b"PK"):
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK:
                return "size"
            return "damage" if archive.testzip() else None  # It stops a part that is larger than it claims.
    except Exception:  # A broken archive raises errors of a dozen kinds.
        return "damage"


def _read_apart(data: bytes) -> dict[str, Any]:
    import subprocess

    script = Path(__file__).with_name("workbook_process.py")
    # With -P, this folder's modules don't hide Python's own.
    command = [sys.executable, "-P", str(script), *map(str, (_MEMORY, MAX_ROWS + 1, MAX_COLUMNS + 1))]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return {"problem": "time"}
    if done.returncode and b"memory" in done.stderr.lower():
        return {"problem": "memory"}
    if done.returncode == 1:  # Python itself gave up, before it came to the file.
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise FileError(f"The reader of workbooks can't start ({reason}). Save the sheet as CSV instead.")
    if done.returncode:
        return {"problem": "damage"}
    answer: dict[str, Any] = json.loads(done.stdout)
    return answer
