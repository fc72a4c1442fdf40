"""A few finished games that ship with Holotable, so that there is something to watch at once."""

from pathlib import Path
from typing import NamedTuple

_TITLES = {
    "stolen-trick": "A stolen trick (Le défi du Jedi)",
    "dark-side": "A fall to the dark side (A Jedi's Path)",
    "close-duel": "A close duel (A Jedi's Path)",
}


class Example(NamedTuple):
    name: str
    title: str
    path: Path


def example_games() -> list[Example]:
    return [
        Example(name, title, Path(__file__).with_name(f"{name}.jsonl")) for name, title in _TITLES.items()
    ]
