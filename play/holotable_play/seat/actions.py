"""All that a front end can ask of a seat."""

from holotable_core.engine.events import StrictStruct
from holotable_core.engine.text import Name


class Pick(StrictStruct, frozen=True, tag="pick"):
    """Answer a prompt. Too few options are kept until the rest come, and none at all take its default."""

    prompt: str
    options: tuple[int, ...] = ()


class Undo(StrictStruct, frozen=True, tag="undo"):
    """Forget what has been picked so far, or else take back the last choice."""


class AskForHint(StrictStruct, frozen=True, tag="hint"):
    pass


class ToggleCover(StrictStruct, frozen=True, tag="cover"):
    pass


class LeaveToBot(StrictStruct, frozen=True, tag="leave"):
    seat: int
    bot: Name = "padawan"


Action = Pick | Undo | AskForHint | ToggleCover | LeaveToBot
