"""A screen of things to set, with a picture beside them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple, TypeVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets.option_list import Option

from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import width_of
from holotable_tui.language import translated
from holotable_tui.screens.list_page import ListPage
from holotable_tui.widgets.choice_list import ChoiceList, LazyRow, spaced
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import padded_to

T = TypeVar("T")

_LABEL, _ARROWS = 13, " ‹›"


class Field(NamedTuple):
    """A line of a form. Enter will `press` it, and left and right `turn` it."""

    label: str
    meaning: str
    press: Callable[[], object]
    value: str = ""
    turn: Callable[[int], object] | None = None
    ink: str = "muted"


class FormPage(ListPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "down", show=False),
        Binding("shift+tab", "up", show=False),
    ]

    rows: ChoiceList

    def __init__(self) -> None:
        super().__init__()
        self.rows = ChoiceList("form", "panel")
        self._meaning = Picture(self._draw_meaning, id="meaning")
        self._lines: Sequence[Field | str] = ()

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

    def body(self) -> Iterator[Widget]:
        with Horizontal(id="body"):
            yield Vertical(self.rows, id="left")
            yield Vertical(Picture(self._draw_among_stars), self._meaning)

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        """The lines have gaps between them if the window has room."""
        self._lines = self.form()
        rows = [Option(LazyRow(partial(_row, line)), disabled=isinstance(line, str)) for line in self._lines]
        is_airy = 2 * len(rows) < self.app.size.height - 4
        self.rows.set_class(is_airy, "airy").fill(spaced(rows) if is_airy else rows, self.rows.cursor)
        if rows[self.rows.cursor].disabled:
            self.rows.action_cursor_down()
        super().redraw()

    def cursor_moved(self) -> None:
        self._meaning.redraw()

    @property
    def field(self) -> Field:
        return next(line for line in self._lines[self.rows.cursor :] if isinstance(line, Field))

    def _draw_among_stars(self, canvas: Canvas) -> None:
        stars(canvas)
        self.draw_picture(canvas.inset(1))

    def _draw_meaning(self, canvas: Canvas) -> None:
        canvas.fill("surface")
        canvas.panel(self.field.label).paragraph(0, self.field.meaning)

    def action_choose(self) -> None:
        self.field.press()

    def action_left(self) -> None:
        if self.field.turn:
            self.field.turn(-1)

    def action_right(self) -> None:
        if self.field.turn:
            self.field.turn(1)


def _row(line: Field | str, width: int) -> list[list[Span]]:
    if isinstance(line, str):
        return [[(f"{translated(line)} ", "bold muted"), ("─" * (width - width_of(line) - 1), "line")]]
    if not line.value:
        return [[(line.label, line.ink)]]
    arrows = _ARROWS if line.turn else ""
    value = padded_to(line.value, width - _LABEL - len(arrows))
    return [[(padded_to(line.label, _LABEL), line.ink), (value, "bold foreground"), (arrows, "muted")]]
