"""A screen that is one drawing, such as a game's table, with a cursor among the choices drawn on it."""

from collections.abc import Iterator

from textual import events
from textual.widget import Widget

from holotable_tui.drawing.canvas import Canvas
from holotable_tui.screens.page import Page
from holotable_tui.widgets.picture import Picture

_PAGE = 10


class CursorPage(Page):
    cursor = 0

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def count(self) -> int:
        """How many things the cursor moves among."""
        return 0

    def body(self) -> Iterator[Widget]:
        yield Picture(self.draw, id="body")

    def point(self, index: int) -> None:
        self.cursor = index
        self.redraw()

    def move(self, by: int) -> None:
        """A single step goes round the ends."""
        if count := self.count():
            self.point(
                (self.cursor + by) % count if abs(by) == 1 else min(count - 1, max(0, self.cursor + by))
            )

    def action_up(self) -> None:
        self.move(-1)

    def action_down(self) -> None:
        self.move(1)

    def action_left(self) -> None:
        self.move(-1)

    def action_right(self) -> None:
        self.move(1)

    def action_page_up(self) -> None:
        self.move(-_PAGE)

    def action_page_down(self) -> None:
        self.move(_PAGE)

    def action_first(self) -> None:
        self.move(-self.count() - 1)

    def action_last(self) -> None:
        self.move(self.count() + 1)

    def action_pick(self, index: int) -> None:
        if index < self.count():
            self.point(index)
            self.action_choose()

    def on_picture_pointed(self, event: Picture.Pointed) -> None:
        if event.index != self.cursor and event.index < self.count():
            self.point(event.index)

    def on_mouse_scroll_up(self) -> None:
        self.roll(-1)

    def on_mouse_scroll_down(self) -> None:
        self.roll(1)

    def roll(self, by: int) -> None:
        """The mouse's wheel."""
        self.move(2 * by)


class CanvasPage(CursorPage):
    """One whose choices may change by themselves."""

    def on_key(self, event: events.Key) -> None:
        """A digit picks at once. By the time a binding ran, the choices might be new ones."""
        if event.key.isdecimal():
            event.stop()
            if self.is_active and self.check_action("digit", ()):
                super().action_digit(event.key)

    def action_digit(self, digit: str) -> None:
        """This one was pressed before the screen opened."""
