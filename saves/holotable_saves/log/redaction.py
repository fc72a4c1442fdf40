"""Saying where an unfinished game goes wrong, without showing anyone's hand."""

from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice
from holotable_core.engine.table import Table
from holotable_saves.errors import Fault


def redacted(fault: Fault, table: Table, refused: Event) -> Fault:
    """The fault as an onlooker may hear it. The table stands just before the event that it refused."""
    step, due = table.step, table.due()
    if isinstance(step, Choice) and table.state.view((step.seat,)) != table.state.view(()):
        fault = fault._replace(expected=f"a choice open to {table.started.names[step.seat]}", withheld=True)
    elif due and not due.seen_by(()):
        fault = fault._replace(expected=_face_down(due), withheld=True)
    return fault if refused.seen_by(()) else fault._replace(found=_face_down(refused), withheld=True)


def _face_down(event: Event) -> str:
    return f"{event.__struct_config__.tag} (secret)"
