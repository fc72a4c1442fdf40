"""A collector's sheet, one fighter a row, turned into a pack of Le défi du Jedi."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from holotable_core.defi.pack import BN_POINTS, COPIES, FORCE, MAX_FIGHTERS, MAX_PLANETS, DefiPack, Fighter
from holotable_core.engine.errors import HolotableError, Problem
from holotable_core.engine.messages import Message, either, listed, plural, sentences
from holotable_core.engine.text import MAX_NAME, nearest, normalized, printable, quoted
from holotable_saves.errors import FileError, Reading, unless_problems
from holotable_saves.files.validation import keyword, whole_number, whole_numbers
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


class _CellError(HolotableError):
    """Says what to do about one cell."""


class Sheet(NamedTuple):
    """`note` says how the sheet was understood, since any unknown heading is taken for a planet."""

    pack: DefiPack
    note: Message


def read_sheet(path: str | PathLike[str], planets: Sequence[str] | None = None) -> Sheet:
    """Raises `FileError` if the file isn't a sheet, and `PackError` with the row and column of each problem.

    The pack may still have too few cards to deal, since people try a sheet long before they finish it.
    """
    path = Path(path)
    grid = read_grid(path)
    source = Message("{path} (tab {tab})", path=str(path), tab=quoted(grid.tab)) if grid.tab else str(path)
    if not grid.rows:
        problem = Message("This sheet has a header and no fighters. Add a row for each, below the header.")
        raise FileError(problem, source)
    return unless_problems(source, _sheet(source, grid, planets))


def _sheet(source: str, grid: Grid, named: Sequence[str] | None) -> Reading[Sheet]:
    header = grid.header
    fields, planets, left_out = yield from _columns(header, grid.rows, named)
    rows = [row for row in grid.rows if not _only_sums_up(row, left_out)]
    if len(rows) > MAX_FIGHTERS:
        problem = Message(
            "This sheet has {rows:,} rows of fighters. Keep {most} at most.",
            rows=len(rows),
            most=MAX_FIGHTERS,
        )
        raise FileError(problem, source)
    names: dict[str, Row | None] = dict.fromkeys(map(normalized, planets))
    fighters = []
    for row in rows:
        fighters.append((yield from _fighter(row, header, fields, planets, names)))
    pack = DefiPack(PACK_NAME, tuple(planets), tuple(filter(None, fighters)))
    return Sheet(pack, _note(pack, grid.tab, list(left_out.values()), has_copies="copies" in fields))


def _only_sums_up(row: Row, left_out: dict[int, str]) -> bool:
    """As a sum of prices does, with or without a label."""
    return all(column in left_out or keyword(cell).strip(":_") in _SUMS for column, cell in row.cells.items())


def _note(pack: DefiPack, tab: str, left_out: list[str], *, has_copies: bool) -> Message:
    found = Message(
        "{sheet} has {fighters} and {planets}: {names}.",
        sheet=Message("The tab {tab}", tab=quoted(tab)) if tab else Message("The sheet"),
        fighters=plural("{count} fighter", "{count} fighters", len(pack.fighters)),
        planets=plural("{count} planet", "{count} planets", len(pack.planets)),
        names=listed(pack.planets),
    )
    if not left_out:
        return found
    headings = listed(map(quoted, left_out))
    return sentences(
        found,
        plural(
            "The column {headings} is left out.",
            "The columns {headings} are left out.",
            len(left_out),
            headings=headings,
        ),
        Message("If that is wrong, name the planets with pack from-csv --planets."),
        None if has_copies else Message('With no column headed "copies", the deck has one of each fighter.'),
    )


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
            advice = Message(
                "{heading} repeats an earlier column. Remove one of them.", heading=quoted(heading)
            )
            yield Problem(place, advice)
        elif field:
            fields[field] = column
        elif named is None and (meant := misspelt(heading, present)):
            advice = Message(
                "is {heading} a planet, or is it {meant}? Change the heading.",
                heading=quoted(heading),
                meant=quoted(meant),
            )
            yield Problem(place, advice)
            fields[str(field_of(meant))] = column
        elif _is_left_out(heading, named):
            left_out[column] = heading
        elif named is None and not _has_numbers(column, rows):
            advice = Message(
                "{heading} doesn't look like a planet's column. "
                "Change its heading to {headings}, or give it a planet's name and Force.",
                heading=quoted(heading),
                headings=either(
                    quoted(each) for each in (*REQUIRED, "copies", "notes") if each not in present
                ),
            )
            yield Problem(place, advice)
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
            yield Problem(
                place, Message("there is no column headed {heading}. Add one.", heading=quoted(field))
            )
    unknown = [name for name in named or () if normalized(name) not in map(normalized, planets)]
    for name in unknown:
        problem = Message("there is no planet's column headed {heading}.", heading=quoted(name))
        advice = Message("Add one, or leave it out of --planets.")
        if meant := nearest(name, left_out.values()):
            advice = Message("Did you mean {name}?", name=quoted(meant))
        yield Problem(place, sentences(problem, advice))
    if not unknown and not 1 <= len(planets) <= MAX_PLANETS:
        problem = Message("there are no planets.")
        if planets:
            problem = Message(
                "there are {number} planets: {names}.", number=len(planets), names=listed(planets)
            )
        advice = Message(
            "Give 1 to {most} planets a column, or name them: holotable pack from-csv --planets",
            most=MAX_PLANETS,
        )
        yield Problem(place, sentences(problem, advice))


def _has_numbers(column: int, rows: list[Row]) -> bool:
    return any(row.cells.get(column, "").lstrip("'")[:1].isdigit() for row in rows)


def _fighter(
    row: Row, header: Row, fields: dict[str, int], planets: dict[str, int], names: dict[str, Row | None]
) -> Reading[Fighter | None]:
    """`names` has the row of each name so far, or None for a planet. This row's name is added to it."""
    if stray := row.cells.keys() - header.cells.keys():
        advice = Message(
            "{cell} has no heading. Give its column one, or remove it. "
            'In a sheet with commas, "3,0" needs its quotes.',
            cell=quoted(row.cells[min(stray)]),
        )
        yield Problem(row.place(min(stray)), advice)
        return None
    if row.commas > header.commas and "0" in row.cells.values() and _may_end_empty(header):
        yield Problem(
            row.place(), Message('it has more cells than the header. If it has a "3,0", put that in quotes.')
        )
        return None
    values: dict[int, Any] = {}
    meanings = {column: field for field, column in fields.items()} | dict.fromkeys(planets.values(), "force")
    for column, field in sorted(meanings.items()):
        try:
            values[column] = _value(field, row.cells.get(column, ""))
        except _CellError as error:
            place = Message(
                "{cell} ({heading})", cell=row.place(column), heading=printable(header.cells[column])
            )
            yield Problem(place, error.message)
    if (name := values.get(fields.get("name", -1))) and (
        first := names.setdefault(normalized(name), row)
    ) is not row:
        yield Problem(row.place(fields["name"]), _repeated(name, first))
    given = {field: values[column] for field, column in fields.items() if column in values}
    if not given.keys() >= set(REQUIRED):
        return None
    given["force"] = {planet: values.get(column, 0) for planet, column in planets.items()}
    given["die"] = given["die"] == "yes"
    return Fighter(**given)


def _repeated(name: str, first: Row | None) -> Message:
    problem = Message("{name} is also a planet.", name=quoted(name))
    if first:
        problem = Message("{name} is also in row {row}.", name=quoted(name), row=first.number)
    return sentences(
        problem, Message("Give each card its own name, and count copies in a column of their own.")
    )


def _may_end_empty(header: Row) -> bool:
    """Then a decimal comma can shift a row's cells, and leave none over."""
    return field_of(header.cells[max(header.cells)]) in _IF_EMPTY


def _value(field: str, cell: str) -> int | str:
    if not cell and field in _IF_EMPTY:
        return _IF_EMPTY[field]
    if field == "name":
        if advice := _wrong_name(cell):
            raise _CellError(advice)
        return cell
    if words := WORDS.get(field):
        if word := words.get(keyword(cell)):
            return word
        wanted = either(dict.fromkeys(words.values()))
    else:
        numbers = _NUMBERS.get(field, FORCE)
        # An apostrophe is how a spreadsheet is told to keep a number as text.
        if (number := whole_number(cell.removeprefix("'"))) is not None and number in numbers:
            return number
        wanted = whole_numbers(numbers)
    if not cell:
        raise _CellError(Message("it is empty. Write {wanted}.", wanted=wanted))
    raise _CellError(Message("it has {cell}. Write {wanted}.", cell=quoted(cell), wanted=wanted))


def _wrong_name(name: str) -> Message | None:
    if not normalized(name):
        return Message("the name is empty. Write one, or remove the row.")
    if len(name) > MAX_NAME or printable(name) != name:
        return Message(
            "{name} can't be a name. Use at most {most} printable characters.",
            name=quoted(name),
            most=MAX_NAME,
        )
    return None
