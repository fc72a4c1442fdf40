"""What a rule and a state are, and the rules that any game may use: a roll-off, and the end."""

import inspect
import pickle
from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from holotable_core.engine.chance import Random
from holotable_core.engine.events import Ended, Event, Throw
from holotable_core.engine.steps import Chance, Consequence, Over, Step

T = TypeVar("T")


def unshared(value: T) -> T:
    """A deep copy, for code that isn't ours. A view, for one, shares its pack with the game."""
    copy: T = pickle.loads(pickle.dumps(value))  # Several times as fast as deepcopy.
    return copy


class Rule(Struct, frozen=True, gc=False):
    """One rule of a game, in force for one seat.

    A rule is public, so it holds no secret. Its docstring is the rule in a sentence, which an audit
    quotes, and `topic` is its heading on the rule page.
    """

    topic: ClassVar[str] = ""
    seat: int

    def step(self, state: Any) -> Step:
        """What comes next."""
        raise NotImplementedError

    def apply(self, state: Any, event: Any) -> "Rule":
        """Change the state by an event that `step` allowed, and return the rule that follows."""
        raise NotImplementedError

    @property
    def heading(self) -> str:
        return self.topic

    def __str__(self) -> str:
        return " ".join((inspect.getdoc(self) or type(self).__name__).split("\n\n")[0].split())


class View(Struct, kw_only=True):
    """What some seats may know of a game. Screens, stories and bots get nothing else."""

    names: tuple[str, ...]
    rule: Rule
    throws: tuple[Throw, ...] = ()  # The latest round of a roll-off.

    def sample(self, random: Random) -> "State":
        """A whole state that this could be the view of."""
        raise NotImplementedError

    def search_share(self) -> float:
        """The share of its usual steps that a search gets, so that a large pack isn't far slower."""
        return 1

    def narrowed(self, options: Sequence[Event], random: Random) -> Self:
        """For search: without the bulk that can't bear on these options, if the game can have any."""
        return self


class State(View, kw_only=True):
    """All of a game at one moment. Only `apply` changes it."""

    def clone(self) -> Self:
        raise NotImplementedError

    def view(self, viewers: tuple[int, ...]) -> View:
        """What the seats in `viewers` may know between them. With none, what an onlooker may."""
        raise NotImplementedError

    def kept(self, seat: int) -> tuple[str, ...]:
        """The cards that a seat takes home, in a game that can be played for keeps."""
        return ()

    def step(self) -> Step:
        return self.rule.step(self)

    def apply(self, event: Event) -> None:
        """Trusts the event. `Table.play` is the way in for one that isn't known to be legal."""
        self.rule = self.rule.apply(self, event)


class RollOff(Rule, frozen=True):
    """Each throws in turn and the highest wins; those tied for the highest throw again.

    `then` comes into force for the winner. `bonus` is what each seat adds, if anything.
    """

    seats: tuple[int, ...]
    throw: type[Throw]
    then: Rule
    bonus: tuple[int, ...] = ()

    @property
    def heading(self) -> str:
        return self.then.heading

    def total(self, throw: Throw) -> int:
        return throw.value + self.bonus[throw.seat] if self.bonus else throw.value

    def step(self, state: View) -> Step:
        return Chance(self.throw, self.seat, self.throw.faces)

    def apply(self, state: View, event: Throw) -> Rule:
        state.throws = (event,) if self.seat == self.seats[0] else (*state.throws, event)
        if len(state.throws) < len(self.seats):
            return RollOff(self.seats[len(state.throws)], self.seats, self.throw, self.then, self.bonus)
        tied = highest({throw.seat: self.total(throw) for throw in state.throws})
        return roll_off(tied, self.throw, self.then, self.bonus)


def roll_off(seats: tuple[int, ...], throw: type[Throw], then: Rule, bonus: tuple[int, ...] = ()) -> Rule:
    """`then`, for the winner among the seats. One seat alone wins without a throw."""
    if len(seats) == 1:
        return replace(then, seat=seats[0])
    return RollOff(seats[0], seats, throw, then, bonus)


def highest(scores: dict[int, Any]) -> tuple[int, ...]:
    """The seats that share the highest score, in the order given."""
    seats: tuple[int, ...] = ()
    best = None
    for seat, score in scores.items():
        if best is None or score > best:
            seats, best = (seat,), score
        elif score == best:
            seats += (seat,)
    return seats


WINNER = -1
"""Stands for the seat of a rule that waits for the winner of a roll-off."""


class Win(Rule, frozen=True):
    """The game ends, and its winner is named."""

    topic = "The end"

    def step(self, state: View) -> Step:
        return Consequence(Ended(self.seat))

    def apply(self, state: View, event: Ended) -> Rule:
        return Finished(self.seat)


class Finished(Rule, frozen=True):
    """Nothing follows the end of a game."""

    topic = "The end"

    def step(self, state: View) -> Step:
        return Over(self.seat)
