"""What lies ahead of a pawn, on average: as a Jedi by the light lanes, or as a Sith by the Dark Paths."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from holotable_core.engine.events import Spun
from holotable_core.path.board import START, Board, Space, Track
from holotable_core.path.events import Side

Stops = dict[Space, float]
"""How many moves end on each kind of space. Their sum is the number of moves."""


class Road:
    """One side's way to the finish."""

    def __init__(self, board: Board, side: Side) -> None:
        self._board = board
        self._side = side
        self._stops: dict[int, Stops] = {}
        for space in reversed(range(len(board.spaces))):
            finished = board.spaces[space].kind == "final_trial"
            self._stops[space] = {} if finished else self.after_move(space, Spun.faces)
        self._clans = {lane.name: self.after_move(START, Spun.faces, lane) for lane in board.exits[START]}

    def ahead(self, space: int, clan: str | None) -> Stops:
        return self._clans[clan] if clan and space == START else self._stops[space]

    def after_move(self, space: int, spins: Sequence[int], lane: Track | None = None) -> Stops:
        """The stops of a move by any one of these spins, and of all the moves after it."""
        stops: Stops = defaultdict(float)
        for spin in spins:
            end = self.landing(space, spin, lane)
            stops[self._board.spaces[end]] += 1 / len(spins)
            for stop, times in self._stops[end].items():
                stops[stop] += times / len(spins)
        return dict(stops)

    def landing(self, space: int, steps: int, lane: Track | None = None) -> int:
        """Where a move ends. It leaves by `lane`, and keeps to this road at any other fork."""
        while True:
            route = self._board.walk(space, steps, lane or self._lane(space))
            space, steps, lane = route[-1], steps - len(route), None
            if not steps or self._board.is_red(space):
                return space

    def _lane(self, space: int) -> Track | None:
        lanes = [lane for lane in self._board.exits.get(space, ()) if lane.side in (None, self._side)]
        return max(lanes, key=self.suits, default=None)

    def suits(self, lane: Track) -> bool:
        return self._board.is_dark_path(lane) == (self._side == "sith")


@lru_cache(maxsize=16)
def road(board: Board, side: Side) -> Road:
    return Road(board, side)
