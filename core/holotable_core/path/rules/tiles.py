"""Gaining and losing tiles, which many rules call for."""

from holotable_core.engine.rules import BaseRule, Rule
from holotable_core.engine.steps import Choice, Step
from holotable_core.path.events import SKILLS, DarkTileTaken, TileLost, TileTaken
from holotable_core.path.state import PathPosition


def take_tiles(seat: int, count: int, then: Rule) -> Rule:
    return TakeTile(seat, count, then) if count else then


class TakeTile(BaseRule, frozen=True):
    """A tile gained is of the player's choice."""

    topic = "pieces"
    count: int
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [TileTaken(self.seat, skill) for skill in SKILLS])

    def choices_in_run(self, state: PathPosition) -> int:
        return self.count

    def apply(self, state: PathPosition, event: TileTaken) -> Rule:
        state.pawns[self.seat].tiles[event.skill] += 1
        return take_tiles(self.seat, self.count - 1, self.then)


def lose_tiles(state: PathPosition, seat: int, count: int, then: Rule) -> Rule:
    return LoseTile(seat, count, then) if count and any(state.pawns[seat].tiles.values()) else then


class LoseTile(BaseRule, frozen=True):
    """A tile lost is a skill tile of the player's choice, and nobody goes below none."""

    topic = "pieces"
    count: int
    then: Rule

    def step(self, state: PathPosition) -> Step:
        tiles = state.pawns[self.seat].tiles
        return Choice(self.seat, [TileLost(self.seat, skill) for skill in SKILLS if tiles[skill]])

    def choices_in_run(self, state: PathPosition) -> int:
        return min(self.count, sum(state.pawns[self.seat].tiles.values()))

    def is_forced(self, state: PathPosition, *, in_public: bool) -> bool:
        held = state.pawns[self.seat].tiles.values()
        return sum(held) <= self.count or sum(held) == max(held)

    def apply(self, state: PathPosition, event: TileLost) -> Rule:
        state.pawns[self.seat].tiles[event.skill] -= 1
        return lose_tiles(state, self.seat, self.count - 1, self.then)


def take_dark_tiles(seat: int, count: int, then: Rule) -> Rule:
    return TakeDarkTile(seat, count, then) if count else then


class TakeDarkTile(BaseRule, frozen=True):
    """A Dark Path's entrance, or a dark space, gives a dark tile in a skill of the player's choice."""

    topic = "dark_paths"
    count: int
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [DarkTileTaken(self.seat, skill) for skill in SKILLS])

    def choices_in_run(self, state: PathPosition) -> int:
        return self.count

    def apply(self, state: PathPosition, event: DarkTileTaken) -> Rule:
        state.pawns[self.seat].dark[event.skill] += 1
        return take_dark_tiles(self.seat, self.count - 1, self.then)
