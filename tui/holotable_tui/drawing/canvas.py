"""A grid of cells to draw on.

Colours have the names that the art gives them, and an *ink* may begin with `bold` or `italic`. Text is never
read as markup, and its control codes are spelled out.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple, Self

from holotable_play.art.grids import Grid
from holotable_tui.drawing.words import cells, shorten, width_of, wrap

ROUND, HEAVY, DOUBLE, DASHED = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║", "╭╮╰╯╌╎"

Span = tuple[str, str]
"""Text, and its ink."""

Run = tuple[str, str, str]
"""Text, its ink and its paper."""


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class Click(NamedTuple):
    """What a click does: one of the screen's actions, with a number if it takes one."""

    action: str
    number: int | None = None


class Canvas:
    """The whole grid, or a part of one. Whatever falls outside it is left out."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._x = self._y = 0
        self._clip = Rect(0, 0, width, height)
        self._glyphs = [[" "] * width for _ in range(height)]
        self._inks = [["foreground"] * width for _ in range(height)]
        self._papers = [["background"] * width for _ in range(height)]
        self._clicks: list[tuple[Rect, Click]] = []

    # Parts

    def part(self, x: int, y: int, width: int, height: int) -> Self:
        part = object.__new__(type(self))
        part.__dict__.update(self.__dict__)
        part.width, part.height = max(0, width), max(0, height)
        x, y = part._x, part._y = self._x + x, self._y + y
        left, top, right, bottom = self._clip
        part._clip = Rect(max(left, x), max(top, y), min(right, x + width), min(bottom, y + height))
        return part

    def inset(self, x: int, y: int = 0) -> Self:
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def middle(self, width: int, height: int) -> Self:
        width, height = min(width, self.width), min(height, self.height)
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def row(self, y: int) -> Self:
        return self.part(0, y, self.width, 1)

    def split_x(self, x: int) -> tuple[Self, Self]:
        """Left and right of a column. A negative one counts from the right."""
        x = x + self.width if x < 0 else x
        return self.part(0, 0, x, self.height), self.part(x, 0, self.width - x, self.height)

    def split_y(self, y: int) -> tuple[Self, Self]:
        y = y + self.height if y < 0 else y
        return self.part(0, 0, self.width, y), self.part(0, y, self.width, self.height - y)

    def columns(self, count: int, most: int, gap: int = 1) -> list[Self]:
        """Equal columns, centred, each at most so wide."""
        step = min(most + gap, (self.width + gap) // max(1, count))
        left = (self.width + gap - step * count) // 2
        return [self.part(left + index * step, 0, step - gap, self.height) for index in range(count)]

    # Drawing

    def write(self, x: int, y: int, text: str, ink: str = "foreground", paper: str = "") -> int:
        """Returns the column after the text. With no paper, what was behind shows through."""
        glyphs = cells(text)
        left, top, right, bottom = self._clip
        origin, row, length = self._x + x, self._y + y, len(glyphs)
        # Without min and max, since this runs thousands of times for each frame.
        start = origin if origin > left else left
        end = origin + length if origin + length < right else right
        if top <= row < bottom and start < end:
            line = self._glyphs[row]
            # Half of a wide character, old or new, becomes a space.
            if not line[start]:
                line[start - 1] = " "
            if end < len(line) and not line[end]:
                line[end] = " "
            line[start:end] = glyphs[start - origin : end - origin]
            line[start] = line[start] or " "
            if end - origin < length and not glyphs[end - origin]:
                line[end - 1] = " "
            self._inks[row][start:end] = [ink] * (end - start)
            if paper:
                self._papers[row][start:end] = [paper] * (end - start)
        return x + length

    def spans(self, x: int, y: int, *spans: Span) -> int:
        """Several inks on a line, which ends in an ellipsis if it is too long."""
        for text, ink in spans:
            x = self.write(x, y, shorten(text, self.width - x), ink)
        return x

    def centre(self, y: int, text: str, ink: str = "foreground", paper: str = "") -> None:
        text = shorten(text, self.width)
        self.write((self.width - width_of(text)) // 2, y, text, ink, paper)

    def right(self, y: int, text: str, ink: str = "foreground") -> int:
        """Returns the column where the text starts."""
        x = self.width - width_of(text)
        self.write(x, y, text, ink)
        return x

    def paragraph(self, y: int, text: str, ink: str = "foreground", *, centred: bool = False) -> int:
        """Wrapped, down to the bottom at most. Returns the row after it."""
        lines = wrap(text, self.width, max(1, self.height - y))
        for row, line in enumerate(lines, y):
            self.write((self.width - width_of(line)) // 2 if centred else 0, row, line, ink)
        return y + len(lines)

    def fill(self, paper: str) -> None:
        blank = " " * self.width
        for y in range(self.height):
            self.write(0, y, blank, "foreground", paper)

    def box(self, ink: str = "line", edge: str = ROUND) -> None:
        across = edge[4] * (self.width - 2)
        self.write(0, 0, edge[0] + across + edge[1], ink)
        self.write(0, self.height - 1, edge[2] + across + edge[3], ink)
        for y in range(1, self.height - 1):
            self.write(0, y, edge[5], ink)
            self.write(self.width - 1, y, edge[5], ink)

    def panel(self, title: str = "", ink: str = "line") -> Self:
        """A titled box. Returns the room inside it."""
        self.box(ink)
        if title:
            self.write(
                2, 0, f" {shorten(title, self.width - 6)} ", f"bold {'muted' if ink == 'line' else ink}"
            )
        return self.inset(2, 1)

    def pixels(self, colour_at: Callable[[int, int], str]) -> None:
        """Paint square pixels, two to a cell. An empty colour leaves what was behind."""
        left, top, right, bottom = self._clip
        for row in range(top, bottom):
            glyphs, inks, papers = self._glyphs[row], self._inks[row], self._papers[row]
            y = 2 * (row - self._y)
            for column in range(left, right):
                upper, lower = colour_at(column - self._x, y), colour_at(column - self._x, y + 1)
                if not (upper or lower):
                    continue
                glyph, ink, paper = glyphs[column], inks[column], papers[column]
                above, below = (
                    upper or (ink if glyph == "▀" else paper),
                    lower or (ink if glyph == "▄" else paper),
                )
                # A new pixel is ink where it can be: paper shows in the gap that some fonts leave.
                cell = ("▄", below, above) if lower else ("▀", above, below)
                glyphs[column], inks[column], papers[column] = (" ", ink, above) if above == below else cell

    def paint(self, picture: Grid, scale: int = 1) -> None:
        """Centred, and so many times its size."""
        width, height = len(picture[0]) * scale if picture else 0, len(picture) * scale
        place = self.middle(width, (height + 1) // 2)
        place.pixels(lambda x, y: picture[y // scale][x // scale] if y < height else "")

    def paste(self, other: "Canvas") -> None:
        """Copies from a canvas that is no smaller, which is much quicker than drawing it again."""
        left, top, right, bottom = self._clip
        for row in range(top, bottom if left < right else top):
            for line, source in zip(self._cells(row), other._cells(row - self._y), strict=True):
                line[left:right] = source[left - self._x : right - self._x]
            # Half of a wide character becomes a space.
            for x in (left, right - 1):
                if width_of(self._glyphs[row][x]) == (0 if x == left else 2):
                    self._glyphs[row][x] = " "

    def on_click(self, action: str, number: int | None = None) -> None:
        self._clicks.append((self._clip, Click(action, number)))

    # Reading

    def click_at(self, x: int, y: int) -> Click | None:
        for (left, top, right, bottom), click in reversed(self._clicks):
            if left <= x < right and top <= y < bottom:
                return click
        return None

    def is_blank(self, x: int, y: int, width: int) -> bool:
        left, top, right, bottom = self._clip
        x, y = self._x + x, self._y + y
        inside = top <= y < bottom and left <= x and x + width <= right
        return inside and self._glyphs[y][x : x + width] == [" "] * width

    def changed_rows(self, before: "Canvas") -> list[int]:
        """Those that differ from an earlier canvas of the same size."""
        return [y for y in range(self.height) if self._cells(y) != before._cells(y)]

    def _cells(self, y: int) -> tuple[list[str], ...]:
        return self._glyphs[y], self._inks[y], self._papers[y]

    def runs(self, y: int) -> Iterator[Run]:
        glyphs, x = self._glyphs[y], 0
        for (ink, paper), alike in groupby(zip(self._inks[y], self._papers[y], strict=True)):
            start, x = x, x + len(list(alike))
            yield "".join(glyphs[start:x]), ink, paper

    def __str__(self) -> str:
        return "\n".join("".join(line).rstrip() for line in self._glyphs)
