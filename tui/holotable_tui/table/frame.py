"""All that a drawing of the table may know: a scene, and what only the screen has to add."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from holotable_core.engine.events import Event, Throw
from holotable_core.engine.messages import Message
from holotable_core.engine.rules import RollOff
from holotable_play.scene import Scene, V
from holotable_tui.drawing.canvas import Span
from holotable_tui.input.actions import key_names
from holotable_tui.table.selection import Selection

DIGITS = "1234567890"


class Motion(NamedTuple):
    """An event that is already in the log, on its way to the table. `progress` runs from 0 to 1."""

    event: Event
    progress: float


class Note(NamedTuple):
    """A box under the table: a hint, a word from the guide, a raw record."""

    title: Message
    lines: Sequence[Sequence[Span]]
    colour: str = "teal"


@dataclass(frozen=True)
class Frame(Scene[V]):
    """During a motion, everything else is as it was before that event."""

    selection: Selection | None = None
    motion: Motion | None = None
    replay: bool = False
    keys: Mapping[str, str] = field(default_factory=lambda: key_names({}))  # For prompts to name.

    @property
    def thrown(self) -> tuple[Throw | None, float]:
        """The roll or spin to show, and how far it has come."""
        if self.motion and isinstance(self.motion.event, Throw):
            return self.motion.event, self.motion.progress
        return self.throw, 1.0

    @property
    def throws(self) -> dict[int, int]:
        rule = self.view.rule
        return (
            {} if self.motion and isinstance(rule, RollOff) and rule.seat == rule.seats[0] else super().throws
        )
