"""The story of a game of A Jedi's Path, a line for each event. Each module tells one part of the game."""

from holotable_core.engine.events import Event, Spun
from holotable_core.engine.lines import Line, tell_roll_off
from holotable_core.engine.rules import RollOff
from holotable_core.path import events
from holotable_core.path.state import PathView
from holotable_core.path.story import encounters, ending, holdings, journey

_MOMENTS = (events.MasterDrawn, events.MasterLost, events.LightsaberDrawn)


def tell(before: PathView, event: Event, after: PathView) -> Line | None:
    if isinstance(event, Spun) and isinstance(before.rule, RollOff):
        return tell_roll_off(before, event, after)
    if text := encounters.tell(before, event, after) or holdings.tell(before, event, after):
        return Line(text, "moment" if isinstance(event, _MOMENTS) else "move", before.rule.seat)
    return ending.tell(before, event, after) or journey.tell(before, event, after)
