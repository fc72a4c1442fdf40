"""A game played on in the mind: padawans in every seat, and made-up dice."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random as Generator

from holotable_core.engine.chance import Random
from holotable_core.engine.game import Game
from holotable_core.engine.rules import State
from holotable_core.engine.steps import Chance, Choice, Consequence

Dice = defaultdict[tuple[int, type, int], float]
"""One possible future: a number for each seat's first, second, third… draw under each rule.

Two playouts on the same dice give a player the same spins and cards, even when one has a draw more
somewhere else. What is left of the difference between them is mostly the move that they began with.
"""

_WIDTH = 4  # Looking through this many options takes about as long as a step.
_JUDGING = 10  # Steps that a game's judge is reckoned to take.


class Playouts:
    """Plays games on, and counts the steps taken: thinking is limited by that count, never by a clock."""

    def __init__(self, game: Game, seed: float) -> None:
        self.game = game
        self.random: Random = Generator(seed).random
        self.steps = 0

    def dice(self) -> Dice:
        return defaultdict(self.random)

    def play(self, state: State, dice: Dice) -> Sequence[float]:
        """Each seat's chance of winning, at the end or as soon as the game can judge. Uses up the state."""
        judge, padawan = self.game.judge, self.game.padawan
        draws: dict[tuple[int, type], int] = {}
        steps = width = 0
        while (chances := judge(state)) is None:
            rule = state.rule
            step = rule.step(state)
            if type(step) is Choice:
                event = padawan(state, step)
                width += len(step.options)
            elif type(step) is Consequence:
                event = step.event
            elif type(step) is Chance:
                source = step.seat, type(rule)
                draws[source] = nth = draws.get(source, 0) + 1
                # Sorted, so that the same cards in another order give the same draw.
                among = sorted(step.among)
                event = step.kind(step.seat, among[int(dice[(*source, nth)] * len(among))])
                width += len(among) // _WIDTH
            else:
                chances = [float(seat == rule.seat) for seat in range(len(state.names))]
                break
            state.rule = rule.apply(state, event)
            steps += 1
        self.steps += steps + width // _WIDTH + _JUDGING
        return chances
