"""Saying where an unfinished game goes wrong, without showing anyone's hand."""

from contextlib import suppress

from holotable_core.engine.errors import IllegalMoveError
from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message
from holotable_core.engine.steps import Choice
from holotable_core.engine.table import Table
from holotable_saves.errors import Fault


def redacted(fault: Fault, table: Table, refused: Event) -> Fault:
    """The fault as a spectator may see it. The table is just before the event that it refused."""
    with suppress(IllegalMoveError):
        table.check(refused)
        return fault  # The event is legal, so the fault only quotes who is said to have made it.
    step, due = table.step, table.due()
    if isinstance(step, Choice) and table.state.view((step.seat,)) != table.state.view(()):
        expected = Message("a choice open to {player}", player=table.started.names[step.seat])
        fault = fault._replace(expected=expected, withheld=True)
    elif due and not due.seen_by(()):
        fault = fault._replace(expected=_face_down(due), withheld=True)
    return fault if refused.seen_by(()) else fault._replace(found=_face_down(refused), withheld=True)


def _face_down(event: Event) -> Message:
    return Message("{event} (secret)", event=str(event.__struct_config__.tag))
