"""What a rule is, and the rules that any game may use: a roll-off, and the end."""

import inspect
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from holotable_core.engine.events import AnyThrow, Ended, Throw
from holotable_core.engine.messages import Message
from holotable_core.engine.steps import Chance, Choice, Consequence, Over, Step


class Rule:
    """One rule of a game, in force for one seat.

    Everyone may see a rule, so it holds no secret. Its docstring is the rule in a sentence, which an audit
    quotes, and `topic` is the id of its section on the rule page.
    """

    __slots__ = ()

    topic: ClassVar[str] = ""
    is_chosen_throw: ClassVar[bool] = False  # Its seat has just said that it will throw.

    @property
    def seat(self) -> int:
        raise NotImplementedError

    def step(self, state: Any) -> Step:
        """What comes next."""
        raise NotImplementedError

    def apply(self, state: Any, event: Any) -> "Rule":
        """Change the state by an event that `step` allowed, and return the rule that follows."""
        raise NotImplementedError

    def for_seat(self, seat: int) -> Self:
        raise NotImplementedError

    def draws_ahead(self, state: Any) -> int:
        """How many draws are sure to come before the next choice, whatever they give. It may say fewer."""
        return int(isinstance(self.step(state), Chance))

    def choices_in_run(self, state: Any) -> int:
        """How many like choices, from this one on, a person makes as one: an army, or a handful of tiles."""
        return 1

    def is_forced(self, state: Any, *, in_public: bool) -> bool:
        """Whether this is a choice with one answer. `in_public`, that must be plain without any secret."""
        step = self.step(state)
        return isinstance(step, Choice) and len(step.options) == 1

    def why_forced(self, state: Any) -> Message:
        return Message("There was no other choice.")

    @property
    def section(self) -> str:
        """Where the rule page explains what is going on."""
        return self.topic

    @property
    def sentence(self) -> Message:
        return Message(" ".join((inspect.getdoc(self) or type(self).__name__).split("\n\n")[0].split()))


class BaseRule(Struct, Rule, frozen=True, gc=False, tag=True):
    """Every rule's base class. Fields name `Rule` instead, so that a decoder looks at the rule's tag."""

    seat: int

    def for_seat(self, seat: int) -> Self:
        return replace(self, seat=seat)


class RollOff(BaseRule, frozen=True):
    """Each throws in turn and the highest wins; those tied for the highest throw again.

    `then` comes into force for the winner. `bonus` is what each seat adds, if anything.
    """

    seats: tuple[int, ...]
    throw: type[Throw]
    then: Rule
    bonus: tuple[int, ...] = ()

    @property
    def section(self) -> str:
        return self.then.section

    def total(self, throw: Throw) -> int:
        return throw.value + self.bonus[throw.seat] if self.bonus else throw.value

    def step(self, state: Any) -> Step:
        return Chance(self.throw, self.seat, self.throw.faces)

    def draws_ahead(self, state: Any) -> int:
        return len(self.seats) - self.seats.index(self.seat)

    def apply(self, state: Any, event: AnyThrow) -> Rule:
        state.throws = (event,) if self.seat == self.seats[0] else (*state.throws, event)
        if len(state.throws) < len(self.seats):
            return RollOff(self.seats[len(state.throws)], self.seats, self.throw, self.then, self.bonus)
        tied = highest({throw.seat: self.total(throw) for throw in state.throws})
        return roll_off(tied, self.throw, self.then, self.bonus)


def roll_off(seats: tuple[int, ...], throw: type[Throw], then: Rule, bonus: tuple[int, ...] = ()) -> Rule:
    """`then`, for the winner among the seats. One seat alone wins without a throw."""
    if len(seats) == 1:
        return then.for_seat(seats[0])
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


class Win(BaseRule, frozen=True):
    """The game ends, and its winner is named."""

    topic = "the_end"

    def step(self, state: Any) -> Step:
        return Consequence(Ended(self.seat))

    def apply(self, state: Any, event: Ended) -> Rule:
        return Finished(self.seat)


class Finished(BaseRule, frozen=True):
    """Nothing follows the end of a game."""

    topic = "the_end"

    def step(self, state: Any) -> Step:
        return Over(self.seat)
