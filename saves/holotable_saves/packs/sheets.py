"""A collector's sheet, one fighter a row, turned into a pack of Le défi du Jedi."""

import re
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from holotable_core.defi.pack import (
    BN_POINTS,
    COPIES,
    FORCE,
    MAX_FIGHTERS,
    MAX_PLANETS,
    MY_CARDS,
    DefiPack,
    Fighter,
)
from holotable_core.engine.errors import Problem
from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.engine.text import MAX_NAME, nearest, normalized, printable, quoted
from holotable_saves.errors import FileError, Reading, unless_problems
from holotable_saves.files.shell import shell_word
from holotable_saves.files.validation import whole_numbers
from holotable_saves.packs import sheet_words as words
from holotable_saves.packs.grids import Grid, Row, meanings, read_grid
from holotable_saves.packs.workbooks import is_workbook

_ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_REQUIRED = {
    # Translators: this and the next three are headings. Only those in sheet_words.py are understood.
    "name": Message('"name"'),
    "family": Message('"family"'),
    "bn": Message('"bn"'),
    "die": Message('"die"'),
}
_NUMBERS = {"bn": BN_POINTS, "copies": COPIES, "force": FORCE}
_WANTED = {
    "name": Message("a name of 1 to {most} printable characters", most=MAX_NAME),
    "family": Message("rebel, empire or lightsaber"),
    "die": Message("yes or no"),
} | {field: whole_numbers(numbers) for field, numbers in _NUMBERS.items()}
_START = Message("For a sheet to start from, run: holotable pack template --output cards.csv")


class Sheet(NamedTuple):
    pack: DefiPack
    note: Message  # What was read, and what wasn't.


class WhichPlanetsError(FileError):
    """The columns that are headed `doubtful` may be planets, besides the `known` ones. A screen can ask."""

    def __init__(self, grid: Grid, known: list[str], doubtful: list[str]) -> None:
        self.known, self.doubtful = known, doubtful
        problem = plural(
            "The column {headings} could be Force on a planet that Holotable doesn't know. "
            "Make the pack with a command that names all of its planets.",
            "The columns {headings} could be Force on planets that Holotable doesn't know. "
            "Make the pack with a command that names all of its planets.",
            len(doubtful),
            headings=listed(map(quoted, doubtful)),
        )
        self._commands = [
            Message("If so: {command}", command=_command(grid.path, grid.tab, known + doubtful))
        ]
        if known:
            self._commands.append(Message("If not: {command}", command=_command(grid.path, grid.tab, known)))
        super().__init__(problem, grid.source)

    @property
    def message(self) -> Message:
        return Message("{lines:\n  }", lines=(super().message, *self._commands))


def read_sheet(path: str | PathLike[str], planets: Sequence[str] | None = None, tab: str = "") -> Sheet:
    """Raises `FileError` if the file isn't a sheet, and `PackError` with the row and column of each problem.

    The pack may still have too few cards to deal, since people try a sheet long before they finish it.
    """
    grid = _grid(Path(path), planets, tab)
    if not grid.header.cells:
        problem = Message(
            "This sheet has no header row. Give it the headings {headings}.",
            headings=listed(_REQUIRED.values()),
        )
        raise FileError(
            sentences(problem if grid.rows else Message("This file is empty."), _START), grid.source
        )
    unless_problems(grid.source, _header_problems(grid))  # Or every row would have problems too.
    sheet = unless_problems(grid.source, _sheet(grid, planets))
    assert sheet
    return sheet


def is_sheet(path: Path) -> bool:
    """Whether a file that isn't TOML was meant as a sheet."""
    if is_workbook(path) or path.suffix.lower() in _ENDINGS:
        return True
    with suppress(FileError):
        return _has_fighters(_grid(path, None, ""))
    return False


def _grid(path: Path, planets: Sequence[str] | None, tab: str) -> Grid:
    def advice(tab: str) -> Message:
        return Message(
            "Make the pack from one of them, as in: {command}", command=_command(path, tab, planets)
        )

    return read_grid(path, Message("a sheet"), tab, _has_fighters, advice)


def _has_fighters(grid: Grid) -> bool:
    """Even with a column missing. Otherwise a mistake in one tab would have another read in its place."""
    return meanings(grid.header) >= 3


def _command(path: Path, tab: str, planets: Sequence[str] | None) -> str:
    flags = ["--tab", tab] if tab else []
    flags += ["--planets", ",".join(each.replace(",", " ") for each in planets)] if planets else []
    call = ["holotable", "pack", "from-csv", str(path), *flags, "--output", f"{path.stem}.toml"]
    return printable(" ".join(map(shell_word, call)))


def _sheet(grid: Grid, named: Sequence[str] | None) -> Reading[Sheet | None]:
    """None if it has no planets."""
    fields = {columns[0]: field for field, columns in grid.fields.items() if field != "owned"}
    planets = yield from _planets(grid, named)
    if not planets:
        return None
    rows: list[Row] = []
    skipped: list[Row] = []
    for row in grid.rows:
        (rows if _is_fighter(grid, row, planets) else skipped).append(row)
    if not 1 <= len(rows) <= MAX_FIGHTERS:
        problem = Message(
            "This sheet has {rows:,} rows of fighters below its header. Give it 1 to {most}.",
            rows=len(rows),
            most=MAX_FIGHTERS,
        )
        raise FileError(problem, grid.source)
    fields = dict(sorted((fields | dict.fromkeys(planets.values(), "force")).items()))
    names: dict[str, Row | None] = dict.fromkeys(map(normalized, planets))
    fighters = []
    for row in rows:
        fighters.append((yield from _fighter(grid, row, fields, planets, names)))
    # A title or a file's name would make the pack depend on how its sheet was saved.
    pack = DefiPack(MY_CARDS.template, tuple(planets), tuple(filter(None, fighters)))
    return Sheet(pack, _note(grid, pack, list(fields), skipped))


def _note(grid: Grid, pack: DefiPack, used: list[int], skipped: list[Row]) -> Message:
    found = Message(
        "{fighters} ({cards}) and {planets}: {names}",
        fighters=plural("{count} fighter", "{count} fighters", len(pack.fighters)),
        cards=plural("{count} card", "{count} cards", sum(each.copies or 0 for each in pack.fighters)),
        planets=plural("{count} planet", "{count} planets", len(pack.planets)),
        names=listed(pack.planets),
    )
    owned = [
        Message(
            "{heading} is how many you own, and doesn't change the deck.",
            heading=quoted(grid.header.cells[at]),
        )
        for at in grid.fields.get("owned", [])[:1]
        if at not in used
    ]
    return grid.note(found, used, skipped, *owned)


def _header_problems(grid: Grid) -> Reading[None]:
    for field, heading in _REQUIRED.items():
        if field not in grid.fields:
            advice = Message("there is no column headed {heading}. Add one.", heading=heading)
            yield Problem(grid.header.place(), sentences(advice, grid.accents))
    for field in (*_REQUIRED, "copies"):
        yield from grid.repeats(grid.fields.get(field, []))
    for row in grid.above:  # Sorting a sheet can put its header among the fighters.
        if words.family_of(grid.cell(row, "family")) and words.number_of(grid.cell(row, "bn")) is not None:
            advice = Message(
                "{name} is above the header. Move it below.", name=quoted(grid.cell(row, "name"))
            )
            yield Problem(row.place(), advice)


def _planets(grid: Grid, named: Sequence[str] | None) -> Reading[dict[str, int]]:
    """Each planet's column, in alphabetical order."""
    taken = {
        at for field, columns in grid.fields.items() for at in columns if not (named and field == "owned")
    }
    others = {at: heading for at, heading in grid.header.cells.items() if at not in taken}
    if named is None:
        columns = yield from _known_planets(grid, others)
    else:
        columns = yield from _named_planets(grid, others, named)
    alike: dict[str, list[int]] = {}
    for column in columns:
        alike.setdefault(normalized(others[column]), []).append(column)
        if not _is_name(words.planet_name(others[column])):
            yield grid.wrong(grid.header, column, _WANTED["name"])
    for repeated in alike.values():
        yield from grid.repeats(repeated)
    if not 1 <= len(alike) <= MAX_PLANETS and (columns or not named):
        advice = Message(
            "there are {number} planets with a column of Force. Give the sheet 1 to {most}, "
            "or name them with holotable pack from-csv --planets.",
            number=len(alike),
            most=MAX_PLANETS,
        )
        yield Problem(grid.header.place(), advice)
    return {words.planet_name(others[alike[key][0]]): alike[key][0] for key in sorted(alike)}


def _known_planets(grid: Grid, others: dict[int, str]) -> Reading[list[int]]:
    known = [
        at
        for at, heading in others.items()
        if words.is_planet(heading) and (at in grid.columns or not grid.rows)
    ]
    forces = grid.unexplained(lambda cell: words.number_of(cell) in FORCE)
    doubtful = [
        others[at]
        for at in forces
        if at in others and at not in known and not words.is_bookkeeping(others[at])
    ]
    if doubtful:
        raise WhichPlanetsError(grid, [others[at] for at in known], doubtful)
    for column in forces:
        if column not in grid.header.cells:
            advice = Message(
                "this column has numbers and no heading. Give it one, or remove it. "
                'In a sheet with commas, "3,0" needs its quotes.'
            )
            yield Problem(grid.header.place(column), advice)
    return known


def _named_planets(grid: Grid, others: dict[int, str], named: Sequence[str]) -> Reading[list[int]]:
    def key(heading: str) -> str:
        return normalized(heading.replace(",", " "))  # On the command line, a comma would end the name.

    for name in named:
        if key(name) not in map(key, others.values()):
            problem = Message("there is no planet's column headed {heading}.", heading=quoted(name))
            advice = Message("Add one, or leave it out of --planets.")
            if meant := nearest(name, others.values()):
                advice = Message("Did you mean {name}?", name=quoted(meant))
            yield Problem(grid.header.place(), sentences(problem, advice))
    return [at for at, heading in others.items() if key(heading) in map(key, named)]


def _is_fighter(grid: Grid, row: Row, planets: dict[str, int]) -> bool:
    """A planet's own row isn't one, nor is a total, nor a card that is lacking and so has no numbers."""
    family, name = words.family_of(grid.cell(row, "family")), grid.cell(row, "name")
    forces = [row.cells.get(column, "") for column in planets.values()]
    # With no label, only numbers that no fighter could have show that a row is a total.
    is_sum = not (name or grid.cell(row, "family")) and any(
        words.number_of(each) not in FORCE for each in forces
    )
    if family == "planet" or (not family and (is_sum or words.is_total(row.first) or words.is_planet(name))):
        return False
    numbers = [grid.cell(row, "bn"), *forces]
    # A row that was typed with another separator is all in one cell.
    return not all(map(words.is_blank, numbers)) or bool(re.search(r"[,;] ?\d+ ?[,;]", name))


def _fighter(
    grid: Grid, row: Row, fields: dict[int, str], planets: dict[str, int], names: dict[str, Row | None]
) -> Reading[Fighter | None]:
    """`names` has the row of each name so far, or None for a planet. This row's name is added to it."""
    last = max(grid.header.cells)
    # A bare comma shifts the cells. None is left over if the last column may be empty.
    if row.commas > grid.header.commas and (
        max(row.cells) > last or ("0" in row.cells.values() and fields.get(last) not in ("force", "bn"))
    ):
        advice = Message(
            'it has more cells than the header. If a cell has a comma, like "3,0", put it in quotes.'
        )
        yield Problem(row.place(), advice)
        return None
    values = {column: _value(field, row.cells.get(column, "")) for column, field in fields.items()}
    yield from (grid.wrong(row, at, _WANTED[fields[at]]) for at, value in values.items() if value is None)
    given = {field: values[column] for column, field in fields.items()}
    if (name := given["name"]) and (first := names.setdefault(normalized(name), row)) is not row:
        problem = Message("{name} is also a planet.", name=quoted(name))
        if first:
            problem = Message("{name} is also in row {row}.", name=quoted(name), row=first.number)
        advice = Message("Give each card its own name, and count copies in a column of their own.")
        yield Problem(row.place(grid.fields["name"][0]), sentences(problem, advice))
    given["force"] = {planet: values[column] for planet, column in planets.items()}
    return Fighter(**given)


def _value(field: str, cell: str) -> Any:
    """None if the cell doesn't fit."""
    match field:
        case "name":
            return cell if _is_name(cell) else None
        case "family":
            return words.family_of(cell)
        case "die":
            return words.yes_or_no(cell) if cell else False
        case "copies" if not cell:
            return 1
    return number if (number := words.number_of(cell)) in _NUMBERS[field] else None


def _is_name(text: str) -> bool:
    return (
        bool(normalized(text))
        and len(text) <= MAX_NAME
        and printable(text) == text
        and not words.is_error(text)
    )
