"""Reads a workbook from standard input, and prints its cells as JSON. `workbooks` runs it as a script.

A tiny workbook can make the reader ask for gigabytes and abort, so it has a process of its own.
"""

import io
import json
import re
import sys
from contextlib import suppress
from itertools import islice
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_LONGEST_CELL = 300  # Characters. Only a remark is longer.
_ERRORS = (
    (rb'(<c [^<>]*)t="e"', rb'\1t="str"'),
    (rb'(<c r="\w+"(?: s="\d+")?)><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>', rb'\1 t="str"><v>=\2</v></c>'),
    (rb'office:string-value="" calcext:value-type="error"', b""),
)


def tabs_of(data: bytes, most_rows: int, most_columns: int) -> dict[str, Any]:
    """By visible tab, its first rows that aren't empty, each as its number and its cells by column."""
    book = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
    return {
        tab.name: _rows(book.get_sheet_by_name(tab.name), most_rows, most_columns)
        for tab in book.sheets_metadata
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
    }


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """The reader gives an empty cell for #N/A, or a formula with no result. That would be read as "no"."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    with ZipFile(io.BytesIO(data)) as old, ZipFile(copy := io.BytesIO(), "w") as new:
        for part in old.infolist():
            content = old.read(part)
            for pattern, replacement in _ERRORS if part.filename.endswith(".xml") else ():
                content = re.sub(pattern, replacement, content)
            new.writestr(part.filename, content)
    copy.seek(0)
    return copy


def _rows(sheet: CalamineSheet, most_rows: int, most_columns: int) -> list[Any]:
    rows: list[Any] = []
    if start := sheet.start:
        for number, cells in enumerate(sheet.to_python(), start[0] + 1):
            filled = ((column, text) for column, cell in enumerate(cells, start[1]) if (text := _text(cell)))
            if row := dict(islice(filled, most_columns)):
                rows.append((number, row))
            if len(rows) == most_rows:
                break
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # As a spreadsheet shows it: 3, and not 3.0 or 2.9999999999999996.
    return str(cell)[:_LONGEST_CELL].strip()


def main(memory: int, most_rows: int, most_columns: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # It is lower already, or the system has no such limit.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    answer: dict[str, Any]
    try:
        answer = {"tabs": tabs_of(sys.stdin.buffer.read(), most_rows, most_columns)}
    except PasswordError:
        answer = {"problem": "password"}
    except BaseException as error:  # The reader's panics aren't an `Exception`.
        answer = {
            "problem": "memory" if isinstance(error, MemoryError) or "limit" in str(error) else "damage"
        }
    print(json.dumps(answer))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
