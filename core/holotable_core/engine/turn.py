"""What a bot is given, and what a bot is."""

from collections.abc import Callable
from typing import Any

from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.state import View, Viewers, unshared
from holotable_core.engine.steps import Choice


class Turn:
    """One seat's choice: its options, its view, and a random stream that is not the dice.

    All that it hands out is the bot's own copy, so nothing that a bot does to it changes a game.
    """

    __slots__ = ("_count", "_events", "_game", "_number", "_seat", "_view_of", "options")

    def __init__(
        self,
        game: Game,
        view_of: Callable[[Viewers], View],
        choice: Choice,
        number: Callable[[int, int, int], float],
        events: int,
    ) -> None:
        self._seat = choice.seat
        self.options = [*choice.options]
        self._game = game
        self._view_of = view_of
        self._number = number
        self._events = events
        self._count = 0

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def choice(self) -> Choice:
        return Choice(self._seat, self.options)

    @property
    def view(self) -> Any:
        """What the seat may know, as the game's own kind of view. Each call builds a fresh copy."""
        return unshared(self._view_of((self._seat,)))

    def random(self) -> float:
        """The next number from 0 up to 1. The same position always gives the same stream."""
        self._count += 1
        return self._number(self._count, self._seat, self._events)


def borrow(turn: Turn) -> tuple[Game, View, Choice]:
    """A turn's parts with no copy of the pack, for our own bots, which change nothing."""
    return turn._game, turn._view_of((turn._seat,)), Choice(turn._seat, turn.options)


Bot = Callable[[Turn], Event]
"""A function that returns one of a turn's options."""
