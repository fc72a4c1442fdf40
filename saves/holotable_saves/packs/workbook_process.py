"""Reads a workbook from standard input, and prints its cells as JSON. `workbooks` runs it as a script.

A tiny workbook can make the reader ask for gigabytes and abort, so it has a process of its own.
"""

import io
import json
import re
import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_LONGEST_CELL = 300  # Characters. Only a remark is longer.
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# The reader gives these as empty cells, which would mean "no die": a formula with no saved result
# in .xlsx, the same in .ods, and an error in .ods.
_AS_TEXT = (
    (
        rb'<c(?![^<>]* t="str"[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)<v)( r="\w+")[^<>]*>'
        rb"<f[^<>]*?(?:/>|>([^<]*)</f>)(?:<v ?/>|<v></v>)?</c>",
        rb'<c\1 t="str"><v>=\2</v></c>',
    ),
    (
        rb'<table:table-cell(?![^<>]*value-type)([^<>]* table:formula="[^<>]*)/>',
        rb'<table:table-cell\1 office:value-type="string" office:string-value="="/>',
    ),
    (rb'office:string-value="" calcext:value-type="error"', b""),
)

_Rows = dict[int, dict[int, str]]
_Merge = tuple[tuple[int, int], tuple[int, int]]  # The row and column of its first cell, and of its last.


def tabs_of(data: bytes, most_rows: int, most_columns: int) -> dict[str, Any]:
    """By visible tab, its first rows that aren't empty, each as its number and its cells by column."""
    file, ods_merges = _prepared(data)
    book, tabs = CalamineWorkbook.from_filelike(file), {}
    for tab in book.sheets_metadata:
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=ods_merges is None)
            rows = dict(islice(_rows(sheet, most_columns), most_rows))
            merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges.get(tab.name, [])
            _spread(rows, merges, most_columns)
            tabs[tab.name] = [(row + 1, cells) for row, cells in rows.items()]
    return tabs


def _prepared(data: bytes) -> tuple[io.BytesIO, dict[str, list[_Merge]] | None]:
    """The file to give to the reader, and for .ods the merged cells, which the reader can't find there."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data), None
    with ZipFile(io.BytesIO(data)) as old, ZipFile(copy := io.BytesIO(), "w") as new:
        for part in old.infolist():
            with old.open(part) as file:
                content = file.read(part.file_size)  # It may be larger than it claims.
            for pattern, replacement in _AS_TEXT if part.filename.endswith(".xml") else ():
                content = re.sub(pattern, replacement, content)
            new.writestr(part.filename, content)
        merges = _ods_merges(new.read("content.xml")) if "content.xml" in old.namelist() else None
    copy.seek(0)
    return copy, merges


def _ods_merges(content: bytes) -> dict[str, list[_Merge]]:
    tabs: dict[str, list[_Merge]] = {}
    merges, row = [], 0
    for _, element in iterparse(io.BytesIO(content)):
        if element.tag == f"{_ODS}table-row":
            column = 0
            for cell in element:
                down, across = (
                    int(cell.get(f"{_ODS}number-{way}-spanned", 1)) for way in ("rows", "columns")
                )
                if down * across > 1:
                    merges.append(((row, column), (row + down - 1, column + across - 1)))
                column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            row += int(element.get(f"{_ODS}number-rows-repeated", 1))
            element.clear()
        elif element.tag == f"{_ODS}table":
            tabs[element.get(f"{_ODS}name", "")], merges, row = merges, [], 0
    return tabs


def _rows(sheet: CalamineSheet, most_columns: int) -> Iterator[tuple[int, dict[int, str]]]:
    if start := sheet.start:
        table: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
        for row, cells in enumerate(table, start[0]):
            filled = ((column, text) for column, cell in enumerate(cells, start[1]) if (text := _text(cell)))
            if kept := dict(islice(filled, most_columns)):
                yield row, kept


def _spread(rows: _Rows, merges: list[_Merge], most_columns: int) -> None:
    """A merged cell counts in each of its rows. Only a number counts in each column, so a title stays one."""
    numbers = list(rows)
    for (top, left), (bottom, right) in merges:
        if text := rows.get(top, {}).get(left):
            columns = range(left, right + 1 if text.isdigit() else left + 1)[:most_columns]
            for row in numbers[bisect_left(numbers, top) : bisect_left(numbers, bottom + 1)]:
                rows[row] |= dict.fromkeys(columns, text)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # As a spreadsheet shows it: 3, and not 3.0 or 2.9999999999999996.
    return str(cell.value if isinstance(cell, CellError) else cell)[:_LONGEST_CELL].strip()


def main(memory: int, most_unpacked: int, most_rows: int, most_columns: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # It is lower already, or the system has no such limit.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    data = sys.stdin.buffer.read()
    answer: dict[str, Any] = {"problem": "size"}
    try:
        parts = ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if sum(part.file_size for part in parts) <= most_unpacked:
            answer = {"tabs": tabs_of(data, most_rows, most_columns)}
    except PasswordError:
        answer = {"problem": "password"}
    except BaseException as error:  # The reader's panics aren't an `Exception`.
        answer = {
            "problem": "memory" if isinstance(error, MemoryError) or "limit" in str(error) else "damage"
        }
    print(json.dumps(answer))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
