"""The cards that a person owns: a list with one name a line, or a sheet that says how many of each."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path

from holotable_core.defi.characters import OTHER_NAMES, character_named
from holotable_core.engine.errors import Problem, SetupError
from holotable_core.engine.events import MAX_COLLECTION
from holotable_core.engine.messages import Message, plural, sentences
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import nearest, normalized, quoted
from holotable_saves.errors import FileError, Reading, unless_problems
from holotable_saves.files.shell import shell_word
from holotable_saves.packs import sheet_words as words
from holotable_saves.packs.grids import Grid, Row, read_grid
from holotable_saves.packs.pack_files import game_of

_MOST_UNKNOWN = 30  # Each is compared with every card of the pack.
_NUMBERING = re.compile(r"^(?:(?:#|[Nn]° ?)\d+[ .):–-]+|\d+[.)] ?|[•*-] )")  # "2 Yoda" could be a count.
_HOW_TO_COUNT = Message('Give each copy a line of its own, or give the list the headings "name" and "owned".')

_Finder = Callable[[str], str | None]


def read_collection(path: str | PathLike[str], pack: Pack) -> tuple[str, ...]:
    """The cards, spelled as in the pack, with a name for each copy. `FILE#TAB` names a workbook's tab."""
    return read_collection_with_note(path, pack)[0]


def read_collection_with_note(path: str | PathLike[str], pack: Pack) -> tuple[tuple[str, ...], Message]:
    """The same, with a note on what was read."""
    if not pack.collectable():
        raise SetupError(
            Message("{game} has no cards to collect. Play it with no collection.", game=game_of(pack).title)
        )
    file, tab = _file_and_tab(os.fspath(path))
    find = _numbered_or_not(card_finder(pack))

    def has_cards(grid: Grid) -> bool:
        return "name" in grid.fields or any(find(cell) for row in grid.rows for cell in row.cells.values())

    def advice(tab: str) -> Message:
        return Message(
            "Add # and a tab's name to the file's name, as in {file}", file=shell_word(f"{file}#{tab}")
        )

    grid = read_grid(Path(file), Message("a collection"), tab, has_cards, advice)
    return unless_problems(grid.source, _collection(grid, pack, find), _MOST_UNKNOWN)


def card_finder(pack: Pack) -> _Finder:
    """Finds a card by its exact name, or else by another name of its character."""
    exact, only = {normalized(card): card for card in pack.collectable()}, _by_character(pack)
    return lambda name: exact.get(normalized(name)) or only.get(character_named(name) or "")


def _by_character(pack: Pack) -> dict[str, str]:
    """Where two cards show one character, only their exact names can tell them apart."""
    pairs = [(character_named(card), card) for card in pack.collectable()]
    counts = Counter(character for character, _ in pairs)
    return {character: card for character, card in pairs if character and counts[character] == 1}


def _numbered_or_not(find: _Finder) -> _Finder:
    return lambda name: find(name) or find(_NUMBERING.sub("", name))


def _file_and_tab(text: str) -> tuple[str, str]:
    """A file's own name may have a # too."""
    ends = [len(text), *(mark.start() for mark in re.finditer("#", text))]
    end = next((end for end in ends if os.path.isfile(text[:end])), len(text))  # noqa: PTH113 - Path's can raise
    return text[:end], text[end + 1 :]


def _collection(grid: Grid, pack: Pack, find: _Finder) -> Reading[tuple[tuple[str, ...], Message]]:
    rows = [
        row
        for row in grid.rows
        if find(grid.cell(row, "name") or row.first) or not (words.is_comment(row.first) or row.first == "#")
    ]
    names = grid.fields.get("name") or [min(rows[0].cells) if rows else 0]
    counts = grid.fields.get("owned") or grid.fields.get("copies", [])
    yield from (*grid.repeats(names), *grid.repeats(counts), *_doubts(grid, names[0], find))
    # An empty cell could mean one or none, unless another row shows how one is written.
    if_empty = 0 if any(_count(grid.cell(row, "owned")) == 1 for row in rows) else None
    cards: list[str] = []
    read, whole = set(), True
    for row in rows:
        copies = _copies(grid, row, names[0], counts, if_empty if "owned" in grid.fields else 1, pack, find)
        if isinstance(copies, Problem):
            whole = False
            yield copies
        elif copies:
            cards += copies
            read.add(row.number)
        if len(cards) > MAX_COLLECTION:
            problem = Message("This is over {most:,} cards, the limit for a collection.", most=MAX_COLLECTION)
            raise FileError(sentences(problem, Message("Bring fewer cards.")), grid.source)
    if whole:
        yield from pack.collection_problems(cards)
    found = plural("{count} card", "{count} cards", len(cards))
    return tuple(cards), grid.note(
        found, names + counts, [row for row in grid.rows if row.number not in read]
    )


def _doubts(grid: Grid, names: int, find: _Finder) -> Iterator[Problem]:
    for row in grid.above:
        if find(name := row.cells.get(names, "")):
            yield Problem(
                row.place(), Message("{name} is above the header. Move it below.", name=quoted(name))
            )
    if grid.header.cells and "owned" not in grid.fields:
        for column in grid.unexplained(lambda cell: _count(cell) is not None):
            heading = grid.header.cells.get(column, "")
            if not (words.is_fact(heading) or words.is_planet(heading) or find(heading)):
                advice = Message(
                    'the column {heading} could say which cards you own. If it does, head it "owned". '
                    'If not, add such a column, or head this one "notes".',
                    heading=grid.label(column),
                )
                yield Problem(grid.header.place(column), sentences(advice, grid.accents))


def _copies(
    grid: Grid, row: Row, names: int, counts: list[int], if_empty: int | None, pack: Pack, find: _Finder
) -> list[str] | Problem:
    """The copies that one row stands for."""
    name, cell = row.cells.get(names, ""), row.cells.get(counts[0], "") if counts else ""
    for column, other in row.cells.items():
        is_explained = name and column in grid.header.cells
        if column != names and not is_explained and (find(other) or not grid.header.cells):
            advice = Message("{cell} is outside the column of names.", cell=quoted(other))
            return Problem(row.place(column), sentences(advice, _HOW_TO_COUNT))
    card, count = find(name), _count(cell) if cell else if_empty
    is_planet = words.family_of(grid.cell(row, "family")) == "planet"
    # A pack's sheet has no numbers for a fighter that its owner lacks.
    is_blank = grid.fields.keys() >= {"bn", "die"} and words.is_blank(grid.cell(row, "bn"))
    is_lacking = (is_blank and not is_planet) or (card and any(map(words.says_missing, row.cells.values())))
    if count == 0 or (is_lacking and not cell):
        return []
    if not card:
        is_heading = not cell and words.family_of(name) in ("rebel", "empire", "planet")
        if not name or is_planet or is_blank or words.is_total(name) or is_heading:
            return []
        return Problem(
            row.place(names) if grid.header.cells else Message("line {number}", number=row.number),
            _unknown(name, pack),
        )
    if count is None:
        return grid.wrong(row, counts[0], Message("how many you own, such as 0, 1 or 2"))
    return [card] * min(count, MAX_COLLECTION + 1)


def _count(cell: str) -> int | None:
    count = words.yes_or_no(cell)
    number = words.number_of(cell.strip("x× ")) if count is None else int(count)
    return None if number is None or number < 0 else number


def _unknown(name: str, pack: Pack) -> Message:
    problem = Message("{name} is not a card of {pack}.", name=quoted(name), pack=pack.quoted_name)
    advice = Message("Write one card's name on each line, or start the line with # and a space.")
    others = [other for character in _by_character(pack) for other in OTHER_NAMES[character]]
    if meant := nearest(name, [*others, *pack.collectable()]):
        advice = Message("Did you mean {name}?", name=quoted(meant))
        if re.search(r"\d", _NUMBERING.sub("", name)) and not re.search(r"\d", meant):
            advice = sentences(advice, _HOW_TO_COUNT)
    return sentences(problem, advice)
