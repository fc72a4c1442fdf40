"""A move is what a person decides at once: one choice, or a run of like ones, such as an army."""

from collections import Counter
from collections.abc import Callable, Sequence

from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.state import State
from holotable_core.engine.steps import Choice

Move = tuple[Event, ...]


def choice_in(state: State) -> Choice:
    step = state.step()
    assert isinstance(step, Choice)
    return step


def completed(state: State, begun: Sequence[Event], choose: Callable[[State, Choice], Event]) -> Move:
    """The whole move that begins with these events."""
    length = state.rule.choices_in_run(state)
    if len(begun) >= length:
        return tuple(begun)
    move, state = list(begun), state.clone()
    for index in range(length):
        if index == len(move):
            move.append(choose(state, choice_in(state)))
        state.apply(move[index])
    return tuple(move)


def is_same(move: Move, other: Move) -> bool:
    """The order within a run makes no difference."""
    return Counter(move) == Counter(other)


def different_moves(game: Game, state: State, firsts: Sequence[Event]) -> dict[Move, list[Event]]:
    """The moves that these events begin, if the padawan finishes the run. Each lists those that begin it."""
    moves: dict[Move, list[Event]] = {}
    for first in firsts:
        move = completed(state, [first], game.padawan)
        moves.setdefault(next((each for each in moves if is_same(each, move)), move), []).append(first)
    return moves


def difference(move: Move, other: Move) -> list[Event]:
    """What only the first of two moves has."""
    return list((Counter(move) - Counter(other)).elements())
