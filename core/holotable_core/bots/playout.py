"""A game played on in the mind: padawans in every seat, and made-up dice."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from random import Random as Generator

from holotable_core.engine.chance import Random
from holotable_core.engine.events import Event
from holotable_core.engine.game import NO_FORESIGHT, Game
from holotable_core.engine.state import State, View
from holotable_core.engine.steps import Chance, Choice, Consequence

FUTURES = 30
"""How many futures one set of dice holds. In them, each face of the die or spinner comes up equally often."""

Source = tuple[int, type]
"""Who draws, and under which rule."""

Dice = Mapping[tuple[Source, int], Sequence[float]]
"""For each source's first, second, third… draw, a number from 0 up to 1 in each future.

Two playouts in the same future give a player the same spins and cards, even when one has a draw more
somewhere else. What is left of the difference between them is mostly the move that they began with.
"""

Draw = tuple[Source, int, int]
"""A source, which of its draws this is, and how many outcomes it has."""

Chances = Sequence[float]
"""Each seat's chance of winning."""

_FEW_DRAWS = 3  # A longer run of draws hardly ever comes up again.
_RECALLING = 3  # Steps, to find a playout that has been played before.
_SHUFFLING = 16  # Sorting this many outcomes takes about as long as a step.
_SETTING_UP = 10  # Steps, to imagine a world and to note its result.


class SearchCancelledError(Exception):
    """Whoever asked for the search no longer wants its result."""


def never() -> bool:
    return False


def any_state(view: View) -> State:
    """One that fits the view, to try a seat's own choices on. They depend on nothing that it can't see."""
    return view.sample(Generator(0).random)


class Playouts:
    """Plays games on, and counts the steps taken: thinking is limited by that count, never by a clock."""

    def __init__(
        self, game: Game, seed: float, *, farsighted: bool = False, cancelled: Callable[[], bool] = never
    ) -> None:
        self._cancelled = cancelled
        self.game = game
        self.foresight = game.foresight if farsighted else NO_FORESIGHT
        self.random: Random = Generator(seed).random
        self.steps = 0.0

    def dice(self) -> Dice:
        return defaultdict(self._spread)

    def play(
        self, state: State, dice: Dice, future: int, drawn: Mapping[Source, int] | None = None
    ) -> tuple[Chances, list[Draw]]:
        """The chances at the end, or as soon as the game can judge, and the draws on the way there.

        Uses up the state. `drawn` counts the draws behind it, for comparing it with an earlier one.
        """
        if self._cancelled():
            raise SearchCancelledError
        judge, padawan = self.game.judge, self.game.padawan
        new_turn, turns, _ = self.foresight
        counts = dict(drawn) if drawn else {}
        draws: list[Draw] = []
        steps = options = outcomes = 0
        while True:
            rule = state.rule
            step = rule.step(state)
            if type(step) is Choice:
                event = padawan(state, step)
                options += len(step.options)
            elif type(step) is Consequence:
                if turns and type(rule) is new_turn:
                    turns -= 1
                elif chances := judge(state):
                    self.steps += self.game.verdict_steps
                    break
                event = step.event
            elif type(step) is Chance:
                source = step.seat, type(rule)
                counts[source] = nth = counts.get(source, 0) + 1
                # Sorted, so that the same cards in another order give the same draw.
                among = sorted(step.among)
                draws.append((source, nth, len(among)))
                event = step.kind(step.seat, among[int(dice[source, nth][future] * len(among))])
                outcomes += len(among)
            else:
                chances = [float(seat == rule.seat) for seat in range(len(state.names))]
                break
            state.rule = rule.apply(state, event)
            steps += 1
        self.steps += _SETTING_UP + steps + options * self.game.option_steps + outcomes / _SHUFFLING
        return chances, draws

    def _spread(self) -> list[float]:
        """Evenly spaced numbers in a random order: fair like true dice, but with less noise."""
        random = self.random
        shift = random()
        return sorted([(future + shift) / FUTURES for future in range(FUTURES)], key=lambda _: random())


class Prospect:
    """Events in a state, played on in many futures. One whose draws have come up before isn't replayed."""

    def __init__(
        self, playouts: Playouts, state: State, *events: Event, drawn: Mapping[Source, int] | None = None
    ) -> None:
        self._playouts = playouts
        self._state = state
        self._events = events
        self._drawn = drawn
        # Both go by the outcomes so far.
        self._next_draws: dict[tuple[int, ...], Draw] = {}
        self._ends: dict[tuple[int, ...], Chances] = {}

    def chances(self, dice: Dice, future: int) -> Chances:
        outcomes: tuple[int, ...] = ()
        while draw := self._next_draws.get(outcomes):
            outcomes += (_outcome(draw, dice, future),)
        if chances := self._ends.get(outcomes):
            self._playouts.steps += _RECALLING
            return chances
        state = self._state.clone()
        for event in self._events:
            state.apply(event)
        chances, draws = self._playouts.play(state, dice, future, self._drawn)
        if len(draws) <= _FEW_DRAWS:
            for draw in draws[len(outcomes) :]:
                self._next_draws[outcomes] = draw
                outcomes += (_outcome(draw, dice, future),)
            self._ends[outcomes] = chances
        return chances


def _outcome(draw: Draw, dice: Dice, future: int) -> int:
    source, nth, count = draw
    return int(dice[source, nth][future] * count)
