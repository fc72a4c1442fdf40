"""Where the pawns are going, and what they may find there."""

from collections.abc import Iterator

from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message
from holotable_core.path.board import Kind, Track
from holotable_core.path.events import ClanChosen, LaneChosen, Moved, SpinChosen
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


def lit_spaces(frame: Frame[PathView]) -> dict[int, bool]:
    """Where each lane or spin on offer would leave the pawn, and whether it is the highlighted one's."""
    if not (selection := frame.selection):
        return {}
    lit = {space: False for option in selection.options for space in _ends(frame.view, option)}
    return lit | dict.fromkeys(_ends(frame.view, selection.highlighted), True)


def _ends(view: PathView, option: Event) -> list[int]:
    match option, view.rule:
        case LaneChosen(seat, name), ChooseLane(steps=steps):
            return view.ends(seat, steps, view.lane_named(name))
        case SpinChosen(seat, spin), _:
            return view.ends(seat, spin)
    return []


def ahead(view: PathView) -> Iterator[tuple[str, list[tuple[Kind, Message]]]]:
    """Before a spin that moves a pawn: each run of spins, with the spaces that it may end on."""
    for each in landings(view, view.rule.seat) if isinstance(view.rule, Spin) else ():
        yield each.label, [(space.kind, space_name(space)) for space in each.spaces]


def legend(view: PathView) -> list[tuple[Kind, Message]]:
    """The kinds of space on this board that have a symbol and no landmark."""
    kinds = {space.kind for space in view.pack.board.spaces}
    return [(kind, word) for kind, word in SPACE_WORDS.items() if kind in kinds]
