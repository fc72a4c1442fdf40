"""Where each space of a board lies on the page: along one winding road, whose forks run side by side."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, product
from math import atan2, cos, degrees, dist, pi, sin, sqrt
from typing import NamedTuple

from holotable_core.path.board import Board, Track
from holotable_play.art.board import LANDMARK_NAMES, Region, regions
from holotable_play.art.grids import noise

_STEP = 50  # From one space to the next. The other lengths are in the same unit.
_LANE = 62  # From one lane to the next.
_VERGE = 96  # Between two runs of the road, for landmarks and names.
_FINE = 12  # Between the points of a line.


class Point(NamedTuple):
    x: int
    y: int


class Lane(NamedTuple):
    track: Track
    line: list[Point]
    label: Point  # Where its name goes.


class Land(NamedTuple):
    region: Region
    line: list[Point]
    label: Point


class Road:
    """It runs to and fro down a sheet that is about square, so that any screen can show it whole."""

    def __init__(self, board: Board) -> None:
        self.band = _LANE * max(1, max(map(len, board.stages)) - 1)  # Between the outer lanes of a fork.
        self._radius = (self.band + _VERGE) / 2
        length = _STEP * sum(max(len(track.spaces) for track in stage) + 3 for stage in board.stages)
        self._straight = max(6 * _STEP, sqrt(1.8 * self._radius * length) - pi * self._radius)
        self.spaces, self.landmarks = {0: self._at(0)}, {0: self._verge(0)}
        self.lanes: list[Lane] = []
        self._reached = {0: 0.0}  # How far along the road each space is.
        end = _STEP / 2
        for stage in board.stages:
            end = self._lay(board, stage, end)
        self.landmarks[len(board.spaces) - 1] = self.spaces[len(board.spaces) - 1]  # No road goes on from it.
        self.lands = [self._land(region) for region in regions(board)]
        points = [point for lane in self.lanes for point in lane.line]
        self.width = max(point.x for point in points) + _VERGE
        self.height = max(point.y for point in points) + _VERGE
        self._taken = self._taken_cells(board)

    def heading(self, space: int) -> int:
        """Which way the road goes there, in degrees from the right."""
        (x, y), (next_x, next_y) = (
            self._at(self._reached[space] - _FINE),
            self._at(self._reached[space] + _FINE),
        )
        return round(degrees(atan2(next_y - y, next_x - x)))

    def clearings(self, land: Land) -> list[Point]:
        """Some places beside its road where nothing else is."""
        first, last = self._reached[land.region.spaces[0]], self._reached[land.region.spaces[-1]]
        sides = (-self._radius, -self.band / 2, 0, self.band / 2, self._radius)
        places = [
            self._at(reached, sides[noise(reached) % len(sides)] * 0.85)
            for reached in range(round(first), round(last), _STEP)
        ]
        return [place for place in places if _cell(place) not in self._taken]

    def _taken_cells(self, board: Board) -> set[Point]:
        points = [point for lane in self.lanes for point in lane.line]
        for x, y in [*[land.label for land in self.lands], *[(x, y + 30) for *_, (x, y) in self.lanes]]:
            points += [Point(x + across, y) for across in range(-70, 71, _FINE)]
        for space, (x, y) in self.landmarks.items():
            if board.spaces[space].kind in LANDMARK_NAMES:
                points += [Point(x + across, y - up) for across in (-30, 0, 30) for up in (30, 60, 90)]
        around = [*product(range(-3, 4), repeat=2)]
        return {Point(x + across, y + down) for x, y in map(_cell, points) for across, down in around}

    def _lay(self, board: Board, stage: Sequence[Track], start: float) -> float:
        """Returns where the stage ends: as soon as each lane has room, even on the inside of a bend."""
        is_a_fork = len(stage) > 1
        sides = [
            self.band * (index / (len(stage) - 1) - 0.5) if is_a_fork else 0 for index in range(len(stage))
        ]
        rooms = [[1.4 if board.is_red(space) else 1 for space in track.spaces] for track in stage]
        end = start + _STEP * max(map(sum, rooms))
        while True:
            lines = [[*self._line(start, end, side)] for side in sides]
            marks = [[0, *accumulate(dist(*pair) for pair in pairwise(line))] for line in lines]
            if all(
                each[-1] >= _STEP * (sum(room) + 2 * is_a_fork)
                for each, room in zip(marks, rooms, strict=True)
            ):
                break
            end += _FINE
        for track, line, along, room, side in zip(stage, lines, marks, rooms, sides, strict=True):
            margin = _STEP * is_a_fork
            for space, passed, own in zip(track.spaces, accumulate(room), room, strict=True):
                wanted = margin + (along[-1] - 2 * margin) * (passed - own / 2) / sum(room)
                index = bisect_left(along, wanted)
                back = (along[index] - wanted) / (along[index] - along[index - 1])
                self._reached[space] = reached = start + (end - start) * (index - back) / (len(line) - 1)
                self.spaces[space] = self._at(reached, side * _ramp(min(reached - start, end - reached)))
                self.landmarks[space] = self.spaces[space] if is_a_fork else self._verge(reached)
            self.lanes.append(Lane(track, line, self._at(self._straightest(start, end), side)))
        return end

    def _land(self, region: Region) -> Land:
        start, end = self._reached[region.spaces[0]], self._reached[region.spaces[-1]]
        x, y = self._at(self._straightest(start, end))
        return Land(region, [*self._line(start, end, 0)][::3], Point(x, y - round(self._radius)))

    def _line(self, start: float, end: float, side: float) -> Iterator[Point]:
        count = max(1, round((end - start) / _FINE))
        for step in range(count + 1):
            reached = start + (end - start) * step / count
            yield self._at(reached, side * _ramp(min(reached - start, end - reached)))

    def _straightest(self, start: float, end: float) -> float:
        """The middle of the longest part of a stretch that is not on a bend."""
        run = self._straight + pi * self._radius
        parts = [
            (max(start, row * run), min(end, row * run + self._straight))
            for row in range(int(start // run), int(end // run) + 1)
        ]
        first, last = max(parts, key=lambda part: part[1] - part[0])
        return (first + last) / 2 if first < last else (start + end) / 2

    def _verge(self, reached: float) -> Point:
        """Where a landmark stands: above the road or, at a bend, inside it."""
        row, along = divmod(reached, self._straight + pi * self._radius)
        if along <= self._straight:
            return self._at(reached)
        x, y = self._at(reached, (-1) ** int(row) * _LANE * 1.2)
        return Point(x, y + _LANE)

    def _at(self, reached: float, side: float = 0) -> Point:
        """So far along the road, and so far to the right of its middle."""
        radius, straight = self._radius, self._straight
        row, along = divmod(reached, straight + pi * radius)
        way, angle = (-1) ** int(row), max(0, along - straight) / radius
        x = min(along, straight) - straight / 2 + (radius - way * side) * sin(angle)
        y = (2 * row + 1) * radius - (radius - way * side) * cos(angle)
        left, top = straight / 2 + radius + self.band / 2 + _LANE, self.band / 2 + _VERGE
        return Point(round(left + way * x), round(top + y + 7 * sin(way * x / 70)))


def _cell(point: Point) -> Point:
    return Point(point.x // _FINE, point.y // _FINE)


def _ramp(inside: float) -> float:
    """How far the lanes have parted, so far from the nearer end of their fork."""
    return (1 - cos(pi * min(1, inside / _STEP))) / 2


road_of = lru_cache(maxsize=8)(Road)
