"""The guide's voice in a first game."""

from collections.abc import Mapping
from typing import Any

from holotable_core.engine.events import Throw
from holotable_core.engine.table import Table
from holotable_tui.table.game_ui import Guide
from holotable_tui.table.scene import Note, Scene

_BETWEEN_TIPS = "Any key hurries the table along, and {skip_guide} turns the guide off."


class GuidedTour:
    """In a resumed game it passes over the tips that the log shows were told."""

    def __init__(self, guide: Guide, table: Table, keys: Mapping[str, str]) -> None:
        self._left, self._keys = list(guide.tips), keys
        # It keeps its rows between tips, so that the table doesn't jump.
        self.silence = self._note(_BETWEEN_TIPS, "muted")
        for position, n in enumerate(table.in_effect[1:]):
            by, event = table.history[n]
            throwing = isinstance(event, Throw)
            if (by == "player" or throwing) and getattr(event, "seat", None) in table.started.people:
                self.tip(Scene(table.state_at(position), throwing=throwing))

    def tip(self, scene: Scene[Any]) -> Note | None:
        """The first idea that fits and hasn't been told."""
        tip = next((tip for tip in self._left if tip.when(scene)), None)
        if tip is None:
            return None
        self._left.remove(tip)
        return self._note(tip.text, "foreground")

    def _note(self, text: str, ink: str) -> Note:
        return Note("Guide", [[(text.format_map(self._keys), ink)]], "green")
