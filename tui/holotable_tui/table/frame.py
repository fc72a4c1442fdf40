"""What only the terminal adds to a table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import field

from holotable_core.engine.messages import Message
from holotable_play import frame
from holotable_play.scene import V
from holotable_tui.drawing.canvas import Span
from holotable_tui.input.actions import key_names

DIGITS = "1234567890"


class Note(NamedTuple):
    """A box under the table: a hint, a word from the guide, a raw record."""

    title: Message
    lines: Sequence[Sequence[Span]]
    colour: str = "teal"


class Frame(frame.Frame[V], frozen=True):
    keys: Mapping[str, str] = field(default_factory=lambda: key_names({}))  # For prompts to name.
