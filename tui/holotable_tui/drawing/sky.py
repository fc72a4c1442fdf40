"""Stars, planets and horizons. They come from a fixed noise, so a place always looks the same."""

from functools import lru_cache
from math import hypot, sin, sqrt

from holotable_core.engine.chance import digest
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas, Run

_STARS = (("·", "line"), ("·", "line"), ("·", "muted"), (".", "line"), ("∙", "muted"), ("+", "line"))
_CELLS_A_STAR = 42
_BURST = (
    (0, 0, "✦"),
    (-2, 0, "─"),
    (2, 0, "─"),
    (0, -1, "│"),
    (0, 1, "│"),
    (-2, -1, "·"),
    (2, 1, "·"),
    (2, -1, "·"),
    (-2, 1, "·"),
)


def noise(*key: object) -> int:
    return digest(repr(key)) & 0xFFFF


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
        x, y = (
            canvas.width - x - 1 if burst % 2 else x,
            (1 if canvas.width >= 150 else 9) + burst // 2 * 4,
        )
        for dx, dy, spark in _BURST:
            canvas.write(x + dx, y + dy, spark, seat_colour(burst + 1))


def globe(canvas: Canvas, colour: str, name: str = "") -> None:
    """A banded planet, lit from the upper left, as large as fits."""
    rows = min(canvas.height, canvas.width // 2)
    tilt = noise(name) % 7 / 10 - 0.3

    def colour_at(x: int, y: int) -> str:
        u, v = (x + 0.5) / rows - 1, (y + 0.5) / rows - 1
        if hypot(u, v) > 1:
            return ""
        light = 0.62 * sqrt(1 - u * u - v * v) - 0.42 * u - 0.42 * v + 0.1 * sin(9 * (v + tilt * u))
        return f"{colour}/{max(20, min(100, 30 + round(light * 8) * 10))}"

    canvas.middle(2 * rows, rows).pixels(colour_at)


def _ridge(name: str, width: int, layer: int) -> list[float]:
    """The height of a line of hills at each column, from 0 to 1."""
    phase, rough = noise(name, layer), 0.5 + noise(name) % 10 / 8
    return [
        0.5 + 0.3 * sin(phase + x * rough / 13) + 0.14 * sin(2 * phase + x * rough / 4.7)
        for x in range(width)
    ]


def landscape(canvas: Canvas, colour: str, name: str) -> None:
    """A planet seen from its surface: a night sky over two lines of hills. It is dim, to be drawn on."""
    sky, ground = canvas.split_y(canvas.height * 2 // 5)
    stars(sky)
    for x, y, (text, ink, paper) in _hills(colour, name, ground.width, ground.height):
        ground.write(x, y, text, ink, "" if paper == "background" else paper)


@lru_cache(maxsize=16)
def _hills(colour: str, name: str, width: int, height: int) -> list[tuple[int, int, Run]]:
    """As runs of cells, which are much quicker to draw again than pixels."""
    depth = 2 * height
    far, near = (_ridge(name, width, layer) for layer in (0, 1))
    far_ink, near_ink = f"{colour}/12", f"{colour}/20"

    def colour_at(x: int, y: int) -> str:
        return (
            near_ink if y > depth * (0.25 + 0.35 * near[x]) else far_ink if y > depth * 0.4 * far[x] else ""
        )

    (ground := Canvas(width, height)).pixels(colour_at)
    placed = []
    for y in range(height):
        x = 0
        for run in ground.runs(y):
            if run[1:] != ("foreground", "background"):
                placed.append((x, y, run))
            x += len(run[0])
    return placed
