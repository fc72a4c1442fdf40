"""The lines of a form. The screen passes keys on to the one that has the focus."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, OptionList, Select, Static

from holotable_tui.widgets.text import plain, styled

T = TypeVar("T", bound=Hashable)


class Field(HorizontalGroup, can_focus=True, can_focus_children=False, inherit_bindings=False):
    """A label and its control. `meaning` explains it while it has the focus."""

    def __init__(self, label: str, meaning: str, ink: str = "muted") -> None:
        super().__init__()
        self.label, self.meaning, self._ink = label, meaning, ink
        self._caption = Static(classes="caption")
        self._mark(" ")

    def compose(self) -> Iterator[Widget]:
        yield self._caption

    def on_focus(self) -> None:
        self._mark("▸")

    def on_blur(self) -> None:
        self._mark(" ")

    def translate(self) -> None:
        """The language has changed."""
        self._mark("▸" if self.has_focus else " ")

    def _mark(self, pointer: str) -> None:
        self._caption.update(styled((f"{pointer} ", "bold primary"), (self.label, self._ink)), layout=False)

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1 and self._caption.region.contains_point(event.screen_offset):
            self.press()

    def press(self) -> None:
        """Enter, or a click on the label."""

    def turn(self, by: int) -> None:
        """Left or right."""

    def open_list(self) -> OptionList | None:
        """Its list of values, while that is open."""
        return None

    def close_list(self) -> None:
        """Leave the value as it is."""


class Command(Field):
    """A label that does something."""

    def __init__(self, label: str, meaning: str, act: Callable[[], object], ink: str = "muted") -> None:
        super().__init__(label, meaning, ink)
        self._act = act

    def press(self) -> None:
        if self.screen.is_active:
            self._act()


class ButtonField(Command):
    """A value on a button, which asks for a new one."""

    def __init__(self, label: str, meaning: str, act: Callable[[], object]) -> None:
        super().__init__(label, meaning, act)
        self._button = _button("")

    def compose(self) -> Iterator[Widget]:
        yield from (self._caption, self._button)

    def show(self, value: str) -> None:
        self._button.label = plain(value)

    def on_button_pressed(self) -> None:
        self.press()


class SelectField(Field, Generic[T]):
    """One of some values, each with its label. With `more`, it has a button too, which Enter presses."""

    _select: Select[T]

    def __init__(
        self,
        label: str,
        meaning: str,
        values: Sequence[tuple[str, T]],
        change: Callable[[T], object],
        ink: str = "muted",
        more: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(label, meaning, ink)
        self._values, self._value, self._change, self._more = values, values[0][1], change, more

    def compose(self) -> Iterator[Widget]:
        self._select = Select(
            self._options(), value=self._value, allow_blank=False, type_to_search=False, compact=True
        )
        self._select.can_focus = False
        yield from (self._caption, self._select.set_class(self._more is None, "alone"))
        if self._more:
            yield _button("…", "more")

    def _options(self) -> list[tuple[Content, T]]:
        return [(plain(text), value) for text, value in self._values]

    def on_mount(self) -> None:
        for values in self.query(OptionList):
            values.can_focus = False

    def show(self, value: T, values: Sequence[tuple[str, T]] = ()) -> None:
        """Set the value, and perhaps new labels, without calling `change`."""
        before, self._values, self._value = self._values, values or self._values, value
        if not self.is_mounted:
            return
        with self.prevent(Select.Changed):
            if self._values != before:
                self._relabel()
            self._select.value = value

    def translate(self) -> None:
        super().translate()
        with self.prevent(Select.Changed):
            self._relabel()
            self._select.value = self._value

    def _relabel(self) -> None:
        self._select.set_options(self._options())
        # Otherwise a value that stays the same would keep its old label.
        self._select.mutate_reactive(Select.value)  # type: ignore[misc]

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.value == self._select.value != self._value:
            self._take([value for _, value in self._values].index(event.value))  # type: ignore[arg-type]

    def _take(self, index: int) -> None:
        self.close_list()
        self.show(self._values[index % len(self._values)][1])
        self._change(self._value)

    def turn(self, by: int) -> None:
        self._take([value for _, value in self._values].index(self._value) + by)

    def press(self) -> None:
        if values := self.open_list():
            self._take(values.highlighted or 0)
        elif self._more:
            self.on_button_pressed()
        else:
            self._select.action_show_overlay()

    def on_button_pressed(self) -> None:
        if self._more and self.screen.is_active:
            self._more()

    def open_list(self) -> OptionList | None:
        return self._select.query_one(OptionList) if self._select.expanded else None

    def close_list(self) -> None:
        self._select.expanded = False

    def on_blur(self) -> None:
        self.close_list()


def _button(label: str, classes: str = "") -> Button:
    button = Button(label, compact=True, classes=classes)
    button.can_focus, button.active_effect_duration = False, 0
    return button
