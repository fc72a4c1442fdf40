"""The round table, the light that it throws up, and those who sit at it."""

from math import hypot

from holotable_play.art.grids import Grid, coloured, grid_of

_PERSON = ["..###..", "..###..", "...#...", ".#####.", "#.###.#", "..#.#.."]
_DROID = ["..###..", ".#*#*#.", ".#####.", "#o###o#", "#.###.#", "#..#..#"]


def round_table(width: int, height: int) -> Grid:
    """Seen from the side, with rings of light on it."""

    def colour_at(x: int, y: int) -> str:
        reach = hypot((x + 0.5) / width * 2 - 1, (y + 0.5) / height * 2 - 1)
        if reach > 1:
            return ""
        if height < 10:  # Too flat for rings: a lit top, and a rim.
            return "teal/70" if 2 * y < height else "line"
        return "teal/70" if reach > 0.9 else f"teal/{30 if int(reach * 5) % 2 else 16}"

    return grid_of(width, height, colour_at)


def beam(width: int, height: int, overlap: int) -> Grid:
    """It narrows and brightens downwards, and goes on for `overlap` more rows behind the table."""

    def colour_at(x: int, y: int) -> str:
        inside = abs(x + 0.5 - width / 2) < width / 2 * (1 - 0.72 * (y / (height + overlap)) ** 2)
        return f"teal/{4 + 3 * (y * 5 // height)}" if inside else ""

    return grid_of(width, height + overlap, colour_at)


def sitter(colour: str, *, is_droid: bool, is_faint: bool) -> Grid:
    colours = {"#": f"{colour}/30" if is_faint else colour, "o": f"{colour}/50", "*": "background"}
    return coloured(_DROID if is_droid else _PERSON, colours)
