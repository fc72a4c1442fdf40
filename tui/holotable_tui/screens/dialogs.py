"""Small questions over a screen: pick one of these, or type a line."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.engine.text import printable
from holotable_tui.input.keys import bind, bind_digits
from holotable_tui.input.typed_paths import completions, read_path
from holotable_tui.language import translated
from holotable_tui.screens.base_app import Item as Item
from holotable_tui.screens.list_page import ListKeys
from holotable_tui.widgets.choice_list import ChoiceList
from holotable_tui.widgets.text import plain

T = TypeVar("T")

_NAMES_SHOWN = 12
_FEW = 3
_ESCAPE = Binding("escape", "back", show=False)


class Dialog(ModalScreen[T | None]):
    CSS_PATH = "screens.tcss"
    BINDINGS = bind("back", "quit")

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._title_text, self._text = title, text

    def answers(self) -> Iterator[Widget]:
        raise NotImplementedError

    def compose(self) -> Iterator[Widget]:
        with Vertical() as box:
            box.border_title = plain(self._title_text)
            box.border_subtitle = plain(Message("{key} closes", key=self._closing_key()))
            with VerticalScroll(can_focus=False):
                yield Static(plain(self._text), id="text")
            yield from self.answers()

    def _closing_key(self) -> str:
        back = next(each.binding for each in self.active_bindings.values() if each.binding.id == "back")
        return self.app.get_key_display(back)

    def close(self, answer: T | None) -> None:
        if self.is_active:  # A second Enter may already be on its way.
            self.dismiss(answer)

    def action_back(self) -> None:
        self.close(None)

    def action_quit(self) -> None:
        self.app.exit()


class Menu(ListKeys, Dialog[int]):
    BINDINGS = bind("choose", "up", "down", "page_up", "page_down", "first", "last") + bind_digits()

    def __init__(self, title: str, text: str, labels: Sequence[str], cursor: int = 0) -> None:
        super().__init__(title, text)
        self.set_class(len(labels) <= _FEW, "few")  # Then there is more room for the text.
        self.rows = ChoiceList()
        self.rows.fill(
            [plain(f"{number} {translated(label)}") for number, label in enumerate(labels, 1)], cursor
        )

    def answers(self) -> Iterator[Widget]:
        yield self.rows

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index)

    def action_digit(self, digit: str) -> None:
        if 1 <= int(digit) <= self.rows.count:
            self.close(int(digit) - 1)

    def action_page_up(self) -> None:
        """A text that is too long for the box needs these keys more than the list does."""
        text = self.query_one(VerticalScroll)
        (text if text.max_scroll_y else self.rows).action_page_up()

    def action_page_down(self) -> None:
        text = self.query_one(VerticalScroll)
        (text if text.max_scroll_y else self.rows).action_page_down()

    def action_choose(self) -> None:
        self.close(self.rows.cursor)


class Question(Dialog[T]):
    """`accept` is given the line. If it raises, the reason is shown and the question stays.

    A `value` that is a message is shown translated. Left as it is, it is given in English, as it is stored.
    """

    # A key that `back` has been given may be one that types, so Esc always works here.
    BINDINGS: ClassVar[list[BindingType]] = [_ESCAPE]

    def __init__(
        self, title: str, text: str, accept: Callable[[str], T], value: str = "", *, path: bool = False
    ) -> None:
        super().__init__(title, text)
        self._accept, self._value, self._is_path = accept, value, path

    def answers(self) -> Iterator[Widget]:
        line = (_PathInput if self._is_path else _Line)(printable(translated(self._value)), max_length=10_000)
        line.cursor_blink = False
        yield line

    def _closing_key(self) -> str:
        return self.app.get_key_display(_ESCAPE)

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Input))  # Textual would wait, and lose the first letters.

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not self.is_active:
            return
        typed = event.value.strip()
        if typed == translated(self._value):
            typed = str(self._value)
        try:
            answer = self._accept(read_path(typed) if self._is_path else typed)
        except HolotableError as error:
            self.query_one("#text", Static).update(plain(error.message))
            self.add_class("refused")
        else:
            self.close(answer)


class _Line(Input):
    """Textual's own drops all but the first line of a paste, and characters such as a no-break space."""

    def on_paste(self, event: events.Paste) -> None:
        event.text = " ".join(event.text.splitlines())

    def on_key(self, event: events.Key) -> None:
        if (text := event.character) and not text.isprintable() and printable(text) == text:
            self.replace(text, *self.selection)


class _PathInput(_Line):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", show=False)]

    def on_input_changed(self) -> None:
        """The edge of the box names what Tab could complete."""
        names = [Path(path).name for path in completions(self.value)[:_NAMES_SHOWN]] if self.value else []
        self.border_subtitle = plain(Message("Tab: {names:  }", names=tuple(names)) if names else "")

    def action_complete(self) -> None:
        """As far as all the names agree, like a shell."""
        common = os.path.commonprefix(completions(self.value))  # noqa: RUF071 - part of a name is wanted
        if len(common) >= len(read_path(self.value)):
            self.value = common
            self.cursor_position = len(common)
