"""The command palette. Textual's own crashes on keys that come as it closes, or before it has room."""

from collections.abc import Iterator
from math import inf
from typing import ClassVar

from textual import events, on
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.command import CommandList, CommandPalette, Hit, Hits, Provider
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, OptionList

from holotable_tui.input.actions import ACTIONS

_LONGEST_SEARCH = 60


class QuitCommand(Provider):
    """Found only by the start of its name, so that no stray letter followed by Enter quits."""

    async def search(self, query: str) -> Hits:
        if "quit".startswith(query.lower()):
            yield Hit(inf, ACTIONS["quit"].meaning, self.app.exit)


class _Found(CommandList):
    def on_click(self, event: events.Click) -> None:
        """The list may have changed since it was drawn."""
        event.prevent_default(event.style.meta.get("option", -1) >= self.option_count)


class Commands(CommandPalette):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "command_list('first')", show=False),
        Binding("pagedown", "command_list('last')", show=False),
    ]

    def compose(self) -> Iterator[Widget]:
        for widget in super().compose():
            yield _Found() if isinstance(widget, CommandList) else widget

    def on_mount(self) -> None:
        self.query_one(Input).max_length = _LONGEST_SEARCH

    def dismiss(self, result: None = None) -> AwaitComplete:
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_active

    @on(Input.Changed)
    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def drop_once_closed(self, message: Message) -> None:
        message.prevent_default(not self.is_active)
