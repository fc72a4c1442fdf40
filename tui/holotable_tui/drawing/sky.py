"""Stars, fireworks, planets and horizons."""

from functools import lru_cache
from itertools import product

from holotable_play.art.colours import seat_colour
from holotable_play.art.grids import noise
from holotable_play.art.planets import banded_globe, hills
from holotable_tui.drawing.canvas import Canvas, Run

_STARS = (("·", "line"), ("·", "line"), ("·", "muted"), (".", "line"), ("∙", "muted"), ("+", "line"))
_CELLS_A_STAR = 42
_BURST = ("· │ ·", "─ ✦ ─", "· │ ·")


@lru_cache(maxsize=32)
def _scatter(width: int, height: int) -> list[tuple[int, int, int]]:
    stars = range(width * height // _CELLS_A_STAR)
    return [(noise("x", n) % width, noise(n, "y") % height, noise(n) % len(_STARS)) for n in stars]


def stars(canvas: Canvas, clearance: int = 0) -> None:
    """With a clearance, they keep that far from whatever is already drawn."""
    for x, y, kind in _scatter(canvas.width, canvas.height):
        if not clearance or all(
            canvas.is_blank(x - clearance, y + dy, 2 * clearance + 1) for dy in (-1, 0, 1)
        ):
            canvas.write(x, y, *_STARS[kind])


def fireworks(canvas: Canvas) -> None:
    for burst in range(canvas.width // 20):
        x = 3 + noise(burst) % max(1, canvas.width // 9)
        x = canvas.width - x - 1 if burst % 2 else x
        y = (1 if canvas.width >= 150 else 9) + burst // 2 * 4
        for row, column in product(range(3), (0, 2, 4)):
            canvas.write(x + column - 2, y + row - 1, _BURST[row][column], seat_colour(burst + 1))


def globe(canvas: Canvas, colour: str, name: str = "") -> None:
    """A planet, as large as fits."""
    canvas.paint(banded_globe(colour, name, min(canvas.height, canvas.width // 2)))


def landscape(canvas: Canvas, colour: str, name: str) -> None:
    """A planet seen from its surface: a night sky over hills."""
    sky, ground = canvas.split_y(canvas.height * 2 // 5)
    stars(sky)
    for x, y, (text, ink, paper) in _hills(colour, name, ground.width, ground.height):
        ground.write(x, y, text, ink, "" if paper == "background" else paper)


@lru_cache(maxsize=16)
def _hills(colour: str, name: str, width: int, height: int) -> list[tuple[int, int, Run]]:
    """As runs of cells, which are much quicker to draw again than pixels."""
    (ground := Canvas(width, height)).paint(hills(colour, name, width, 2 * height))
    placed = []
    for y in range(height):
        x = 0
        for run in ground.runs(y):
            if run[1:] != ("foreground", "background"):
                placed.append((x, y, run))
            x += len(run[0])
    return placed
