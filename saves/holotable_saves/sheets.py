"""A collector's sheet, one fighter a row, turned into a pack of Le défi du Jedi."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

from holotable_core.defi.pack import BN_POINTS, COPIES, FORCE, MAX_FIGHTERS, MAX_PLANETS, DefiPack, Fighter
from holotable_core.engine.errors import Problem
from holotable_core.engine.text import MAX_NAME, folded, listed, nearest, printable, quoted
from holotable_saves.csv_files import Row, read_table
from holotable_saves.errors import FileError, Reading, unless_problems
from holotable_saves.proofreading import keyword, whole_number

# A title or a file's name would make the pack depend on how its sheet was saved.
PACK_NAME = "My cards"


def _by_word(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


_HEADINGS = _by_word(
    name="name nom",
    family="family famille",
    bn="bn bn_points points_bn points",
    die="die de dice die_symbol symbole_de",
    copies="copies exemplaires exemplaire",
)
_WORDS = {
    "family": _by_word(
        rebel="rebel rebels rebelle rebelles heros_rebelle",
        empire="empire imperial heros_de_l'empire",
        lightsaber="lightsaber lightsabre light_saber sabre_laser",
    ),
    "die": _by_word(yes="yes y true oui o vrai x 1 ✓ ✔", no="no n false non faux 0"),
}
_NUMBERS = {"bn": BN_POINTS, "copies": COPIES}
_REQUIRED = ("name", "family", "bn", "die")
_IF_EMPTY: dict[str, int | str] = {"die": "no", "copies": 1}
_REMARKS = ("note", "remark", "comment", "description", "condition", "remarque", "commentaire", "etat")
# Columns of small numbers that would pass for a planet.
_NO_PLANETS = ("#", "id", "n°", "no", "number", "numero", "total", "count", "quantity", "quantite", "qty")

_SMALL_WORDS = ("of", "the", "de", "du", "des", "la", "le", "les", "d", "l", "s")
_ROMAN_NUMBER = re.compile("x{0,2}(ix|iv|v?i{0,3})")


def read_sheet(path: str | PathLike[str]) -> DefiPack:
    """Raises `FileError` if the file is no sheet, and `PackError` with the row and column of each problem."""
    path = Path(path)
    header, rows = read_table(path, "sheet", lambda cell: _HEADINGS.get(keyword(cell)), _REQUIRED)
    if len(rows) > MAX_FIGHTERS:
        raise FileError(f"{path} has {len(rows):,} rows of fighters. Keep {MAX_FIGHTERS} at most.")
    return unless_problems(path, _pack(header, rows))


def _pack(header: Row, rows: list[Row]) -> Reading[DefiPack]:
    fields, planets = yield from _columns(header, rows)
    names = {folded(planet): "a planet" for planet in planets}
    fighters = []
    for row in rows:
        fighters.append((yield from _fighter(row, header, fields, planets, names)))
    pack = DefiPack(PACK_NAME, tuple(planets), tuple(filter(None, fighters)))
    if all(fighters):
        yield from pack.deal_problems()
    return pack


def _columns(header: Row, rows: list[Row]) -> Reading[tuple[dict[str, int], dict[str, int]]]:
    """Which column has each of a fighter's fields, and which each planet."""
    fields: dict[str, int] = {}
    planets: dict[str, int] = {}
    absent = set(_HEADINGS.values()) - {_HEADINGS.get(keyword(cell)) for cell in header.cells.values()}
    for column, heading in header.cells.items():
        place = header.place(column)
        field = _HEADINGS.get(keyword(heading))
        if folded(heading).removesuffix("s") in _REMARKS:
            continue
        if field in fields or folded(heading) in map(folded, planets):
            yield Problem(place, f"{quoted(heading)} repeats an earlier column. Remove one of them.")
        elif field:
            fields[field] = column
        elif meant := nearest(
            heading, [word for word in _HEADINGS if _HEADINGS[word] in absent], cutoff=0.75
        ):
            yield Problem(place, f'is {quoted(heading)} a planet, or is it "{meant}"? Change the heading.')
            fields[_HEADINGS[meant]] = column
        elif folded(heading) in _NO_PLANETS or not _has_numbers(column, rows):
            advice = 'Remove it, head it "notes", or fill it with Force.'
            yield Problem(place, f"{quoted(heading)} doesn't look like a planet's column. {advice}")
        elif mistake := _wrong_name(_planet_name(heading)):
            yield Problem(place, mistake)
        else:
            planets[_planet_name(heading)] = column
    for field in _REQUIRED:
        if field not in fields:
            yield Problem(header.place(), f'there is no column headed "{field}". Add one.')
    if not 1 <= len(planets) <= MAX_PLANETS:
        advice = f"Give each of 1 to {MAX_PLANETS} planets a column, headed with its name."
        yield Problem(header.place(), f"there are {len(planets)} planets. {advice}")
    return fields, {planet: planets[planet] for planet in sorted(planets, key=folded)}


def _has_numbers(column: int, rows: list[Row]) -> bool:
    return not rows or any(row.cells.get(column, "")[:1].isdigit() for row in rows)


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
    for field, column in [*fields.items(), *(("force", column) for column in planets.values())]:
        try:
            values[column] = _value(field, row.cells.get(column, ""))
        except ValueError as error:
            yield Problem(f"{row.place(column)} ({printable(header.cells[column])})", str(error))
    if name := values.get(fields.get("name", -1)):
        if earlier := names.get(folded(name)):
            advice = "Give each card its own name, and count copies in a column of their own."
            yield Problem(row.place(fields["name"]), f"{quoted(name)} is also {earlier}. {advice}")
        names.setdefault(folded(name), f"in {row.place()}")
    given = {field: values[column] for field, column in fields.items() if column in values}
    if not given.keys() >= set(_REQUIRED):
        return None
    given["force"] = {planet: values.get(column, 0) for planet, column in planets.items()}
    given["die"] = given["die"] == "yes"
    return Fighter(**given)


def _may_end_empty(header: Row) -> bool:
    """Then a decimal comma can shift a row's cells, and leave none over."""
    return _HEADINGS.get(keyword(header.cells[max(header.cells)])) in _IF_EMPTY


def _value(field: str, cell: str) -> int | str:
    """Raises `ValueError` with what to do about the cell."""
    if not cell and field in _IF_EMPTY:
        return _IF_EMPTY[field]
    if field == "name":
        if advice := _wrong_name(cell):
            raise ValueError(advice)
        return cell
    if words := _WORDS.get(field):
        if word := words.get(keyword(cell)):
            return word
        wanted = listed(list(dict.fromkeys(words.values())), "or")
    else:
        numbers = _NUMBERS.get(field, FORCE)
        if (number := whole_number(cell)) is not None and number in numbers:
            return number
        wanted = f"a whole number from {numbers[0]} to {numbers[-1]}"
    raise ValueError(f"it {f'has {quoted(cell)}' if cell else 'is empty'}. Write {wanted}.")


def _wrong_name(name: str) -> str | None:
    if not folded(name):
        return "the name is empty. Write one, or remove the row."
    if len(name) > MAX_NAME or printable(name) != name:
        return f"{quoted(name)} can't be a name. Use at most {MAX_NAME} characters that print."
    return None


def _planet_name(heading: str) -> str:
    """The same name whatever the heading's case: `Hoth`, `Yavin IV`, `Étoile de la Mort`."""

    def cased(word: re.Match[str]) -> str:
        if word.start() and word[0] in _SMALL_WORDS:
            return word[0]
        return word[0].upper() if _ROMAN_NUMBER.fullmatch(word[0]) else word[0].capitalize()

    return re.sub(r"[^\W\d_]+", cased, heading.lower())
