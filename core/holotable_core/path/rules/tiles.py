"""Gaining and losing tiles, which many rules call for."""

from holotable_core.engine.rules import Rule
from holotable_core.engine.steps import Choice, Step
from holotable_core.path.events import SKILLS, DarkTileTaken, TileLost, TileTaken
from holotable_core.path.state import PathState


def take_tiles(seat: int, count: int, then: Rule) -> Rule:
    return TakeTile(seat, count, then) if count else then


class TakeTile(Rule, frozen=True):
    """A tile gained is of the player's choice."""

    topic = "Pieces"
    count: int
    then: Rule

    def step(self, state: PathState) -> Step:
        return Choice(self.seat, [TileTaken(self.seat, skill) for skill in SKILLS])

    def apply(self, state: PathState, event: TileTaken) -> Rule:
        state.pawns[self.seat].tiles[event.skill] += 1
        return take_tiles(self.seat, self.count - 1, self.then)


def lose_tiles(state: PathState, seat: int, count: int, then: Rule) -> Rule:
    return LoseTile(seat, count, then) if count and any(state.pawns[seat].tiles.values()) else then


class LoseTile(Rule, frozen=True):
    """A tile lost is a skill tile of the player's choice, and nobody goes below none."""

    topic = "Pieces"
    count: int
    then: Rule

    def step(self, state: PathState) -> Step:
        tiles = state.pawns[self.seat].tiles
        return Choice(self.seat, [TileLost(self.seat, skill) for skill in SKILLS if tiles[skill]])

    def apply(self, state: PathState, event: TileLost) -> Rule:
        state.pawns[self.seat].tiles[event.skill] -= 1
        return lose_tiles(state, self.seat, self.count - 1, self.then)


def take_dark_tiles(seat: int, count: int, then: Rule) -> Rule:
    return TakeDarkTile(seat, count, then) if count else then


class TakeDarkTile(Rule, frozen=True):
    """A Dark Path's entrance, or a dark space, gives a dark tile in a skill of the player's choice."""

    topic = "Dark Paths"
    count: int
    then: Rule

    def step(self, state: PathState) -> Step:
        return Choice(self.seat, [DarkTileTaken(self.seat, skill) for skill in SKILLS])

    def apply(self, state: PathState, event: DarkTileTaken) -> Rule:
        state.pawns[self.seat].dark[event.skill] += 1
        return take_dark_tiles(self.seat, self.count - 1, self.then)
