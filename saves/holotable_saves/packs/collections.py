"""The cards that a person owns, as a list with one name a line."""

import re
from collections import Counter
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from holotable_core.defi.characters import OTHER_NAMES, character_named
from holotable_core.engine.errors import Problem, SetupError
from holotable_core.engine.events import MAX_COLLECTION
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import nearest, normalized, quoted
from holotable_saves.errors import FileError, Reading, unless_problems
from holotable_saves.files.text_files import read_text
from holotable_saves.packs.pack_files import game_of
from holotable_saves.packs.workbooks import is_workbook, named_tabs, read_workbook

_HEADINGS = ("name", "names", "card", "cards", "nom", "noms", "carte", "cartes")
_MOST_UNKNOWN = 30  # Each is compared with every card of the pack.


def read_collection(path: str | PathLike[str], pack: Pack) -> tuple[str, ...]:
    """The cards of a list, spelled as in the pack. A name that is there twice is two copies."""
    path = Path(path)
    if not pack.collectable():
        raise SetupError(
            Message("{game} has no cards to collect. Play it with no collection.", game=game_of(pack).title)
        )
    if is_workbook(path):
        lines = _lines_of_a_workbook(path, pack)
    else:
        numbered = enumerate(read_text(path, Message("a collection")).split("\n"), 1)
        lines = [(number, line) for number, line in numbered if line.strip()]
    if len(lines) > MAX_COLLECTION:
        problem = Message(
            "This file has over {most:,} lines, the limit for a collection. Bring fewer cards.",
            most=MAX_COLLECTION,
        )
        raise FileError(problem, path)
    return unless_problems(path, _cards(lines, pack), _MOST_UNKNOWN)


def _lines_of_a_workbook(path: Path, pack: Pack) -> list[tuple[int, str]]:
    """Those of the tab that names cards."""
    card_named = card_finder(pack)
    tabs = {
        name: [(number, ", ".join(cells.values())) for number, cells in tab]
        for name, tab in read_workbook(path).items()
    }
    names = [name for name, lines in tabs.items() if any(card_named(line) for _, line in lines)]
    if len(names) > 1:
        problem = Message(
            "The tabs {tabs} each list cards. Keep one list, or hide the other tabs.", tabs=named_tabs(names)
        )
        raise FileError(problem, path)
    return tabs[names[0]] if names else next(filter(None, tabs.values()), [])


def _cards(lines: list[tuple[int, str]], pack: Pack) -> Reading[tuple[str, ...]]:
    card_named = card_finder(pack)
    cards: list[str] = []
    unknown: list[tuple[int, str]] = []
    for number, line in lines:
        name = normalized(_cell(line))
        if card := card_named(line) or card_named(name):
            cards.append(card)
        elif name in _HEADINGS and not cards:
            unknown.clear()  # What is above a header is a title.
        elif name and not name.startswith("#"):
            unknown.append((number, _cell(line)))
    for number, name in unknown:
        yield _unknown(number, name, pack)
    if not unknown:
        yield from pack.collection_problems(cards)
    return tuple(cards)


def card_finder(pack: Pack) -> Callable[[str], str | None]:
    """Finds a card by its exact name, or else by another name of its character."""
    exact, only = {normalized(card): card for card in pack.collectable()}, _by_character(pack)
    return lambda name: exact.get(normalized(name)) or only.get(character_named(name) or "")


def _by_character(pack: Pack) -> dict[str, str]:
    """Where two cards show one character, only their exact names can tell them apart."""
    pairs = [(character_named(card), card) for card in pack.collectable()]
    counts = Counter(character for character, _ in pairs)
    return {character: card for character, card in pairs if character and counts[character] == 1}


def _cell(line: str) -> str:
    """A line without the separators and quotes that a spreadsheet puts around its one cell."""
    cell = line.strip().strip(",;").strip()
    return cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell


def _unknown(number: int, name: str, pack: Pack) -> Problem:
    problem = Message("{name} is not a card of {pack}.", name=quoted(name), pack=quoted(pack.name))
    advice = Message("Write one card's name on each line, or start the line with #.")
    others = [other for character in _by_character(pack) for other in OTHER_NAMES[character]]
    if meant := nearest(name, [*others, *pack.collectable()]):
        advice = Message("Did you mean {name}?", name=quoted(meant))
        if re.search(r"\d", name) and not re.search(r"\d", meant):
            advice = sentences(Message("Give each copy a line of its own."), advice)
    return Problem(Message("line {number}", number=number), sentences(problem, advice))
