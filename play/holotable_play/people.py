"""Who is at a game across machines, and what they say."""

from typing import Literal, NamedTuple

from holotable_core.engine.events import RecordNumber, StrictStruct

Presence = Literal["here", "away", "bot"]


class Attendance(StrictStruct, frozen=True, tag="company"):
    seats: tuple[Presence, ...]
    spectators: RecordNumber


class Remark(NamedTuple):
    """A line of chat."""

    name: str
    seat: int | None
    text: str
