"""The die's pips, and the spinner's wheel."""

from collections.abc import Container
from math import atan2, hypot, tau

from holotable_core.engine.events import Spun
from holotable_play.art.grids import Grid, grid_of

# Places on a grid of three by three, read like a page.
PIPS = {1: (4,), 2: (0, 8), 3: (0, 4, 8), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
SECTORS = len(Spun.faces)

_RAINBOW = ("gold", "orange", "pink", "blue", "green")


def sector_colour(face: int, value: int | None, enough: Container[int] | None) -> str:
    """Where some numbers are `enough`, they are green and the rest red."""
    if face == value:
        return "foreground"
    if enough is None:
        return f"{_RAINBOW[face % len(_RAINBOW)]}/45"
    return f"{'green' if face in enough else 'red'}/{45 if face % 2 else 30}"


def wheel(radius: int, value: int | None, enough: Container[int] | None) -> Grid:
    """Its sectors run clockwise from the top, and that of the value reaches the hub."""

    def colour_at(x: int, y: int) -> str:
        u, v = (x + 0.5) / radius - 1, (y + 0.5) / radius - 1
        face = int(atan2(u, -v) % tau / tau * SECTORS) + 1
        if hypot(u, v) < 0.16:
            return "foreground"
        inner = 0 if face == value else 0.42
        return sector_colour(face, value, enough) if inner < hypot(u, v) <= 1 else ""

    return grid_of(2 * radius, 2 * radius, colour_at)
