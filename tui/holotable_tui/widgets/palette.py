"""From the names of colours to the terminal's own, kept readable however few it has."""

from collections.abc import Mapping
from functools import cache
from math import dist

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.style import Style
from textual.color import BLACK, WHITE, Color

from holotable_tui.drawing.bars import HIGHLIGHT

_READABLE = 3.0  # The least contrast of text with its paper.
_SYSTEMS = {"standard": ColorSystem.STANDARD, "windows": ColorSystem.WINDOWS, "256": ColorSystem.EIGHT_BIT}
_SIXTEEN = (ColorSystem.STANDARD, ColorSystem.WINDOWS)
# Of sixteen colours, terminals agree more on the plain green and cyan than on the bright ones.
_STEADY = {"green": Color(0, 170, 0), "teal": Color(0, 170, 170)}


class Palette:
    def __init__(self, colours: Mapping[str, str], color_system: str | None) -> None:
        self._colours = colours
        self._system = _SYSTEMS.get(color_system or "", ColorSystem.TRUECOLOR)
        self.style = cache(self._style)

    def colour(self, name: str) -> Color:
        base, _, strength = name.partition("/")
        colour = Color.parse(self._colours[base])
        if self._system in _SIXTEEN:
            colour = _STEADY.get(base, colour)
        if strength and self._system in _SIXTEEN and name != HIGHLIGHT:  # Every tint would be one grey.
            return colour if int(strength) >= 40 else self.colour("background")
        return self.colour("background").blend(colour, int(strength) / 100) if strength else colour

    def _style(self, ink: str, paper: str, is_text: bool) -> Style:
        *marks, name = ink.split()
        front, back = self.colour(name), self.colour(paper)
        if self._system == ColorSystem.EIGHT_BIT:
            front, back = _nearest_of_256(front), _nearest_of_256(back)
        if (
            is_text
            and contrast(self.as_shown(front.rich_color), shown := self.as_shown(back.rich_color)) < _READABLE
        ):
            front = WHITE if contrast(WHITE, shown) >= _READABLE else BLACK
        return Style(color=front.rich_color, bgcolor=back.rich_color) + Style.parse(" ".join(marks))

    def as_shown(self, colour: RichColor) -> Color:
        return Color(*colour.downgrade(self._system).get_truecolor())


@cache
def _nearest_of_256(colour: Color) -> Color:
    """Rich's own way there passes over the greys, and makes every dim tint glare."""
    fixed = (RichColor.from_ansi(number).get_truecolor() for number in range(16, 256))
    return Color(*min(fixed, key=lambda other: dist(other, colour.rgb)))


def contrast(one: Color, other: Color) -> float:
    """The ratio that WCAG defines, from 1 to 21."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Color) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@cache
def palette(colours: tuple[tuple[str, str], ...], color_system: str | None) -> Palette:
    return Palette(dict(colours), color_system)
