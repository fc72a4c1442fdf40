"""What every screen is: a title, a picture, a bar of keys, and a cursor to move."""

from collections.abc import Callable, Coroutine, Iterator
from dataclasses import replace
from typing import Any, ClassVar, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import WorkType

from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import width_of
from holotable_tui.input.actions import MOVING
from holotable_tui.input.keys import bind
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.table.scene import DIGITS
from holotable_tui.widgets.picture import Picture

SMALLEST = (80, 24)

_ALWAYS_LISTED = ("back", "help", "quit")
_PAIRS = {"left": "right", "up": "down", "faster": "slower"}  # Listed as one.
_PAGE = 10
_BARS = 3  # Rows for the title, the keys and a line to type in.


class Page(Screen[None], inherit_bindings=False):
    app: BaseApp

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind("choose", *MOVING, "commands"),
        *bind(back="Back", help="Help", quit="Quit"),
    ]

    MEANINGS: ClassVar[dict[str, str]] = {}  # Where an action means more here than it does elsewhere.

    cursor = 0

    # For each screen to give

    def heading(self) -> str:
        return self.title or ""

    def status(self) -> list[Span]:
        return []

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def count(self) -> int:
        """How many things the cursor moves among."""
        return 0

    def is_useful(self, action: str) -> bool:
        """Whether the bar of keys should offer it just now."""
        return True

    def action_choose(self) -> None:
        """Enter."""

    # The frame

    def body(self) -> Iterator[Widget]:
        yield Picture(self._draw_body, id="body")

    def compose(self) -> Iterator[Widget]:
        yield Picture(self._draw_title, id="title")
        yield from self.body()
        yield Picture(self._draw_keys, id="keys")
        yield Picture(self._draw_too_small, id="too-small")

    def start(self, job: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run a job in place of any other of its name. It ends with the screen."""
        self.run_worker(cast(WorkType[None], work), group=job, exclusive=True)

    def stop(self, job: str) -> None:
        self.workers.cancel_group(self, job)

    def redraw(self) -> None:
        for child in self.children:
            if isinstance(child, Picture):
                child.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < SMALLEST[0] or event.size.height < SMALLEST[1], "too-small")
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Nobody chooses what they can't see."""
        return action == "quit" or not self.has_class("too-small")

    def _draw_body(self, canvas: Canvas) -> None:
        if canvas.width >= SMALLEST[0] and canvas.height >= SMALLEST[1] - _BARS:
            self.draw(canvas)

    def _draw_title(self, canvas: Canvas) -> None:
        canvas.fill("surface")
        status = self.status()
        left, right = canvas.split_x(canvas.width - sum(width_of(text) for text, _ in status) - 2)
        name, dot, rest = self.heading().partition(" · ")
        if rest and width_of(self.heading()) >= left.width:
            name = dot = ""
        left.spans(1, 0, (name, "bold primary"), (dot + rest, "foreground"))
        right.spans(1, 0, *status)

    def _draw_keys(self, canvas: Canvas) -> None:
        """As many as fit. Those that lead away always stay."""
        canvas.fill("surface")
        bindings = self.bindings()
        listed = [bindings[name] for name in bindings if bindings[name].show and self.is_useful(name)]
        items = [(self._key_of(each, bindings), each) for each in sorted(listed, key=self._rank)]
        while (
            sum(len(key) + len(each.description) + 3 for key, each in items) > canvas.width and len(items) > 3
        ):
            items.pop(-1 - sum(each.action in _ALWAYS_LISTED for _, each in items))
        x = 1
        for key, binding in items:
            start, x = (
                x,
                canvas.spans(x, 0, (key, "bold primary"), (f" {binding.description}  ", "foreground")),
            )
            canvas.part(start, 0, x - start - 2, 1).on_click(binding.action)

    def bindings(self) -> dict[str, Binding]:
        """The actions that can be taken now, each with its first key."""
        found: dict[str, Binding] = {}
        for active in self.active_bindings.values():
            if active.binding.id and active.node is self:
                found.setdefault(active.binding.id, active.binding)
        return found

    def all_keys(self) -> list[tuple[str, Binding]]:
        """The same, in the order of the bar, each with every key that it has."""
        active = [each.binding for each in self.active_bindings.values()]
        return [
            (
                " ".join(self.app.get_key_display(each) for each in active if each.id == binding.id),
                replace(binding, tooltip=self.MEANINGS.get(binding.action, binding.tooltip)),
            )
            for binding in sorted(self.bindings().values(), key=self._rank)
        ]

    def _rank(self, binding: Binding) -> tuple[bool, int]:
        own = [each.id for each in self.BINDINGS if isinstance(each, Binding)]
        if binding.id in _ALWAYS_LISTED:
            return True, _ALWAYS_LISTED.index(binding.id)
        return False, own.index(binding.id) if binding.id in own else len(own)

    def _key_of(self, binding: Binding, bindings: dict[str, Binding]) -> str:
        other = bindings.get(_PAIRS.get(binding.action, ""))
        return "".join(self.app.get_key_display(each) for each in (binding, other) if each)

    def _draw_too_small(self, canvas: Canvas) -> None:
        text = f"Make this window larger: at least {SMALLEST[0]}x{SMALLEST[1]}."
        canvas.paragraph(max(0, canvas.height // 2 - 2), text, "bold primary", centred=True)

    # The cursor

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

    def digits(self) -> str:
        """The keys that pick directly, in the order of what they pick."""
        return DIGITS

    def on_key(self, event: events.Key) -> None:
        if event.key in tuple(self.digits()) and self.is_active and self.check_action("pick", ()):
            event.stop()
            self.action_pick(self.digits().index(event.key))

    def on_picture_pointed(self, event: Picture.Pointed) -> None:
        if event.index != self.cursor and event.index < self.count():
            self.point(event.index)

    def on_mouse_scroll_up(self) -> None:
        self.move(-2)

    def on_mouse_scroll_down(self) -> None:
        self.move(2)

    # Leaving

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def action_help(self) -> None:
        self.app.open_help()

    def action_commands(self) -> None:
        self.app.action_command_palette()

    def action_quit(self) -> None:
        self.app.exit()
