"""Finding the table in a file that a spreadsheet saved, or that a person typed."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from holotable_core.engine.text import listed
from holotable_saves.errors import FileError
from holotable_saves.text_files import read_text

MAX_COLUMNS = 100  # That hold anything.
MAX_ROWS = 5_000  # Likewise.

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30  # Rows that hold anything.


class Row(NamedTuple):
    """`cells` has those that aren't empty, by their column from 0, without stray spaces."""

    number: int
    cells: dict[int, str]
    commas: int = 0  # How many separate its cells.

    def place(self, column: int | None = None) -> str:
        """As a spreadsheet would name it."""
        return f"row {self.number}" if column is None else f"row {self.number}, column {_letters(column)}"


def read_table(
    path: Path, what: str, meaning: Callable[[str], str | None], needed: Sequence[str]
) -> tuple[Row, list[Row]]:
    """The header, and the rows below it. The header is the row with the most headings that have a meaning."""
    text = read_text(path, what)

    def headings(row: Row) -> int:
        return len({meaning(cell[:100]) for cell in islice(row.cells.values(), MAX_COLUMNS)} - {None})

    try:
        candidates = [
            (row, each) for each in _SEPARATORS for row in islice(_rows(text, each), _HEADER_WITHIN)
        ]
        header, separator = max(candidates, key=lambda each: headings(each[0]), default=(Row(0, {}), ""))
        if headings(header) < 2:
            advice = f"Head its columns {listed(needed)}, with commas, semicolons or tabs between them."
            raise FileError(f"{path} {'has no header row' if text.strip() else 'is empty'}. {advice}")
        rows = list(islice(_rows(text, separator), MAX_ROWS + 1))
    except csv.Error as error:
        raise FileError(
            f"{path} can't be read as CSV ({error}). Look for a quote that isn't closed."
        ) from None
    if len(rows) > MAX_ROWS or len(header.cells) > MAX_COLUMNS:
        limit = f"{MAX_ROWS:,} rows or {MAX_COLUMNS} columns"
        raise FileError(f"{path} has over {limit}, the limit for a {what}. Is it the right file?")
    # A header is repeated where two sheets were joined, or at the top of each printed page.
    return header, [row for row in rows if row.number > header.number and row.cells != header.cells]


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold anything."""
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
