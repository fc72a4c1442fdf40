"""Where each space of a board goes. The road winds down the table, and the lanes of a fork rise above it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from holotable_core.path.board import Board, Track
from holotable_play.art.board import LANDMARK_NAMES
from holotable_tui.games.path.winding import Piece, pieces_of, rows_of

Point = tuple[int, int]


class Scale(NamedTuple):
    pitch: int  # Columns from one space to the next.
    depth: int  # Rows from one lane to the next.
    sky: int  # The fewest rows above each run of stages.
    plaza: int  # Columns for a space that has a landmark.

    @property
    def paved(self) -> bool:
        """Spaces touch, as the slabs of a road. With less room they are beads on a line."""
        return self.depth > 1

    @property
    def rise(self) -> int:
        """Rows that a slab takes above its symbol."""
        return self.depth // 3


_SCALES = (
    *(Scale(5, 3, 3, 17), Scale(4, 3, 3, 17), Scale(4, 2, 2, 13), Scale(3, 2, 2, 13), Scale(3, 2, 1, 13)),
    *(Scale(2, 2, 1, 13), Scale(2, 1, 2, 10), Scale(2, 1, 1, 2), Scale(2, 1, 0, 2)),
    Scale(2, 1, 1, 2),  # A board that must be scrolled anyway may as well keep its names.
)
_BEND = 2  # Columns at each side.
_GATE = 5  # Columns for the first space of a Dark Path, which has an arch round it.
_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
_JOINTS = " ╎╌╰╎╎╭├╌╯╌┴╮┤┬┼"  # By the sum of the ways in which the road goes on.


class Spot(NamedTuple):
    x: int
    y: int
    width: int
    eastward: bool

    @property
    def middle(self) -> int:
        return self.x + (self.width - 1) // 2


@dataclass
class Layout:
    scale: Scale
    width: int
    spare: int  # Rows that it could do without, which go to the sky.
    height: int = 0
    spaces: dict[int, Spot] = field(default_factory=dict)
    road: dict[Point, str] = field(default_factory=dict)
    bare: dict[Track, range] = field(default_factory=dict)  # Columns of road after each lane of a fork.
    bands: list[range] = field(default_factory=list)  # The rows of each run of stages, with its sky.


@lru_cache(maxsize=16)
def lay_out(board: Board, width: int, height: int) -> Layout:
    """It fills the room, at the largest scale that fits. If none does, it is to be scrolled."""
    pieces = pieces_of(board)
    for scale in _SCALES:
        columns = partial(_columns, board, scale)
        rows = rows_of(pieces, max(width - 2 * _BEND, *map(columns, pieces)), columns)
        span = max(sum(map(columns, row)) for row in rows) + 2 * _BEND
        spare = height - sum(scale.sky + scale.depth * _lanes(row) for row in rows)
        if span <= width and spare >= 0:
            break
    layout = Layout(scale, max(width, span), max(0, spare))
    for number, row in enumerate(rows):
        sky = scale.sky + (layout.spare + number) // len(rows)
        layout.bands.append(range(layout.height, layout.height + sky + scale.depth * _lanes(row)))
        layout.height = layout.bands[-1].stop
    _place(layout, board, rows, (layout.width - span) // 2)
    return layout


def _lanes(row: list[Piece]) -> int:
    return max(len(piece.lanes) for piece in row)


def _columns(board: Board, scale: Scale, piece: Piece) -> int:
    if len(piece.lanes) == 1:
        return scale.plaza if board.spaces[piece.lanes[0][0]].kind in LANDMARK_NAMES else scale.pitch
    return max(_edges(board, scale, lane)[-1] for lane in piece.lanes) + 2 * _BEND * scale.paved


def _edges(board: Board, scale: Scale, lane: range) -> list[int]:
    """The columns at which the spaces of a fork's lane begin and end."""
    first = _GATE if scale.paved and board.is_dark_path(board.tracks[lane[0]]) else scale.pitch
    return [0, *range(first, first + len(lane) * scale.pitch, scale.pitch)]


def _place(layout: Layout, board: Board, rows: list[list[Piece]], margin: int) -> None:
    """Columns are counted `along` the road, which every other row mirrors."""
    scale, ways = layout.scale, defaultdict[Point, int](int)
    gap, bend = (0, _BEND) if scale.paved else (1, 0)

    def spot(along: int, y: int, width: int) -> Spot:
        return Spot(along if eastward else layout.width - along - width, y, width, eastward)

    def connect(*corners: Point) -> None:
        _connect(ways, [(spot(along, y, 1).x, y) for along, y in corners])

    for number, (row, band) in enumerate(zip(rows, layout.bands, strict=True)):
        eastward, along, y = number % 2 == 0, margin + _BEND, band.stop - 1 - scale.paved
        for piece in row:
            end = along + _columns(board, scale, piece)
            if len(piece.lanes) == 1:
                layout.spaces[piece.lanes[0][0]] = spot(along + gap, y, end - along - gap)
            else:
                for level, lane in enumerate(reversed(piece.lanes)):
                    lane_y, first = y - level * scale.depth, along + bend + gap
                    for space, (near, far) in zip(lane, pairwise(_edges(board, scale, lane)), strict=True):
                        layout.spaces[space] = spot(first + near, lane_y, far - near - gap)
                    bare = spot(first + far, lane_y, end - bend - first - far)
                    layout.bare[board.tracks[lane[0]]] = range(bare.x, bare.x + bare.width)
                    for inset in range(bend or 1):
                        left, right = along + inset, end - inset - scale.paved
                        connect((left, y), (left, lane_y), (right, lane_y), (right, y))
            along = end
        connect((margin + (gap if number else _BEND + gap), y), (along - 1, y))
        if number + 1 < len(rows):
            for inset in range(gap, _BEND):
                edge, below = layout.width - margin - 1 - inset, y + len(layout.bands[number + 1])
                connect((along - 1, y), (edge, y), (edge, below))
    layout.road = {point: _JOINTS[way] for point, way in ways.items()}


def _connect(ways: dict[Point, int], corners: list[Point]) -> None:
    for corner, following in pairwise(corners):
        (left, top), (right, bottom) = sorted([corner, following])
        for x in range(left, right):
            ways[x, top] |= _RIGHT
            ways[x + 1, top] |= _LEFT
        for y in range(top, bottom):
            ways[left, y] |= _DOWN
            ways[left, y + 1] |= _UP
