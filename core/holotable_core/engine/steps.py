"""The four answers to "what comes next?"."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from holotable_core.engine.events import Event


class Choice(Struct, frozen=True, gc=False):
    """A seat picks one of the options."""

    seat: int
    options: Sequence[Event]


class Chance(Struct, frozen=True, gc=False):
    """One draw picks a value `among` equally likely ones, and `kind(seat, value)` happens."""

    kind: Callable[[int, Any], Event]
    seat: int
    among: Sequence[Any]

    def can_give(self, event: Event) -> bool:
        return any(event == self.kind(self.seat, value) for value in self.among)


class Consequence(Struct, frozen=True, gc=False):
    """The rules leave only one thing that can happen."""

    event: Event


class Over(Struct, frozen=True, gc=False):
    winner: int


Step = Choice | Chance | Consequence | Over
