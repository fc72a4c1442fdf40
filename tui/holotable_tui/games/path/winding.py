"""How a board is cut into rows, which wind down the table. A fork is never split."""

from collections.abc import Callable
from typing import NamedTuple

from holotable_core.path.board import START, Board


class Piece(NamedTuple):
    """A fork, or one space of a single lane: the spaces of each of its lanes."""

    lanes: tuple[range, ...]


def pieces_of(board: Board) -> list[Piece]:
    pieces = [Piece((range(START, START + 1),))]
    for stage in board.stages:
        if len(stage) > 1:
            pieces.append(Piece(tuple(lane.spaces for lane in stage)))
        else:
            pieces += [Piece((range(space, space + 1),)) for space in stage[0].spaces]
    return pieces


def rows_of(pieces: list[Piece], slots: int, size: Callable[[Piece], int]) -> list[list[Piece]]:
    """As few rows as fit, and of those the narrowest, so that the last is not a stub."""
    rows = _broken(pieces, slots, size)
    while slots > 1 and len(narrower := _broken(pieces, slots - 1, size)) == len(rows):
        rows, slots = narrower, slots - 1
    return rows


def _broken(pieces: list[Piece], slots: int, size: Callable[[Piece], int]) -> list[list[Piece]]:
    rows: list[list[Piece]] = [[]]
    used = 0
    for piece in pieces:
        if used and used + size(piece) > slots:
            rows.append([])
            used = 0
        rows[-1].append(piece)
        used += size(piece)
    return rows
