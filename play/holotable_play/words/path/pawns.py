"""Where the pawns are going."""

from holotable_core.path.board import Track
from holotable_core.path.events import ClanChosen, LaneChosen, Moved
from holotable_core.path.rules.turn import ChooseLane, Walk
from holotable_core.path.state import PathView
from holotable_play.frame import Frame


def route(frame: Frame[PathView]) -> list[int]:
    """The spaces that a pawn is stepping on, while it moves."""
    view, is_moving = frame.view, frame.motion and isinstance(frame.motion.event, Moved)
    return view.rule.route(view) if is_moving and isinstance(view.rule, Walk) else []


def highlighted_lane(frame: Frame[PathView]) -> Track | None:
    match frame.selection.highlighted if frame.selection else None:
        case LaneChosen(_, name) | ClanChosen(_, name):
            return frame.view.lane_named(name)
    return None


def landing(view: PathView, lane: Track) -> int | None:
    """Where a pawn that is choosing at a fork would stop."""
    if not isinstance(view.rule, ChooseLane):
        return None
    return view.pack.board.walk(view.pawns[view.rule.seat].space, view.rule.steps, lane)[-1]
