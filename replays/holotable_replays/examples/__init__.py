"""A few finished games that ship with Holotable, so that there is something to watch at once."""

from pathlib import Path
from typing import NamedTuple

from holotable_core.engine.messages import Message

_TITLES = {
    "stolen-trick": Message("A stolen trick (Le défi du Jedi)"),
    "dark-side": Message("A fall to the dark side (A Jedi's Path)"),
    "close-duel": Message("A close duel (A Jedi's Path)"),
    "hard-lessons": Message("A beginner's hard lessons (Le défi du Jedi)"),
}


class Example(NamedTuple):
    name: str
    title: Message
    path: Path


def example_games() -> list[Example]:
    return [
        Example(name, title, Path(__file__).with_name(f"{name}.jsonl")) for name, title in _TITLES.items()
    ]
