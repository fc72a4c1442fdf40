"""The bar of keys at the foot of a screen."""

from collections.abc import Sequence
from typing import NamedTuple

from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.words import width_of

ALWAYS_LISTED = ("back", "help", "quit")

_GAP = 2


class ListedKey(NamedTuple):
    action: str
    key: str
    label: str

    @property
    def width(self) -> int:
        return width_of(self.key) + 1 + width_of(self.label)


def draw_keys(canvas: Canvas, offered: Sequence[ListedKey]) -> None:
    """What doesn't fit is left out, from the end, but never a way out."""
    keys, optional = [*offered], [each for each in offered if each.action not in ALWAYS_LISTED]
    while optional and 1 + sum(each.width + _GAP for each in keys) - _GAP > canvas.width:
        keys.remove(optional.pop())
    canvas.fill("surface")
    x = 1
    for each in keys:
        canvas.part(x, 0, each.width, 1).on_click(each.action)
        x = canvas.spans(x, 0, (f"{each.key} ", "bold primary"), (each.label, "foreground")) + _GAP
