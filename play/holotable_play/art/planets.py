"""Planets, from space and from the ground. Each one's pattern comes from its name."""

from functools import cache, lru_cache
from math import hypot, sin, sqrt

from holotable_core.engine.text import normalized
from holotable_play.art.grids import Grid, grid_of, noise

_PLANET_COLOURS = {
    "tatooine": "gold",
    "yavin 4": "orange",
    "hoth": "blue",
    "dagobah": "teal",
    "bespin": "pink",
    "endor": "green",
}
_HUES = (*_PLANET_COLOURS.values(), "violet", "red")


def planet_colour(planet: str) -> str:
    return _PLANET_COLOURS.get(normalized(planet)) or _HUES[noise(planet) % len(_HUES)]


@lru_cache(maxsize=64)
def banded_globe(colour: str, name: str, radius: int) -> Grid:
    """It is lit from the upper left."""
    tilt = noise(name) % 7 / 10 - 0.3

    def colour_at(x: int, y: int) -> str:
        u, v = (x + 0.5) / radius - 1, (y + 0.5) / radius - 1
        if hypot(u, v) > 1:
            return ""
        light = 0.62 * sqrt(1 - u * u - v * v) - 0.42 * u - 0.42 * v + 0.1 * sin(9 * (v + tilt * u))
        return f"{colour}/{max(20, min(100, 30 + round(light * 8) * 10))}"

    return grid_of(2 * radius, 2 * radius, colour_at)


def hills(colour: str, name: str, width: int, height: int) -> Grid:
    """Two lines of them. They are dim, to be drawn on."""
    far, near = (_ridge(name, width, layer) for layer in (0, 1))

    def colour_at(x: int, y: int) -> str:
        if y > height * (0.25 + 0.35 * near[x]):
            return f"{colour}/20"
        return f"{colour}/12" if y > height * 0.4 * far[x] else ""

    return grid_of(width, height, colour_at)


def _ridge(name: str, width: int, layer: int) -> list[float]:
    """The height of a line of hills at each column, from 0 to 1."""
    phase, rough = noise(name, layer), 0.5 + noise(name) % 10 / 8
    return [
        0.5 + 0.3 * sin(phase + x * rough / 13) + 0.14 * sin(2 * phase + x * rough / 4.7)
        for x in range(width)
    ]


@cache
def starfield() -> Grid:
    size, shades = 240, ("line", "line", "muted", "foreground")
    stars = {(noise("x", n) % size, noise(n, "y") % size): shades[n % len(shades)] for n in range(120)}
    return grid_of(size, size, lambda x, y: stars.get((x, y), ""))
