"""The guide's voice in a first game."""

from typing import Any

from holotable_tui.table.look import Guide
from holotable_tui.table.scene import Note, Scene


class Coach:
    def __init__(self, guide: Guide) -> None:
        self._left = list(guide.tips)

    def tip(self, scene: Scene[Any]) -> Note | None:
        """The first idea that fits and hasn't been told."""
        tip = next((tip for tip in self._left if tip.when(scene)), None)
        if tip is None:
            return None
        self._left.remove(tip)
        return Note("Guide", [[(tip.text, "foreground")]], "green")
