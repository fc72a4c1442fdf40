"""Where each space of a board goes: the stages snake down the table, and a fork is never split."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from holotable_core.path.board import Board, Track
from holotable_play.art.winding import Piece, pieces_of, rows_of

Point = tuple[int, int]


class Scale(NamedTuple):
    pitch: int  # Columns from one space to the next.
    depth: int  # Rows from one lane to the next.
    captions: int  # Rows for names, above each run of stages.


_SCALES = (
    *(Scale(5, 3, 1), Scale(4, 3, 1), Scale(5, 2, 1), Scale(4, 2, 1), Scale(3, 2, 1)),
    *(Scale(4, 1, 1), Scale(3, 1, 1), Scale(2, 2, 1), Scale(2, 1, 1), Scale(2, 1, 0)),
)
_MARGINS = 3  # For the bends at the two sides.
_ARROW_EVERY = 5  # Spaces.
_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
_JOINTS = " │─╰││╭├─╯─┴╮┤┬┼"  # By the sum of the ways in which the track goes on.


@dataclass
class Layout:
    scale: Scale
    width: int = 0
    height: int = 0
    spaces: dict[int, Point] = field(default_factory=dict)  # The left cell of each.
    track: dict[Point, str] = field(default_factory=dict)
    # The stretch of each lane of a fork, from the fork to where the lanes meet: its row and its two ends.
    stretches: dict[Track, tuple[int, int, int]] = field(default_factory=dict)


@lru_cache(maxsize=16)
def lay_out(board: Board, width: int, height: int) -> Layout:
    """At the largest scale that fits. If none does, at the smallest, to be scrolled."""
    pieces = pieces_of(board)
    longest = max(piece.length for piece in pieces)
    for scale in _SCALES:
        slots = (width - _MARGINS) // scale.pitch
        rows = rows_of(pieces, max(slots, longest))
        if longest <= slots and sum(_height(row, scale) for row in rows) <= height:
            break
    return _place(board, rows, scale)


def _height(row: list[Piece], scale: Scale) -> int:
    return scale.captions + scale.depth * max(len(piece.lanes) for piece in row)


def _place(board: Board, rows: list[list[Piece]], scale: Scale) -> Layout:
    pitch = scale.pitch
    layout = Layout(scale, max(sum(piece.length for piece in row) for row in rows) * pitch + _MARGINS)
    ways: dict[Point, int] = defaultdict(int)
    road: list[Point] = []
    arrows: dict[Point, str] = {}  # The cells between two spaces, with the way of the track there.
    for number, row in enumerate(rows):
        y = layout.height + scale.captions + (scale.depth == 3)
        edge, way = (layout.width - 1, -1) if number % 2 else (0, 1)
        road += [(edge, road[-1][1]), (edge, y)] if road else [(2, y)]
        gate = edge + way  # The cell between two pieces.
        for piece in row:
            end = gate + way * piece.length * pitch
            for index, lane in enumerate(piece.lanes):
                lane_y = y + index * scale.depth
                for step, space in enumerate(lane):
                    near = gate + way * (step * pitch + 1)
                    layout.spaces[space] = min(near, near + way * (pitch - 2)), lane_y
                if len(piece.lanes) > 1:
                    _connect(ways, [(gate, y), (gate, lane_y), (end, lane_y), (end, y)])
                    layout.stretches[board.tracks[lane[0]]] = lane_y, gate, end
            arrows |= {(x, y): "►" if way > 0 else "◄" for x in range(gate, end, way * pitch)}
            gate = end
        road.append((gate - way, y))
        layout.height += _height(row, scale)
    _connect(ways, road)
    layout.track = {point: _JOINTS[way] for point, way in ways.items()}
    straight = [point for point in arrows if layout.track.get(point) == "─"]
    layout.track |= {point: arrows[point] for point in straight[::_ARROW_EVERY]}
    for (x, top), (other_x, bottom) in pairwise(road):
        if x == other_x and bottom - top > 1:
            layout.track[x, (top + bottom) // 2] = "▼"
    return layout


def _connect(ways: dict[Point, int], corners: list[Point]) -> None:
    for corner, following in pairwise(corners):
        (left, top), (right, bottom) = sorted([corner, following])
        for x in range(left, right):
            ways[x, top] |= _RIGHT
            ways[x + 1, top] |= _LEFT
        for y in range(top, bottom):
            ways[left, y] |= _DOWN
            ways[left, y + 1] |= _UP
