"""What a bot is given, and what a bot is."""

from collections.abc import Callable, Sequence
from typing import Any

from holotable_core.engine.chance import digest
from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.rules import State
from holotable_core.engine.steps import Choice


class Turn:
    """One seat's choice: its options, its view, and a random stream that is not the dice."""

    __slots__ = ("_count", "_events", "_seed", "_state", "choice", "game")

    def __init__(self, game: Game, state: State, choice: Choice, seed: str, events: int) -> None:
        self.game = game
        self.choice = choice
        self._state = state
        self._seed = seed
        self._events = events
        self._count = 0

    @property
    def seat(self) -> int:
        return self.choice.seat

    @property
    def options(self) -> Sequence[Event]:
        return self.choice.options

    @property
    def view(self) -> Any:
        """What the seat may know, as the game's own kind of view. Each call builds a fresh copy."""
        return self._state.view((self.choice.seat,))

    def random(self) -> float:
        """The next number from 0 up to 1. The same position always gives the same stream."""
        self._count += 1
        return (digest(f"bot:{self._count}:{self.choice.seat}:{self._events}:{self._seed}") >> 11) * 2**-53


Bot = Callable[[Turn], Event]
"""A function that returns one of a turn's options."""
