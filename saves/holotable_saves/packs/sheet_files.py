"""Finding the table of fighters in a workbook, or in a CSV file however it was saved or typed."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from holotable_core.engine.messages import Message, listed, sentences
from holotable_saves.errors import FileError
from holotable_saves.files.parser_reasons import parser_reason
from holotable_saves.files.text_files import read_text
from holotable_saves.packs.sheet_words import REQUIRED, field_of
from holotable_saves.packs.workbooks import MAX_COLUMNS, MAX_ROWS, Tab, is_workbook, named_tabs, read_workbook

_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30  # Rows that aren't empty.


class Row(NamedTuple):
    """`cells` has those that aren't empty, by their column from 0, without stray spaces."""

    number: int
    cells: dict[int, str]
    commas: int = 0  # How many separate its cells.

    def place(self, column: int | None = None) -> Message:
        """As a spreadsheet would name it."""
        if column is None:
            return Message("row {row}", row=self.number)
        return Message("row {row}, column {column}", row=self.number, column=_letters(column))


class Grid(NamedTuple):
    """The header, and the rows below it. `tab` is named only in a workbook that has several."""

    header: Row
    rows: list[Row]
    tab: str = ""


def read_grid(path: Path) -> Grid:
    header, rows, tab = _in_workbook(path) if is_workbook(path) else _in_text(path)
    if len(rows) > MAX_ROWS or len(header.cells) > MAX_COLUMNS:
        problem = Message(
            "This file has over {rows:,} rows or {columns} columns, the limit for a sheet. "
            "Is it the right file?",
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
        )
        raise FileError(problem, path)
    # A header is repeated where two sheets were joined, or at the top of each printed page.
    return Grid(
        header, [row for row in rows if row.number > header.number and row.cells != header.cells], tab
    )


def is_sheet(path: Path) -> bool:
    """Whether a file that isn't TOML was meant as a sheet."""
    if is_workbook(path) or path.suffix.lower() in _ENDINGS:
        return True
    with suppress(FileError):
        return _is_complete(_in_text(path).header)
    return False


def _in_text(path: Path) -> Grid:
    text = read_text(path, Message("a sheet"))
    try:
        headers = {separator: _header(_rows(text, separator)) for separator in _SEPARATORS}
        separator = max(headers, key=lambda each: len(_fields(headers[each])))
        if len(_fields(headers[separator])) >= 2:
            return Grid(headers[separator], list(islice(_rows(text, separator), MAX_ROWS + 1)))
    except csv.Error as error:
        problem = Message(
            "This file can't be read as CSV ({reason}). Look for a quote that isn't closed.",
            reason=parser_reason(str(error)),
        )
        raise FileError(problem, path) from None
    if text.lstrip().startswith("<"):
        raise FileError(Message("This file is a web page or XML. Save it again as .xlsx, .ods or CSV."), path)
    problem = Message("This file has no header row.") if text.strip() else Message("This file is empty.")
    advice = Message(
        "Give it the headings {headings}, with commas, semicolons or tabs between them.",
        headings=listed(REQUIRED),
    )
    raise FileError(sentences(problem, advice), path)


def _in_workbook(path: Path) -> Grid:
    tabs = read_workbook(path)
    grids = [_in_tab(tab, name if len(tabs) > 1 else "") for name, tab in tabs.items() if tab]
    # A tab with only a header is a blank form.
    found = [grid for grid in grids if _is_complete(grid.header) and grid.rows[-1] is not grid.header]
    if len(found) > 1:
        problem = Message(
            "This workbook has fighters in {number} tabs: {tabs}. "
            "Put them all in one tab, or hide the tabs that aren't wanted.",
            number=len(found),
            tabs=named_tabs([grid.tab for grid in found]),
        )
        raise FileError(problem, path)
    best = max(found or grids, key=lambda grid: len(_fields(grid.header)), default=None)
    if best and len(_fields(best.header)) >= 2:
        return best
    if grids:
        problem = Message("This workbook has no header row in {tabs}.", tabs=named_tabs(list(tabs)))
    else:
        problem = Message("This workbook has nothing in its visible tabs.")
    advice = Message("Give one tab the headings {headings}.", headings=listed(REQUIRED))
    raise FileError(sentences(problem, advice), path)


def _in_tab(tab: Tab, name: str) -> Grid:
    rows = [
        Row(number, {column: " ".join(cell.split()) for column, cell in cells.items()})
        for number, cells in tab
    ]
    return Grid(_header(rows), rows, name)


def _header(rows: Iterable[Row]) -> Row:
    """The row with the most headings that have a meaning."""
    return max(islice(rows, _HEADER_WITHIN), key=lambda row: len(_fields(row)), default=Row(0, {}))


def _fields(row: Row) -> set[str | None]:
    return {field_of(cell[:100]) for cell in islice(row.cells.values(), MAX_COLUMNS)} - {None}


def _is_complete(header: Row) -> bool:
    return _fields(header) >= set(REQUIRED)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that aren't empty."""
    for number, cells in enumerate(
        csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    ):
        if any(cells) and (
            filled := {column: " ".join(cell.split()) for column, cell in enumerate(cells) if cell.strip()}
        ):
            yield Row(number, filled, len(cells) - 1 if separator == "," else 0)


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
