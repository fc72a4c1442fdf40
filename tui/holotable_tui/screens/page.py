"""What every screen has: a title, room for a notice, a body and a bar of keys.

The screen owns all the keys, and passes them on to its widgets as actions. So they can be remapped, the help
screen can list them, and they take effect in the order in which they were pressed.
"""

from collections.abc import Callable, Coroutine, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, cast

from textual import events, on
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static
from textual.worker import WorkType

from holotable_core.engine.messages import Message
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import width_of
from holotable_tui.input.actions import MOVING
from holotable_tui.input.keys import bind, bind_digits
from holotable_tui.language import translated
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.widgets.key_bar import ALWAYS_LISTED, ListedKey, draw_keys
from holotable_tui.widgets.picture import SMALLEST, Picture, is_large_enough
from holotable_tui.widgets.text import plain

STYLES = Path(__file__).with_name("screens.tcss")  # Textual would look beside each subclass.

_PAIRS = {"left": "right", "up": "down", "faster": "slower"}  # Listed as one.


class Page(Screen[None], inherit_bindings=False):
    app: BaseApp

    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind("choose", *MOVING, "commands"),
        *bind_digits(),
        *bind(back=Message("Back"), help=Message("Help"), quit=Message("Quit")),
    ]

    MEANINGS: ClassVar[dict[str, str]] = {}  # Where an action means more here than it does elsewhere.

    def __init__(self) -> None:
        super().__init__()
        self._notice = Static(id="notice")
        self._keys_listed: list[ListedKey] = []
        self._key_bar = Picture(lambda canvas: draw_keys(canvas, self._keys_listed), id="key-bar")

    # For each screen to give

    def body(self) -> Iterator[Widget]:
        raise NotImplementedError

    def heading(self) -> str:
        return self.title or ""

    def status(self) -> list[Span]:
        return []

    def is_useful(self, action: str) -> bool:
        """Whether the bar of keys should offer it just now."""
        return True

    def digits(self) -> str:
        """The keys that pick directly, in the order of what they pick."""
        return ""

    def action_pick(self, index: int) -> None:
        """One of those keys."""

    def action_choose(self) -> None:
        """Enter."""

    # The frame

    def validate_title(self, title: str | None) -> str | None:
        """Textual would make a plain string of a message."""
        return title

    def compose(self) -> Iterator[Widget]:
        yield Picture(self._draw_title, id="title")
        yield self._notice
        yield from self.body()
        yield self._key_bar
        yield Picture(self._draw_too_small, id="too-small")

    def on_mount(self) -> None:
        self.watch(self.app, "notice", self._show_notice)
        self._list_keys()
        self.bindings_updated_signal.subscribe(self, lambda screen: self._list_keys())

    def _show_notice(self, text: str) -> None:
        """It has rows of its own, so that it covers nothing."""
        if text or self._notice.display:
            self._notice.update(plain(text))
            self._notice.display = bool(text)

    def start(self, job: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run a job in place of any other of its name. It ends with the screen."""
        self.run_worker(cast(WorkType[None], work), group=job, exclusive=True)

    def stop(self, job: str) -> None:
        self.workers.cancel_group(self, job)

    def redraw(self) -> None:
        """Bring the drawings and the bar of keys up to date."""
        for picture in self.walk_children(Picture):
            if picture is not self._key_bar:
                picture.redraw()
        self._list_keys()

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(not is_large_enough(event.size), "too-small")
        self.redraw()

    @on(events.ScreenResume)
    def _redraw_on_return(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They are up to date, and applying them again delays every screen.
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Nobody chooses what they can't see. Help and the palette act a moment late, when it may be gone."""
        return action == "quit" or (self in self.app.screen_stack and not self.has_class("too-small"))

    def _draw_title(self, canvas: Canvas) -> None:
        canvas.fill("surface")
        status = self.status()
        left, right = canvas.split_x(canvas.width - sum(width_of(text) for text, _ in status) - 2)
        heading = translated(self.heading())
        name, dot, rest = heading.partition(" · ")
        if rest and width_of(heading) >= left.width:
            name = dot = ""
        left.spans(1, 0, (name, "bold primary"), (dot + rest, "foreground"))
        right.spans(1, 0, *status)

    def _draw_too_small(self, canvas: Canvas) -> None:
        text = Message(
            "Make this window larger: at least {width}x{height}.", width=SMALLEST[0], height=SMALLEST[1]
        )
        canvas.paragraph(max(0, canvas.height // 2 - 2), text, "bold primary", centred=True)

    # Keys

    def action_digit(self, digit: str) -> None:
        if digit in self.digits():
            self.action_pick(self.digits().index(digit))

    def _list_keys(self) -> None:
        bindings = self.bindings()
        useful = [each for name, each in bindings.items() if each.show and self.is_useful(name)]
        listed = [
            ListedKey(each.action, self._key_of(each, bindings), translated(each.description))
            for each in sorted(useful, key=self._rank)
        ]
        if listed != self._keys_listed:  # Most keys change nothing there.
            self._keys_listed = listed
            self._key_bar.redraw()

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
        if binding.id in ALWAYS_LISTED:
            return True, ALWAYS_LISTED.index(binding.id)
        return False, own.index(binding.id) if binding.id in own else len(own)

    def _key_of(self, binding: Binding, bindings: dict[str, Binding]) -> str:
        other = bindings.get(_PAIRS.get(binding.action, ""))
        return "".join(self.app.get_key_display(each) for each in (binding, other) if each)

    # Leaving

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def action_help(self) -> None:
        if self.is_active:
            self.app.push_screen(screens.HelpScreen(self))

    def action_commands(self) -> None:
        self.app.action_command_palette()

    def action_quit(self) -> None:
        self.app.exit()
