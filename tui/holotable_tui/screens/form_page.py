"""A screen of things to set, with a picture beside them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple, TypeVar

from textual.binding import Binding, BindingType

from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import width_of
from holotable_tui.screens.canvas_page import CursorPage
from holotable_tui.widgets.drawn_menu import draw_menu
from holotable_tui.widgets.text import padded_to

T = TypeVar("T")

_LABEL, _ARROWS = 13, "‹›"


class Field(NamedTuple):
    """A line of a form. Enter will `press` it, and left and right `turn` it."""

    label: str
    meaning: str
    press: Callable[[], object]
    value: str = ""
    turn: Callable[[int], object] | None = None
    ink: str = "muted"


class FormPage(CursorPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "down", show=False),
        Binding("shift+tab", "up", show=False),
    ]

    def form(self) -> Sequence[Field | str]:
        """The fields as they are now, and the headings between them."""
        raise NotImplementedError

    def draw_picture(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def choice(
        self, label: str, meaning: str, values: Mapping[T, str], value: T, change: Callable[[T], object]
    ) -> Field:
        """A field that has one of some `values`, each with its name."""
        every, at = list(values), list(values).index(value)

        def turn(by: int) -> None:
            change(every[(at + by) % len(every)])
            self.redraw()

        items = [(name, partial(turn, index - at)) for index, name in enumerate(values.values())]
        return Field(label, meaning, partial(self.app.menu, label, meaning, items, at), values[value], turn)

    def _fields(self) -> list[Field]:
        return [line for line in self.form() if isinstance(line, Field)]

    def count(self) -> int:
        return len(self._fields())

    @property
    def field(self) -> Field:
        return self._fields()[self.cursor]

    def draw(self, canvas: Canvas) -> None:
        lines = self.form()
        left, right = canvas.split_x(min(56, max(42, canvas.width * 2 // 5)))
        if airy := 2 * len(lines) + 3 <= left.height:
            left = left.split_x(1)[1].middle(left.width, 2 * len(lines) + 3)
        draw_menu(left, [_row(line, left.width - 5) for line in lines], self.cursor, airy=airy)
        picture, meaning = right.split_y(-5)
        stars(picture)
        self.draw_picture(picture.inset(1))
        field = self.field
        meaning.inset(1).fill("surface")
        meaning.inset(1).panel(field.label).paragraph(0, field.meaning)

    def action_choose(self) -> None:
        self.field.press()

    def action_left(self) -> None:
        if turn := self.field.turn:
            turn(-1)

    def action_right(self) -> None:
        if turn := self.field.turn:
            turn(1)


def _row(line: Field | str, width: int) -> list[Span] | str:
    if isinstance(line, str):
        return line
    if not line.value:
        return [(line.label, line.ink)]
    arrows = _ARROWS if line.turn else ""
    # A long value takes the room that a short label leaves.
    start = min(_LABEL, max(width_of(line.label) + 1, width - len(arrows) - width_of(line.value) - 1))
    value = padded_to(line.value, width - start - len(arrows))
    return [(padded_to(line.label, start), line.ink), (value, "bold foreground"), (arrows, "muted")]
