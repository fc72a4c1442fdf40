"""The command palette. Textual's own crashes on keys that come as it closes, or before it has room."""

from collections.abc import Iterator
from math import inf
from typing import Any, ClassVar, Self

from textual import events, on
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.command import CommandList, CommandPalette, Hit, Hits, Provider
from textual.message import Message as TextualMessage
from textual.system_commands import SystemCommandsProvider
from textual.widget import Widget
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from holotable_core.engine.messages import Message
from holotable_core.engine.text import normalized
from holotable_tui.input.actions import ACTIONS
from holotable_tui.language import translated
from holotable_tui.screens.page import STYLES
from holotable_tui.widgets.text import plain

_LONGEST_SEARCH = 60


class _AppCommands(SystemCommandsProvider):
    async def search(self, query: str) -> Hits:
        """Accents may be left out, and a theme may be typed as the settings file has it."""
        as_typed, bare = self.matcher(query), self.matcher(normalized(query.replace("-", " ")) or query)
        for name, about, act, _ in self.app.get_system_commands(self.screen):
            if score := as_typed.match(name) or bare.match(normalized(name)):
                yield Hit(score, as_typed.highlight(name), act, help=about)


class _QuitCommand(Provider):
    """Found only by the start of its name, so that no stray letter followed by Enter quits."""

    async def search(self, query: str) -> Hits:
        if any(name.startswith(query.lower()) for name in ("quit", translated(Message("Quit")).lower())):
            yield Hit(inf, translated(ACTIONS["quit"].meaning), self.app.exit)


class _Found(CommandList):
    def add_option(self, option: Any = None) -> Self:
        """The only line that can't be chosen is Textual's own, which says that nothing matches."""
        if isinstance(option, Option) and option.disabled:
            option = Option(plain(Message("No matches found")), option.id, disabled=True)
        return super().add_option(option)

    def on_click(self, event: events.Click) -> None:
        """The list may have changed since it was drawn."""
        event.prevent_default(event.style.meta.get("option", -1) >= self.option_count)


class Commands(CommandPalette):
    CSS_PATH = STYLES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "command_list('first')", show=False),
        Binding("pagedown", "command_list('last')", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(
            [_AppCommands, _QuitCommand], placeholder=translated(Message("Search for commands…"))
        )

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
    def drop_once_closed(self, message: TextualMessage) -> None:
        message.prevent_default(not self.is_active)
