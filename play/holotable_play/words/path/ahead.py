"""Where each spin would take a pawn."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from holotable_core.engine.events import Spun
from holotable_core.engine.messages import Message
from holotable_core.path.board import Space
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
    lane = view.rule.lane if isinstance(view.rule, Walk) and view.rule.seat == seat else None
    for spaces, spins in groupby(Spun.faces, lambda spin: view.ends(seat, spin, lane)):
        yield Landing([*spins], [view.pack.board.spaces[space] for space in spaces])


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
