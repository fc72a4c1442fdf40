"""Reads a workbook from standard input, and prints its cells as JSON. `workbooks` runs it as a script.

A tiny workbook can make the reader ask for gigabytes and abort, so it has a process of its own.
"""

import io
import json
import sys
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_LONGEST_CELL = 300  # Characters. Only a remark is longer.


def tabs_of(data: bytes, most_rows: int, most_columns: int) -> dict[str, Any]:
    """By visible tab, its first rows that hold anything, each as its number and its cells by column."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {
        tab.name: _rows(book.get_sheet_by_name(tab.name), most_rows, most_columns)
        for tab in book.sheets_metadata
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
    }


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
    except MemoryError:
        answer = {"problem": "memory"}
    except BaseException:  # The reader's panics are no Exception.
        answer = {"problem": "damage"}
    print(json.dumps(answer))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
