"""From the names of colours to the terminal's own, kept readable however few it has."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from math import dist
from typing import Any

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.color import BLACK, WHITE, Color
from textual.filter import LineFilter

from holotable_tui.drawing.bars import HIGHLIGHT

READABLE = 3.0
"""The least contrast of text with its paper."""

_TEXT = re.compile(r"[\w▸]")
_SYSTEMS = {"standard": ColorSystem.STANDARD, "windows": ColorSystem.WINDOWS, "256": ColorSystem.EIGHT_BIT}
_SIXTEEN = (ColorSystem.STANDARD, ColorSystem.WINDOWS)
# Of sixteen colours, terminals agree more on the plain green and cyan than on the bright ones.
_STEADY = {"green": Color(0, 170, 0), "teal": Color(0, 170, 170)}


class Palette:
    def __init__(self, colours: Mapping[str, str], color_system: str | None) -> None:
        self._colours = colours
        self._system = _SYSTEMS.get(color_system or "", ColorSystem.TRUECOLOR)
        self.style = cache(self._style)
        self.segment = lru_cache(maxsize=8192)(self._segment)
        self.corrected = cache(self._corrected)

    def colour(self, name: str) -> Color:
        base, _, strength = name.partition("/")
        colour = Color.parse(self._colours[base])
        if self._system in _SIXTEEN:
            colour = _STEADY.get(base, colour)
        if strength and self._system in _SIXTEEN and name != HIGHLIGHT:  # Every tint would be one grey.
            return colour if int(strength) >= 40 else self.colour("background")
        return self.colour("background").blend(colour, int(strength) / 100) if strength else colour

    def _segment(self, text: str, ink: str, paper: str) -> Segment:
        return Segment(text, self.style(ink, paper, is_text(text)))

    def _style(self, ink: str, paper: str, readable: bool) -> Style:
        *marks, name = ink.split()
        colours = self.corrected(self.colour(name).rich_color, self.colour(paper).rich_color, readable)
        return colours + Style.parse(" ".join(marks))

    def _corrected(self, ink: RichColor, paper: RichColor, readable: bool) -> Style:
        """The nearest colours that the terminal has. To be `readable`, ink may become white or black."""
        front, back = Color.from_rich_color(ink), Color.from_rich_color(paper)
        if self._system == ColorSystem.EIGHT_BIT:
            front, back = _nearest_of_256(front), _nearest_of_256(back)
        shown = self.as_shown(back.rich_color)
        if readable and contrast(self.as_shown(front.rich_color), shown) < READABLE:
            front = WHITE if contrast(WHITE, shown) >= READABLE else BLACK
        return Style(color=front.rich_color, bgcolor=back.rich_color)

    def as_shown(self, colour: RichColor) -> Color:
        return Color(*colour.downgrade(self._system).get_truecolor())


class FewColours(LineFilter):
    """Corrects the colours of Textual's own widgets in the same way, so that they match the drawings."""

    def __init__(self, color_system: str | None) -> None:
        super().__init__(enabled=color_system in _SYSTEMS)
        self._palette = Palette({}, color_system)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [self._corrected(segment, background) for segment in segments]

    def _corrected(self, segment: Segment, background: Color) -> Segment:
        text, style, _ = segment
        if style is None:
            return segment
        paper = style.bgcolor or background.rich_color
        return Segment(text, style + self._palette.corrected(style.color or paper, paper, is_text(text)))


def is_text(glyphs: str) -> bool:
    """Lines, blocks and stars may be faint, but words and the pointer may not."""
    return bool(_TEXT.search(glyphs))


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


def palette_of(app: App[Any]) -> Palette:
    return _palette(tuple(app.current_theme.variables.items()), app.console.color_system)


@cache
def _palette(colours: tuple[tuple[str, str], ...], color_system: str | None) -> Palette:
    return Palette(dict(colours), color_system)
