"""The art as SVG. A page is sent each picture once, as a symbol, and from then on only its name."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from hashlib import sha256
from itertools import groupby
from typing import Any

from markupsafe import Markup

from holotable_play.art.grids import Grid

_USE = re.compile(r'<use href="#(p\w+)"')  # No player's text can have this, as it is escaped.

_symbols: dict[str, str] = {}  # By name. There are only as many as the packs have cards and planets.
_drawn: dict[tuple[object, str], tuple[str, str]] = {}


def paint(colour: str) -> Markup:
    """The attributes of a shape in one of the art's colours, such as `gold/30`."""
    name, _, share = colour.partition("/")
    if share:
        return Markup('fill="color-mix(in srgb,var(--{}) {}%,var(--background))"').format(name, share)
    return Markup('fill="var(--{})"').format(name)


def picture(draw: Callable[..., Grid], *arguments: Any, at: str = "", **named: Any) -> Markup:
    """An `svg` element with what that call draws. `at` has any attributes that place it.

    Its name comes from its shapes alone, so it tells nothing of what other pages have been shown.
    """
    if (key := (draw, repr((arguments, named)))) not in _drawn:
        shapes = _shapes(grid := draw(*arguments, **named))
        name = f"p{sha256(shapes.encode()).hexdigest()[:8]}"
        _symbols[name] = f'<g id="{name}">{shapes}</g>'
        _drawn[key] = _frame(grid), name
    frame, name = _drawn[key]
    return Markup(f'<svg {frame} {at}><use href="#{name}"/></svg>')


def lone_picture(grid: Grid) -> Markup:
    """With its shapes inside it, for one that is drawn from a player's own text."""
    return Markup(f"<svg {_frame(grid)}>{_shapes(grid)}</svg>")


def names_in(html: str) -> list[str]:
    return _USE.findall(html)


def symbols(names: Iterable[str]) -> Markup:
    return Markup("".join([_symbols[name] for name in sorted(names)]))


def _frame(grid: Grid) -> str:
    return f'class="art" viewBox="0 0 {len(grid[0])} {len(grid)}" aria-hidden="true"'


def _shapes(grid: Grid) -> str:
    """A path for each colour, made of its runs of pixels. Relative moves repeat, so they compress well."""
    runs, last = defaultdict(list), dict[str, tuple[int, int]]()
    for y, row in enumerate(grid):
        x = 0
        for colour, pixels in groupby(row):
            length = len([*pixels])
            (from_x, from_y), last[colour] = last.get(colour, (0, 0)), (x, y)
            runs[colour].append(f"m{x - from_x} {y - from_y}h{length}v1h-{length}z")
            x += length
    return "".join([f'<path {paint(colour)} d="{"".join(runs[colour])}"/>' for colour in runs if colour])
