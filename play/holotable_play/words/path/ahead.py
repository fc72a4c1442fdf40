"""Where each spin would take a pawn."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from holotable_core.engine.events import Spun
from holotable_core.engine.messages import Message
from holotable_core.path.board import Space, Track
from holotable_core.path.rules.turn import Walk
from holotable_core.path.state import PathView


class Landing(NamedTuple):
    """Spins that all lead to the same space or, past a fork, to one of several."""

    spins: list[int]
    spaces: list[Space]

    @property
    def label(self) -> str:
        least, most = self.spins[0], self.spins[-1]
        return str(least) if least == most else Message("{least} to {most}", least=least, most=most)


def landings(view: PathView, seat: int) -> Iterator[Landing]:
    rule, start = view.rule, view.pawns[seat].space
    lanes = (
        (rule.lane,) if isinstance(rule, Walk) and rule.seat == seat and rule.lane else view.lanes_ahead(seat)
    )
    for spaces, spins in groupby(Spun.faces, lambda spin: _ends(view, seat, start, spin, lanes)):
        yield Landing([*spins], [view.pack.board.spaces[space] for space in dict.fromkeys(spaces)])


def halt(view: PathView, seat: int) -> Message | None:
    """Why no spin would move this pawn, if none would."""
    pawn = view.pawns[seat]
    match view.pack.board.spaces[pawn.space].kind:
        case "final_trial":
            return Message("This player has finished.")
        case "trials" if pawn.side is None:
            return Message("Jedi, or Sith?")
    return Message("The Jedi Trial must be tried again.") if pawn.failures else None


def next_stop(view: PathView) -> int | None:
    """The red space that the pawn whose turn it is can't avoid, once it has joined a clan."""
    pawn, board = view.pawns[view.rule.seat], view.pack.board
    if not pawn.clan or pawn.failures or pawn.place:
        return None
    own = board.tracks.get(pawn.space)
    lanes = [stage[0] for stage in board.stages[own.stage + 1 if own else 0 :] if len(stage) == 1]
    ahead = [
        *range(pawn.space + 1, own.spaces.stop if own else 0),
        *[s for lane in lanes for s in lane.spaces],
    ]
    return next(filter(board.is_red, ahead), None)


def _ends(view: PathView, seat: int, start: int, steps: int, lanes: tuple[Track, ...]) -> list[int]:
    """One for each lane of a fork on the way. Past a second fork, they are that fork."""
    board = view.pack.board
    if lanes:
        return [board.walk(start, steps, lane)[-1] for lane in lanes]
    route = board.walk(start, steps)
    if len(route) == steps or board.is_red(route[-1]):
        return route[-1:]
    side = view.pawns[seat].side
    onward = tuple(lane for lane in board.exits[route[-1]] if lane.side in (None, side))
    return _ends(view, seat, route[-1], steps - len(route), onward)
