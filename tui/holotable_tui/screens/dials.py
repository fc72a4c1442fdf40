"""A screen of things to set, each on a line, with a picture beside them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from holotable_tui.drawing.bars import list_row
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import shorten, wrap
from holotable_tui.screens.canvas_page import CanvasPage

T = TypeVar("T")


class Dial(NamedTuple):
    """The arrows `turn` it. Enter calls `press`, or else turns it on by one."""

    label: str
    value: str
    meaning: str
    turn: Callable[[int], object] | None = None
    press: Callable[[], object] | None = None
    ink: str = "muted"
    section: str = ""  # A heading above it.


def turned(values: Sequence[T], value: T, by: int) -> T:
    return values[(values.index(value) + by) % len(values)]


class DialPage(CanvasPage):
    def dials(self) -> list[Dial]:
        raise NotImplementedError

    def draw_picture(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def count(self) -> int:
        return len(self.dials())

    def digits(self) -> str:
        return ""

    def action_left(self) -> None:
        self._turn(-1)

    def action_right(self) -> None:
        self._turn(1)

    def action_turn_back(self, index: int) -> None:
        self.point(index)
        self._turn(-1)

    def action_turn_on(self, index: int) -> None:
        self.point(index)
        self._turn(1)

    def action_choose(self) -> None:
        if press := self.dials()[self.cursor].press:
            press()
        else:
            self._turn(1)

    def _turn(self, by: int) -> None:
        if turn := self.dials()[self.cursor].turn:
            turn(by)
            self.point(min(self.cursor, self.count() - 1))

    def draw(self, canvas: Canvas) -> None:
        stars(canvas)
        dials = self.dials()
        sections = sum(bool(dial.section) for dial in dials)
        spacing = 2 if canvas.height >= 2 * (len(dials) + sections) + 6 else 1
        panel, picture = canvas.split_x(max(41, min(56, canvas.width * 2 // 5)))
        lines = max(len(wrap(dial.meaning, picture.width - 6)) for dial in dials)
        picture, meaning = picture.split_y(-lines - 2)
        self.draw_picture(picture.inset(1))
        meaning = meaning.inset(1)
        meaning.fill("surface")
        meaning.panel(dials[self.cursor].label).paragraph(0, dials[self.cursor].meaning)
        needed = spacing * (len(dials) + sections) + sections + 2 + spacing
        panel = panel.middle(panel.width - 2 * (spacing - 1), needed) if spacing > 1 else panel
        panel.fill("surface")
        panel.panel()
        inside, y = panel.inset(1, 1), spacing - 1
        roomy = inside.height >= needed - 2 - spacing
        for index, dial in enumerate(dials):
            if dial.section:
                y += roomy and index > 0
                x = inside.write(2, y, f"{dial.section} ", "bold muted")
                inside.write(x, y, "─" * (inside.width - x - 1), "line")
                y += spacing
            self._draw_dial(list_row(inside.row(y), index, self.cursor), dial, index)
            y += spacing

    def _draw_dial(self, row: Canvas, dial: Dial, index: int) -> None:
        x = row.write(0, 0, dial.label, dial.ink)
        value = row.split_x(max(x, 12))[1]
        value.write(2, 0, shorten(dial.value, value.width - (4 if dial.turn else 2)), "bold foreground")
        if dial.turn:
            for x, arrow, action in ((0, "‹", "turn_back"), (value.width - 1, "›", "turn_on")):
                value.write(x, 0, arrow, "bold primary" if index == self.cursor else "muted")
                value.part(x - 1, 0, 3, 1).on_click(action, index)
