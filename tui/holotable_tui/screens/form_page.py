"""A screen of things to set, with a picture beside them."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Static

from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sky import stars
from holotable_tui.language import translated
from holotable_tui.screens.page import STYLES, Page
from holotable_tui.widgets.fields import Field
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain

_PAGE = 10


class _Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """It scrolls to the field that has the focus."""


class FormPage(Page):
    CSS_PATH = STYLES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "down", show=False),
        Binding("shift+tab", "up", show=False),
    ]

    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # Only two fields change with it.

    def __init__(self) -> None:
        super().__init__()
        self._form = _Form(id="form", classes="panel")
        self._meaning = Static(id="meaning", classes="panel")
        self._lines: list[Widget] = []
        self._headings: dict[Widget, str] = {}
        self._explained = ("", "")
        self._last_focused: Field | None = None

    def form(self) -> Sequence[Field | str]:
        """The fields, and the headings between them."""
        raise NotImplementedError

    def show_values(self) -> None:
        """Bring the fields up to date."""
        raise NotImplementedError

    def draw_picture(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def body(self) -> Iterator[Widget]:
        self._lines = [line if isinstance(line, Field) else self._heading(line) for line in self.form()]
        self._write_headings()
        self._update_form()
        with Horizontal(id="body"):
            with Vertical(id="left"), self._form:
                yield from self._lines
            with Vertical():
                yield Picture(self._draw_among_stars)
                yield self._meaning

    def _heading(self, text: str) -> Widget:
        self._headings[heading := Static(classes="heading")] = text
        return heading

    def _write_headings(self) -> None:
        for heading, text in self._headings.items():
            heading.border_title = plain(f" {translated(text)} ")

    def translate(self) -> None:
        """The language has changed."""
        self._write_headings()
        for field in self._fields():
            field.translate()
        self._explained = ("", "")
        self.redraw()

    def _draw_among_stars(self, canvas: Canvas) -> None:
        stars(canvas)
        self.draw_picture(canvas.inset(1))

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._update_form()
        self.set_focus(self.field)
        self._explain()
        super().redraw()

    def _update_form(self) -> None:
        """The lines are spaced as widely as the window allows."""
        self.show_values()
        lines, room = sum(_is_shown(line) for line in self._lines), self.app.size.height - 4
        headings = lines - len(self._fields())
        self._form.set_class(2 * lines + headings < room, "airy")
        self._form.set_class(lines + headings > room, "tight")

    def _fields(self) -> list[Field]:
        return [each for each in self._lines if isinstance(each, Field) and _is_shown(each)]

    @property
    def field(self) -> Field:
        """The one that has the focus. A window in the background has none, so the last is remembered."""
        field = self.focused if isinstance(self.focused, Field) else self._last_focused
        self._last_focused = field if field and _is_shown(field) else self._fields()[0]
        return self._last_focused

    def on_click(self, event: events.Click) -> None:
        if not self.field.region.contains_point(event.screen_offset):
            self.field.close_list()

    def on_descendant_focus(self) -> None:
        self._explain()

    def _explain(self) -> None:
        if self._explained != (explained := (self.field.label, self.field.meaning)):
            self._explained = explained
            self._meaning.border_title = plain(self.field.label)
            self._meaning.update(plain(self.field.meaning), layout=False)

    # Keys

    def _move(self, by: int) -> None:
        """Among the fields, or in the list of values that is open. A single step goes round the ends."""
        fields, values = self._fields(), self.field.open_list()
        at, count = (
            (values.highlighted or 0, values.option_count)
            if values
            else (fields.index(self.field), len(fields))
        )
        to = (at + by) % count if abs(by) == 1 else min(count - 1, max(0, at + by))
        if values:
            values.highlighted = to
        else:
            self.set_focus(fields[to])
            self._explain()

    def action_up(self) -> None:
        self._move(-1)

    def action_down(self) -> None:
        self._move(1)

    def action_page_up(self) -> None:
        self._move(-_PAGE)

    def action_page_down(self) -> None:
        self._move(_PAGE)

    def action_first(self) -> None:
        self._move(-1_000)

    def action_last(self) -> None:
        self._move(1_000)

    def action_left(self) -> None:
        self.field.turn(-1)

    def action_right(self) -> None:
        self.field.turn(1)

    def action_choose(self) -> None:
        self.field.press()

    def action_back(self) -> None:
        if self.field.open_list():
            self.field.close_list()
        else:
            super().action_back()


def _is_shown(line: Widget) -> bool:
    """Unlike `display`, this stays true while the screen closes."""
    return line.styles.display != "none"
