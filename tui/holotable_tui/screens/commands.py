"""The command palette. Textual's own crashes on a second Enter, and on paging a list not yet laid out."""

from typing import ClassVar

from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.command import CommandPalette
from textual.widgets import Input, OptionList


class Commands(CommandPalette):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "command_list('first')", show=False),
        Binding("pagedown", "command_list('last')", show=False),
    ]

    def dismiss(self, result: None = None) -> AwaitComplete:
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.prevent_default(not self.is_active)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default(not self.is_active)
