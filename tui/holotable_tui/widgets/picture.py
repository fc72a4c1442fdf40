"""A widget that shows a canvas, and passes clicks on to the screen's actions."""

from collections.abc import Callable, Sequence
from itertools import starmap

from textual import events
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from holotable_tui.drawing.canvas import Canvas
from holotable_tui.widgets.palette import FewColours, palette_of

SMALLEST = Size(80, 24)
"""In a smaller window nothing is drawn, except a request for more room."""


def is_large_enough(window: Size) -> bool:
    return window.width >= SMALLEST.width and window.height >= SMALLEST.height


class Picture(Widget):
    """`draw` is called again after `redraw`, and only the lines that changed are sent to the terminal."""

    ALLOW_SELECT = False

    class Pointed(Message):
        """The mouse is over something that can be picked."""

        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, draw: Callable[[Canvas], None], id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.canvas = Canvas(0, 0)
        self._draw = draw
        self._pending = False

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda theme: self.refresh())

    def redraw(self) -> None:
        """Many calls in a row cost one drawing."""
        if not self._pending and self.canvas.width:  # One that was never shown is drawn when it is.
            self._pending = True
            self.call_later(self._refresh_changes)

    def _refresh_changes(self) -> None:
        self._pending = False
        before = self.canvas
        self._paint()
        if (before.width, before.height) != self.size:
            self.refresh()
        elif changed := self.canvas.changed_rows(before):
            self.refresh(*[Region(0, y, before.width, 1) for y in changed])

    def _paint(self) -> None:
        self.canvas = Canvas(*self.size)
        if self.size and (self.id == "too-small" or is_large_enough(self.screen.size)):
            self._draw(self.canvas)

    def render_line(self, y: int) -> Strip:
        if (self.canvas.width, self.canvas.height) != self.size:
            self._paint()
        if y >= self.canvas.height:
            return Strip.blank(self.canvas.width)
        segment = palette_of(self.app).segment
        return Strip(starmap(segment, self.canvas.runs(y)), self.canvas.width)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The palette's colours are final. Converting every one again would slow each frame down."""
        skipped = () if self.styles.border else (ANSIToTruecolor, FewColours)  # A border is Textual's.
        return [each for each in super().get_line_filters() if not isinstance(each, skipped)]

    async def on_click(self, event: events.Click) -> None:
        # The second of two quick clicks may reach a screen that the first has left.
        if self.screen.is_active and (click := self.canvas.click_at(event.x, event.y)):
            event.stop()
            if event.chain > 1 and click.action in ("pick", "uncover"):  # Another card may lie there by now.
                return
            number = "" if click.number is None else click.number
            await self.app.run_action(f"{click.action}({number})", self.screen)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        click = self.canvas.click_at(event.x, event.y)
        if click and click.action == "pick" and click.number is not None:
            self.post_message(self.Pointed(click.number))
