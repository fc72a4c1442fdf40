"""The one reader of sheets, for packs and collections: which tab, which header, and what each column is."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from holotable_core.engine.errors import Problem
from holotable_core.engine.messages import NO_MESSAGE, Message, listed, plural, sentences
from holotable_core.engine.text import normalized, printable, quoted
from holotable_saves.errors import FileError
from holotable_saves.files.text_files import first_few, read_text_with_note
from holotable_saves.packs.sheet_words import HEADINGS, is_blank, is_comment, is_planet, words
from holotable_saves.packs.workbooks import MAX_COLUMNS, MAX_ROWS, is_workbook, read_workbook

_SEPARATORS = ";\t|,"  # The comma is last, since a name may have one.
_HEADER_WITHIN = 30  # Rows that aren't empty.


class WhichTabError(FileError):
    """Several tabs could be meant. A screen can offer `tabs`."""

    def __init__(self, path: Path, tabs: list[str], advice: Message) -> None:
        self.tabs = tabs
        problem = Message("The cards could be in several tabs: {tabs}.", tabs=listed(map(quoted, tabs)))
        super().__init__(sentences(problem, advice), path)


class Row(NamedTuple):
    """`cells` has those that aren't empty, by their column from 0, without stray spaces."""

    number: int
    cells: dict[int, str]
    commas: int = 0  # How many separate its cells.

    @property
    def first(self) -> str:
        return self.cells[min(self.cells)]

    def place(self, column: int | None = None) -> Message:
        """As a spreadsheet would name it."""
        if column is None:
            return Message("row {row}", row=self.number)
        return Message("row {row}, column {column}", row=self.number, column=_letters(column))


@dataclass
class Grid:
    """One tab, or a text file. Without a header, `header` has no cells and every row is below it."""

    path: Path
    tab: str  # Named only in a workbook that has several.
    header: Row
    above: list[Row]
    rows: list[Row]
    accents: Message  # The names to check, if the file isn't Unicode.

    @property
    def source(self) -> str:
        path = str(self.path)
        return Message("{path} (tab {tab})", path=path, tab=quoted(self.tab)) if self.tab else path

    @cached_property
    def columns(self) -> dict[int, list[str]]:
        """What is below the header, in every column that has something there."""
        columns: dict[int, list[str]] = {}
        for row in self.rows:
            for column, cell in row.cells.items():
                columns.setdefault(column, []).append(cell)
        return dict(sorted(columns.items()))

    @cached_property
    def fields(self) -> dict[str, list[int]]:
        """The columns that are headed as each field. There should be one."""
        fields: dict[str, list[int]] = {}
        for field, pattern in HEADINGS:
            found = [at for at, heading in self.header.cells.items() if re.fullmatch(pattern, words(heading))]
            if field == "name" and len(self.header.cells) > 1:  # "Card" may be above the cards' numbers.
                found = [at for at in found if not self._mostly(at, lambda cell: cell.lstrip("#").isdigit())]
            if found:
                fields.setdefault(field, found)
        return fields

    def cell(self, row: Row, field: str) -> str:
        return row.cells.get(self.fields[field][0], "") if field in self.fields else ""

    def _mostly(self, column: int, fits: Callable[[str], bool]) -> bool:
        """Neither dashes nor one slip of the keyboard change what a column is for."""
        cells = [cell for cell in self.columns.get(column, []) if not is_blank(cell)]
        return 0 < len(cells) <= 2 * sum(map(fits, cells))

    def unexplained(self, fits: Callable[[str], bool]) -> list[int]:
        """The columns of such cells that are no field. An unheaded one on the left may number the rows."""
        fields = {column for columns in self.fields.values() for column in columns}
        return [
            column
            for column, cells in self.columns.items()
            if column not in fields and self._mostly(column, fits)
            if column >= min(self.header.cells) or len(set(cells)) < len(cells)
        ]

    def repeats(self, columns: Sequence[int]) -> Iterator[Problem]:
        """For columns that mean the same."""
        for column in columns[1:]:
            advice = Message(
                "{heading} repeats the column {first}. Remove or rename one of them.",
                heading=self.label(column),
                first=self.label(columns[0]),
            )
            yield Problem(self.header.place(column), advice)

    def wrong(self, row: Row, column: int, wanted: Message) -> Problem:
        place = Message(
            "{cell} ({heading})", cell=row.place(column), heading=printable(self.header.cells[column])
        )
        if cell := row.cells.get(column):
            return Problem(place, Message("it has {cell}. Write {wanted}.", cell=quoted(cell), wanted=wanted))
        return Problem(place, Message("it is empty. Write {wanted}.", wanted=wanted))

    def note(
        self, found: Message, used: Collection[int], skipped: list[Row], *more: Message | None
    ) -> Message:
        """All that was read, and all that wasn't."""
        read = [self.label(column) for column in self.header.cells if column in used]
        ignored = [self.label(column) for column in sorted({*self.header.cells, *self.columns} - {*used})]
        rows = [
            Message(
                "{number} ({text})", number=row.number, text=quoted(self.cell(row, "name") or row.first, 25)
            )
            for row in self.above + skipped
        ]
        lists = (
            plural("Column read: {items}.", "Columns read: {items}.", len(read), items=listed(read)),
            plural(
                "Column ignored: {items}.", "Columns ignored: {items}.", len(ignored), items=listed(ignored)
            ),
            plural(
                "Row skipped: {items}.",
                "Rows skipped: {items}.",
                len(rows),
                items=first_few(rows, len(rows)),
            ),
        )
        name = printable(self.path.name)
        source = Message("{path} (tab {tab})", path=name, tab=quoted(self.tab)) if self.tab else name
        return sentences(
            Message("{source} has {found}.", source=source, found=found),
            *(each for each in lists if each.arguments["count"]),
            *more,
            self.accents,
        )

    def label(self, column: int) -> str:
        return quoted(self.header.cells[column]) if column in self.header.cells else _letters(column)


def read_grid(
    path: Path, what: Message, tab: str, has_cards: Callable[[Grid], bool], advice: Callable[[str], Message]
) -> Grid:
    """The tab that is named, or else the only one that `has_cards`. `advice` says how to name a tab."""
    if is_workbook(path):
        tabs = read_workbook(path)
        grids = {
            name: _grid(path, name if len(tabs) > 1 else "", [_row(*row) for row in rows])
            for name, rows in tabs.items()
            if rows
        }
        grid = _chosen(path, grids, tab, has_cards, advice)
    elif tab:
        raise FileError(Message("This file isn't a workbook, so it has no tabs. Don't name one."), path)
    else:
        grid = _in_text(path, what)
    rows = [*grid.above, grid.header, *grid.rows]
    if sum(bool(row.cells) for row in rows) > MAX_ROWS or max(len(row.cells) for row in rows) > MAX_COLUMNS:
        problem = Message(
            "This file has over {rows:,} rows or {columns} columns, the limit for {what}. "
            "Is it the right file?",
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
            what=what,
        )
        raise FileError(problem, path)
    # A header is repeated where two sheets were joined, or at the top of each printed page.
    rows = [row for row in grid.rows if row.cells != grid.header.cells]
    return Grid(path, grid.tab, grid.header, grid.above, rows, grid.accents)


def meanings(row: Row) -> int:
    """How many fields and planets a row names, if it could be a header."""
    cells = list(islice(row.cells.values(), MAX_COLUMNS))
    fields = {field for field, pattern in HEADINGS for cell in cells if re.fullmatch(pattern, words(cell))}
    if ("name" in fields or len(fields) > 1) and not is_comment(row.first):
        return len(fields) + sum(map(is_planet, cells))
    return 0


def _chosen(
    path: Path,
    grids: dict[str, Grid],
    tab: str,
    has_cards: Callable[[Grid], bool],
    advice: Callable[[str], Message],
) -> Grid:
    if not grids:
        raise FileError(Message("This workbook has nothing in its visible tabs."), path)
    if not tab:
        names = [name for name, grid in grids.items() if grid.rows and has_cards(grid)]
    elif not (names := [tab] if tab in grids else [n for n in grids if normalized(n) == normalized(tab)]):
        problem = Message(
            "There is nothing to read in a tab called {tab}. Name one of these: {tabs}.",
            tab=quoted(tab),
            tabs=tuple(map(quoted, grids)),
        )
        raise FileError(problem, path)
    if len(names) > 1:
        raise WhichTabError(path, names, advice(names[0]))
    # If none will do, the likeliest has the most helpful problems.
    return grids[names[0]] if names else max(grids.values(), key=lambda grid: meanings(grid.header))


def _grid(path: Path, tab: str, rows: list[Row], accents: Message = NO_MESSAGE) -> Grid:
    header = max(rows[:_HEADER_WITHIN], key=meanings, default=None)
    if not (header and meanings(header)):
        return Grid(path, tab, Row(0, {}), [], rows, accents)
    above, below = rows[: rows.index(header)], rows[rows.index(header) + 1 :]
    if below and min(below[0].cells) > min(header.cells) and sum(map(is_planet, below[0].cells.values())) > 1:
        # The planets have a row of their own, under a heading such as "Force".
        header = header._replace(cells=dict(sorted((header.cells | below.pop(0).cells).items())))
    return Grid(path, tab, header, above, below, accents)


def _in_text(path: Path, what: Message) -> Grid:
    text, accents = read_text_with_note(path, what)
    if text.lstrip().startswith("<"):
        raise FileError(Message("This file is a web page or XML. Save it again as .xlsx, .ods or CSV."), path)

    def fit(separator: str) -> tuple[int, int]:
        """Without a header, empty cells show the separator. A tab that begins a line may be an indent."""
        best = max(map(meanings, islice(_rows(text, separator), _HEADER_WITHIN)), default=0)
        return best, text.count(f"{separator}\n") + text.count(f"\n{separator}") * (separator != "\t")

    try:
        # A quote that is never closed takes in all the later rows, down to this last one.
        *rows, last = islice(_rows(f"{text}\n\0", max(_SEPARATORS, key=fit)), MAX_ROWS + 2)
        if last.cells == {0: "\0"} or len(rows) > MAX_ROWS:
            return _grid(path, "", rows, accents)
        problem = Message("Row {row} has a quote that isn't closed. Close it, or remove it.", row=last.number)
    except csv.Error:
        problem = Message("This file has a cell that is far too long. Look for a quote that isn't closed.")
    raise FileError(problem, path)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that aren't empty."""
    lines = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(lines, 1):
        if any(cells) and (row := _row(number, dict(enumerate(cells)))).cells:
            yield row._replace(commas=len(cells) - 1) if separator == "," else row


def _row(number: int, cells: dict[int, str]) -> Row:
    return Row(
        number, {column: text for column, cell in sorted(cells.items()) if (text := " ".join(cell.split()))}
    )


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
