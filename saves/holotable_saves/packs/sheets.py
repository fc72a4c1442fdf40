"""A collector's sheet, one fighter a row, turned into a pack of Le défi du Jedi."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from holotable_core.defi.pack import BN_POINTS, COPIES, FORCE, MAX_FIGHTERS, MAX_PLANETS, DefiPack, Fighter
from holotable_core.engine.errors import Problem
from holotable_core.engine.messages import either, listed
from holotable_core.engine.text import MAX_NAME, counted, nearest, normalized, printable, quoted
from holotable_saves.errors import FileError, Reading, unless_problems
from holotable_saves.files.validation import keyword, whole_number
from holotable_saves.packs.sheet_files import Grid, Row, read_grid
from holotable_saves.packs.sheet_words import (
    REQUIRED,
    WORDS,
    field_of,
    is_bookkeeping,
    is_remarks,
    misspelt,
    planet_name,
)

# A title or a file's name would make the pack depend on how its sheet was saved.
PACK_NAME = "My cards"

_SUMS = ("total", "totals", "totaux", "sum", "somme")
_NUMBERS = {"bn": BN_POINTS, "copies": COPIES}
_IF_EMPTY: dict[str, int | str] = {"die": "no", "copies": 1}


class Sheet(NamedTuple):
    """`note` says how the sheet was understood, since any unknown heading passes for a planet."""

    pack: DefiPack
    note: str


def read_sheet(path: str | PathLike[str], planets: Sequence[str] | None = None) -> Sheet:
    """Raises `FileError` if the file is no sheet, and `PackError` with the row and column of each problem.

    The pack may still have too few cards to deal, since people try a sheet long before they finish it.
    """
    path = Path(path)
    grid = read_grid(path)
    source = f"{path}, tab {quoted(grid.tab)}," if grid.tab else str(path)
    if not grid.rows:
        raise FileError(f"{source} has a header and no fighters. Add one a row, below the header.")
    return unless_problems(source, _sheet(source, grid, planets))


def _sheet(source: str, grid: Grid, named: Sequence[str] | None) -> Reading[Sheet]:
    header = grid.header
    fields, planets, left_out = yield from _columns(header, grid.rows, named)
    rows = [row for row in grid.rows if not _only_sums_up(row, left_out)]
    if len(rows) > MAX_FIGHTERS:
        raise FileError(f"{source} has {len(rows):,} rows of fighters. Keep {MAX_FIGHTERS} at most.")
    names = {normalized(planet): "a planet" for planet in planets}
    fighters = []
    for row in rows:
        fighters.append((yield from _fighter(row, header, fields, planets, names)))
    pack = DefiPack(PACK_NAME, tuple(planets), tuple(filter(None, fighters)))
    return Sheet(pack, _note(pack, grid.tab, list(left_out.values()), has_copies="copies" in fields))


def _only_sums_up(row: Row, left_out: dict[int, str]) -> bool:
    """As a sum of prices does, with or without a label."""
    return all(column in left_out or keyword(cell).strip(":_") in _SUMS for column, cell in row.cells.items())


def _note(pack: DefiPack, tab: str, left_out: list[str], *, has_copies: bool) -> str:
    note = f"{f'The tab {quoted(tab)}' if tab else 'The sheet'} has {counted(len(pack.fighters), 'fighter')}"
    note += f" and {counted(len(pack.planets), 'planet')}: {listed(pack.planets)}."
    if left_out:
        columns = "The column {} is" if len(left_out) == 1 else "The columns {} are"
        note += f" {columns.format(listed([quoted(heading) for heading in left_out]))} left out."
        note += " If that is wrong, name the planets with pack from-csv --planets."
        note += "" if has_copies else ' With no column headed "copies", the deck has one of each fighter.'
    return note


def _columns(
    header: Row, rows: list[Row], named: Sequence[str] | None
) -> Reading[tuple[dict[str, int], dict[str, int], dict[int, str]]]:
    """Which column has each of a fighter's fields, which each planet, and the headings of those left out."""
    fields: dict[str, int] = {}
    planets: dict[str, int] = {}
    left_out: dict[int, str] = {}
    present = set(map(field_of, header.cells.values()))
    for column, heading in header.cells.items():
        place, field = header.place(column), field_of(heading)
        if field in fields or normalized(heading) in map(normalized, planets):
            yield Problem(place, f"{quoted(heading)} repeats an earlier column. Remove one of them.")
        elif field:
            fields[field] = column
        elif named is None and (meant := misspelt(heading, present)):
            yield Problem(place, f'is {quoted(heading)} a planet, or is it "{meant}"? Change the heading.')
            fields[str(field_of(meant))] = column
        elif _is_left_out(heading, named):
            left_out[column] = heading
        elif named is None and not _has_numbers(column, rows):
            free = [f'"{each}"' for each in (*REQUIRED, "copies", "notes") if each not in present]
            advice = f"Head it {either(free)}, or give it a planet's name and Force."
            yield Problem(place, f"{quoted(heading)} doesn't look like a planet's column. {advice}")
        elif mistake := _wrong_name(planet_name(heading)):
            yield Problem(place, mistake)
        else:
            planets[planet_name(heading)] = column
    yield from _missing_columns(header, fields, planets, left_out, named)
    return fields, {planet: planets[planet] for planet in sorted(planets, key=normalized)}, left_out


def _is_left_out(heading: str, named: Sequence[str] | None) -> bool:
    if named is None:
        return is_remarks(heading) or is_bookkeeping(heading)
    return normalized(heading) not in map(normalized, named)


def _missing_columns(
    header: Row,
    fields: dict[str, int],
    planets: dict[str, int],
    left_out: dict[int, str],
    named: Sequence[str] | None,
) -> Iterator[Problem]:
    place = header.place()
    for field in REQUIRED:
        if field not in fields:
            yield Problem(place, f'there is no column headed "{field}". Add one.')
    unknown = [name for name in named or () if normalized(name) not in map(normalized, planets)]
    for name in unknown:
        meant = nearest(name, left_out.values())
        advice = f"Did you mean {quoted(meant)}?" if meant else "Add one, or leave it out of --planets."
        yield Problem(place, f"there is no planet's column headed {quoted(name)}. {advice}")
    if not unknown and not 1 <= len(planets) <= MAX_PLANETS:
        found = f"{len(planets)} planets: {listed(list(planets))}" if planets else "no planets"
        advice = f"Give 1 to {MAX_PLANETS} planets a column, or name them: holotable pack from-csv --planets"
        yield Problem(place, f"there are {found}. {advice}")


def _has_numbers(column: int, rows: list[Row]) -> bool:
    return any(row.cells.get(column, "").lstrip("'")[:1].isdigit() for row in rows)


def _fighter(
    row: Row, header: Row, fields: dict[str, int], planets: dict[str, int], names: dict[str, str]
) -> Reading[Fighter | None]:
    """`names` says where each name so far stands, and gains this row's."""
    if stray := row.cells.keys() - header.cells.keys():
        advice = 'Head its column or remove it; in a sheet with commas, "3,0" needs its quotes.'
        yield Problem(row.place(min(stray)), f"{quoted(row.cells[min(stray)])} has no heading. {advice}")
        return None
    if row.commas > header.commas and "0" in row.cells.values() and _may_end_empty(header):
        yield Problem(
            row.place(), 'it has more cells than the header. If it has a "3,0", put that in quotes.'
        )
        return None
    values: dict[int, Any] = {}
    meanings = {column: field for field, column in fields.items()} | dict.fromkeys(planets.values(), "force")
    for column, field in sorted(meanings.items()):
        try:
            values[column] = _value(field, row.cells.get(column, ""))
        except ValueError as error:
            yield Problem(f"{row.place(column)} ({printable(header.cells[column])})", str(error))
    if name := values.get(fields.get("name", -1)):
        if earlier := names.get(normalized(name)):
            advice = "Give each card its own name, and count copies in a column of their own."
            yield Problem(row.place(fields["name"]), f"{quoted(name)} is also {earlier}. {advice}")
        names.setdefault(normalized(name), f"in {row.place()}")
    given = {field: values[column] for field, column in fields.items() if column in values}
    if not given.keys() >= set(REQUIRED):
        return None
    given["force"] = {planet: values.get(column, 0) for planet, column in planets.items()}
    given["die"] = given["die"] == "yes"
    return Fighter(**given)


def _may_end_empty(header: Row) -> bool:
    """Then a decimal comma can shift a row's cells, and leave none over."""
    return field_of(header.cells[max(header.cells)]) in _IF_EMPTY


def _value(field: str, cell: str) -> int | str:
    """Raises `ValueError` with what to do about the cell."""
    if not cell and field in _IF_EMPTY:
        return _IF_EMPTY[field]
    if field == "name":
        if advice := _wrong_name(cell):
            raise ValueError(advice)
        return cell
    if words := WORDS.get(field):
        if word := words.get(keyword(cell)):
            return word
        wanted: str = either(list(dict.fromkeys(words.values())))
    else:
        numbers = _NUMBERS.get(field, FORCE)
        # An apostrophe is how a spreadsheet is told to keep a number as text.
        if (number := whole_number(cell.removeprefix("'"))) is not None and number in numbers:
            return number
        wanted = f"a whole number from {numbers[0]} to {numbers[-1]}"
    raise ValueError(f"it {f'has {quoted(cell)}' if cell else 'is empty'}. Write {wanted}.")


def _wrong_name(name: str) -> str | None:
    if not normalized(name):
        return "the name is empty. Write one, or remove the row."
    if len(name) > MAX_NAME or printable(name) != name:
        return f"{quoted(name)} can't be a name. Use at most {MAX_NAME} characters that print."
    return None
