"""What a picture is made of.

A colour is a name, which a theme gives a value. `gold/30` is gold at 30% over the background.
"""

from collections.abc import Callable, Mapping, Sequence

from holotable_core.engine.chance import digest

Grid = Sequence[Sequence[str]]
"""Rows of square pixels. Each is a colour, or is empty where what is behind shows through."""


def grid_of(width: int, height: int, colour_at: Callable[[int, int], str]) -> Grid:
    return [[colour_at(x, y) for x in range(width)] for y in range(height)]


def coloured(rows: Sequence[str], colours: Mapping[str, str]) -> Grid:
    """A sprite as a picture. A letter with no colour is see-through."""
    return [[colours.get(letter, "") for letter in row] for row in rows]


def sprite(text: str) -> list[str]:
    """Rows of letters that stand for colours."""
    return text.split()


def sprite_sheets(sheets: Mapping[Sequence[str], str]) -> dict[str, list[str]]:
    """Sprites by name, from sheets on which they stand side by side."""
    return {
        name: rows
        for names, sheet in sheets.items()
        for name, *rows in zip(names, *map(str.split, sheet.strip().splitlines()), strict=True)
    }


def noise(*key: object) -> int:
    """It looks random, but a key always gives the same number, so a place always looks the same."""
    return digest(repr(key)) & 0xFFFF
