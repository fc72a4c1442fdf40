"""A turn: spin, walk, and do what the space says."""

from holotable_core.engine.events import Spun
from holotable_core.engine.messages import Message
from holotable_core.engine.rules import BaseRule, Rule
from holotable_core.engine.steps import Chance, Choice, Consequence, Step
from holotable_core.path.board import Track
from holotable_core.path.events import SKILLS, Arrived, LaneChosen, Moved, SpinChosen, TileTaken, TurnBegan
from holotable_core.path.rules.encounters import jedi_trial
from holotable_core.path.rules.ending import end_the_race
from holotable_core.path.rules.spaces import land_on
from holotable_core.path.state import PathPosition


class BeginTurn(BaseRule, frozen=True):
    """Turns go clockwise, among those who haven't finished."""

    topic = "a_turn"

    def step(self, state: PathPosition) -> Step:
        seats = len(state.pawns)
        last = state.mover
        new_round = last is None or (self.seat - state.first) % seats <= (last - state.first) % seats
        return Consequence(TurnBegan(self.seat, state.turn + new_round))

    def apply(self, state: PathPosition, event: TurnBegan) -> Rule:
        state.turn, state.mover = event.turn, self.seat
        state.encounter, state.attempt, state.throws = None, None, ()
        if state.pawns[self.seat].failures:
            return jedi_trial(state, self.seat, next_turn(state, self.seat))
        return Spin(self.seat)


def next_turn(state: PathPosition, seat: int) -> Rule:
    """The turn after this seat's, or the end once all have finished."""
    for following in state.order((seat + 1) % len(state.pawns)):
        if state.pawns[following].place is None:
            return BeginTurn(following)
    return end_the_race(state)


class Spin(BaseRule, frozen=True):
    """A turn opens with a spin, which is the number of spaces to move."""

    topic = "a_turn"

    def step(self, state: PathPosition) -> Step:
        return Chance(Spun, self.seat, Spun.faces)

    def draws_ahead(self, state: PathPosition) -> int:
        return 1 + state.spins_twice

    def apply(self, state: PathPosition, event: Spun) -> Rule:
        return (
            SpinAgain(self.seat, event.value) if state.spins_twice else set_off(state, self.seat, event.value)
        )


class SpinAgain(BaseRule, frozen=True):
    """With the option move=choose, a player spins twice to move."""

    topic = "a_turn"
    is_chosen_throw = True
    first: int

    def step(self, state: PathPosition) -> Step:
        return Chance(Spun, self.seat, Spun.faces)

    def apply(self, state: PathPosition, event: Spun) -> Rule:
        return ChooseSpin(self.seat, tuple(sorted({self.first, event.value})))


class ChooseSpin(BaseRule, frozen=True):
    """Having spun twice, the player picks one of the two numbers, and moves that many spaces."""

    topic = "a_turn"
    spins: tuple[int, ...]

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [SpinChosen(self.seat, spin) for spin in self.spins])

    def is_forced(self, state: PathPosition, *, in_public: bool) -> bool:
        return state.ends(self.seat, self.spins[0]) == state.ends(self.seat, self.spins[-1])

    def why_forced(self, state: PathPosition) -> Message:
        return Message("Both spins lead to the same space.")

    def apply(self, state: PathPosition, event: SpinChosen) -> Rule:
        return set_off(state, self.seat, event.value)


def set_off(state: PathPosition, seat: int, steps: int) -> Rule:
    lanes = state.lanes_ahead(seat)
    return ChooseLane(seat, steps) if len(lanes) > 1 else Walk(seat, steps, lanes[0] if lanes else None)


class ChooseLane(BaseRule, frozen=True):
    """At a fork the player chooses a lane, and goes on with the spaces that are left."""

    topic = "a_turn"
    steps: int

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [LaneChosen(self.seat, lane.name) for lane in state.lanes_ahead(self.seat)])

    def lane(self, state: PathPosition, event: LaneChosen) -> Track:
        return state.lane_named(event.lane)

    def apply(self, state: PathPosition, event: LaneChosen) -> Rule:
        return Walk(self.seat, self.steps, self.lane(state, event))


class Walk(BaseRule, frozen=True):
    """The pawn moves as many spaces as were spun, but a red space stops it at once."""

    topic = "a_turn"
    steps: int
    lane: Track | None

    def route(self, state: PathPosition) -> list[int]:
        return state.pack.board.walk(state.pawns[self.seat].space, self.steps, self.lane)

    def step(self, state: PathPosition) -> Step:
        route = self.route(state)
        return Consequence(Moved(self.seat, len(route), route[-1]))

    def apply(self, state: PathPosition, event: Moved) -> Rule:
        board = state.pack.board
        state.pawns[self.seat].space = event.to
        if event.spaces < self.steps and not board.is_red(event.to):
            return set_off(state, self.seat, self.steps - event.spaces)
        if board.spaces[event.to].kind == "final_trial":
            return Arrive(self.seat)
        return land_on(state, self.seat, board.spaces[event.to], next_turn(state, self.seat))


def arrival_reward(state: PathPosition, seat: int, place: int) -> int:
    rewards = state.pack.numbers.arrival(state.pawns[seat].side)
    return rewards[place - 1] if place <= len(rewards) else 0


class Arrive(BaseRule, frozen=True):
    """At the Final Trial, each side has its own order of arrival, and the early take tiles."""

    topic = "final_trial"

    def step(self, state: PathPosition) -> Step:
        side = state.pawns[self.seat].side
        before = sum([pawn.side == side and pawn.place is not None for pawn in state.pawns])
        return Consequence(Arrived(self.seat, before + 1))

    def apply(self, state: PathPosition, event: Arrived) -> Rule:
        state.pawns[self.seat].place = event.place
        return collect(state, self.seat, arrival_reward(state, self.seat, event.place))


def collect(state: PathPosition, seat: int, count: int) -> Rule:
    return Collect(seat, count) if count else next_turn(state, seat)


class Collect(BaseRule, frozen=True):
    """The tiles for arriving are of the player's choice, and count towards the end."""

    topic = "final_trial"
    count: int

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [TileTaken(self.seat, skill) for skill in SKILLS])

    def choices_in_run(self, state: PathPosition) -> int:
        return self.count

    def apply(self, state: PathPosition, event: TileTaken) -> Rule:
        state.pawns[self.seat].tiles[event.skill] += 1
        return collect(state, self.seat, self.count - 1)
