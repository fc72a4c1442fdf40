"""The bar of keys at the foot of a screen."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from textual import events
from textual.screen import Screen
from textual.widgets import Footer
from textual.widgets._footer import FooterKey

from holotable_tui.drawing.words import width_of
from holotable_tui.language import translated

ALWAYS_LISTED = ("back", "help", "quit")

_GAPS = 3  # Cells between a key and its label, and before the next key.


class ListedKey(NamedTuple):
    action: str
    key: str
    label: str


class KeyBar(Footer):
    """A footer that leaves out what doesn't fit, and is rebuilt only when its keys change."""

    def __init__(self, offered: Callable[[], Sequence[ListedKey]]) -> None:
        super().__init__()
        self._offered = offered
        self._listed: list[ListedKey] = []

    def compose(self) -> Iterator[FooterKey]:
        self._listed = self._fitting()
        for action, key, label in self._listed:
            yield _Key(key, key, label, action)

    def update(self) -> None:
        if self.is_mounted and self.is_attached and self._fitting() != self._listed:
            self.refresh(recompose=True)

    def bindings_changed(self, screen: Screen[object]) -> None:
        self.update()

    def _fitting(self) -> list[ListedKey]:
        keys = [each._replace(label=translated(each.label)) for each in self._offered()]
        room = self.app.size.width + 1  # Of the last key's gap, one cell is the margin and one isn't needed.
        optional = [each for each in keys if each.action not in ALWAYS_LISTED]
        while optional and sum(width_of(key + label) + _GAPS for _, key, label in keys) > room:
            keys.remove(optional.pop())
        return keys


class _Key(FooterKey):
    """It acts on a click. The stock one simulates a key press, which would hide a double click."""

    def on_mouse_down(self, event: events.MouseDown) -> None:  # type: ignore[override]
        event.prevent_default()

    async def on_click(self) -> None:
        if self.screen.is_active:
            await self.app.run_action(self.action, self.screen)
