"""The same table with one thing changed, to test whether that thing is why a move is better."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from holotable_core.path.board import Kind, Lane, Stage
from holotable_core.path.events import SKILLS
from holotable_core.path.state import PathView


def with_numbers(view: PathView, **numbers: Any) -> PathView:
    return replace(view, pack=replace(view.pack, numbers=replace(view.pack.numbers, **numbers)))


def with_more_points(view: PathView, seat: int, points: float) -> PathView:
    """In tiles, spread over the skills."""
    view = view.clone()
    for index in range(round(points / view.pack.numbers.tile_worth)):
        view.pawns[seat].tiles[SKILLS[index % len(SKILLS)]] += 1
    return view


def without_kind(view: PathView, kind: Kind) -> PathView:
    if kind == "jedi_trial":
        return with_numbers(view, jedi_trial_threshold=0)
    return without_spaces(view, {at for at, space in enumerate(view.pack.board.spaces) if space.kind == kind})


def without_spaces(view: PathView, spaces: Collection[int]) -> PathView:
    """They become empty. A red one stays, since it decides where moves end."""
    board = view.pack.board

    def emptied(lane: Lane, numbers: range) -> Lane:
        words = zip(numbers, lane.spaces, strict=True)
        kept = ["blank" if at in spaces and not board.is_red(at) else word for at, word in words]
        return replace(lane, spaces=tuple(kept))

    stages = [
        Stage(tuple(map(emptied, stage.lanes, [track.spaces for track in tracks])))
        for stage, tracks in zip(view.pack.stages, board.stages, strict=True)
    ]
    return replace(view, pack=replace(view.pack, stages=tuple(stages)))
