"""The art as SVG. A page is sent each picture once, as a symbol, and from then on only its name."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import groupby
from typing import Any

from markupsafe import Markup

from holotable_play.art.grids import Grid


def paint(colour: str) -> Markup:
    """The attributes of a shape in one of the art's colours, such as `gold/30`."""
    name, _, share = colour.partition("/")
    if share:
        return Markup('fill="color-mix(in srgb,var(--{}) {}%,var(--background))"').format(name, share)
    return Markup('fill="var(--{})"').format(name)


class Pictures:
    """Those of one page. Their names are numbers in the order of use, so that they give nothing away."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[int, int, int]] = {}
        self._unsent: list[str] = []

    def __call__(self, draw: Callable[..., Grid], *arguments: Any, at: str = "", **named: Any) -> Markup:
        """An `svg` element with what that call draws. `at` has any attributes that place it."""
        if (key := (draw, repr((arguments, named)))) not in self._known:
            grid, number = draw(*arguments, **named), len(self._known)
            self._known[key] = number, len(grid[0]), len(grid)
            self._unsent.append(f'<g id="p{number}">{_shapes(tuple(map(tuple, grid)))}</g>')
        number, width, height = self._known[key]
        frame = f'class="art" viewBox="0 0 {width} {height}" aria-hidden="true" {at}'
        return Markup(f'<svg {frame}><use href="#p{number}"/></svg>')

    def take_unsent(self) -> str:
        unsent, self._unsent = self._unsent, []
        return "".join(unsent)


@lru_cache(maxsize=256)
def _shapes(grid: tuple[tuple[str, ...], ...]) -> str:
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
