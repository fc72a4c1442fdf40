"""Where the pawns are going, and what they may find there."""

from collections.abc import Iterator

from holotable_core.engine.messages import Message
from holotable_core.path.board import Kind, Track
from holotable_core.path.events import ClanChosen, LaneChosen, Moved
from holotable_core.path.rules.turn import ChooseLane, Spin, Walk
from holotable_core.path.state import PathView
from holotable_core.path.words import space_name
from holotable_play.frame import Frame
from holotable_play.words.path.ahead import landings

SPACE_WORDS: dict[Kind, Message] = {
    # Translators: the board's legend, whose eight words have 50 letters between them at most.
    "lesson": Message("lesson"),
    "mission": Message("mission"),
    "challenge": Message("challenge"),
    "training": Message("training"),
    "dark": Message("dark"),
    "atonement": Message("atone"),
    "trial": Message("trial"),
}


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


def ahead(view: PathView) -> Iterator[tuple[str, list[tuple[Kind, Message]]]]:
    """Before a spin that moves a pawn: each run of spins, with the spaces that it may end on."""
    for each in landings(view, view.rule.seat) if isinstance(view.rule, Spin) else ():
        yield each.label, [(space.kind, space_name(space)) for space in each.spaces]


def legend(view: PathView) -> list[tuple[Kind, Message]]:
    """The kinds of space on this board that have a symbol and no landmark."""
    kinds = {space.kind for space in view.pack.board.spaces}
    return [(kind, word) for kind, word in SPACE_WORDS.items() if kind in kinds]
