"""One search for every game: try each option in the same imagined worlds, and keep the best.

A world is a guess at all that the seat can't see, with the dice to come. Options that fall clearly behind
are dropped as the worlds add up, so a plain choice takes few steps and a close one gets them all.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from math import sqrt
from operator import or_
from typing import NamedTuple

from holotable_core.bots.moves import Move
from holotable_core.bots.playout import FUTURES, Playouts, Prospect, never
from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.state import State, View
from holotable_core.engine.steps import Choice
from holotable_core.engine.turn import Turn, borrow

STEPS = 400_000
"""The usual budget for one move."""

SHORTLIST = 12  # A large collection offers more options than are worth trying.
_FEWEST_WORLDS, _MOST_WORLDS = 4, 100 * FUTURES
_ENOUGH_WORLDS = 20 * FUTURES  # Even where the choice is plain, a hint needs its chance to a point or two.
_CLEARLY = 2.5  # In standard errors.
_TRIFLE = 0.01  # A gain too small to look for, as a share of the spread of the results.


class Budget(NamedTuple):
    """The most steps that a search may take, and a way to ask whether it is still wanted."""

    steps: int
    cancelled: Callable[[], bool] = never


class Rating(NamedTuple):
    """An option's chance of winning. `noise` is the standard error of its lead over the obvious option."""

    event: Event
    chance: float
    noise: float


def usual_budget(cancelled: Callable[[], bool] = never) -> Budget:
    return Budget(STEPS, cancelled)


def hint(turn: Turn, budget: Budget | None = None) -> list[Rating]:
    """A search for a bot's turn. The first option is the master's move."""
    game, view, choice = borrow(turn)
    return search(game, view, choice, turn.random(), budget or usual_budget())


def search(game: Game, view: View, choice: Choice, seed: float, budget: Budget) -> list[Rating]:
    """The options worth a thought, best first. Raises `SearchCancelledError` once it is cancelled."""
    playouts = Playouts(game, seed, farsighted=True, cancelled=budget.cancelled)
    playouts.foresight = playouts.foresight.scaled(view.search_share())
    steps = int(budget.steps * playouts.foresight.share)
    moves = [(option,) for option in shortlist(playouts, view, choice)]
    obvious, *others = compare(playouts, view, moves, steps)
    # The best of many noisy figures flatters itself, so a lead counts only beyond its noise.
    ratings = [obvious, *(_tempered(rating, obvious.chance) for rating in others)]
    return sorted(ratings, key=lambda rating: -rating.chance)


def shortlist(playouts: Playouts, view: View, choice: Choice) -> list[Event]:
    """The options to try, with the padawan's first. Of very many, those that it likes most."""
    left = list(choice.options)
    liked: list[Event] = []
    for _ in range(SHORTLIST if len(left) > SHORTLIST else 1):
        liked.append(playouts.game.padawan(view, Choice(choice.seat, left)))
        left.remove(liked[-1])
    return (liked + left)[:SHORTLIST]


def compare(
    playouts: Playouts,
    view: View,
    moves: Sequence[Move],
    steps: int,
    is_settled: Callable[[float, float], bool] | None = None,
) -> list[Rating]:
    """The moves' ratings, in their order. Each is measured against the first, in the worlds they share.

    It stops early once `is_settled(lead, noise)` holds for all the others.
    """
    offered = reduce(or_, map(Counter, moves))
    seat, view = view.rule.seat, view.narrowed(list(offered.elements()), playouts.random)
    results: list[list[float]] = [[] for _ in moves]
    running = list(range(len(moves)))
    limit = playouts.steps + steps
    dice, worlds = playouts.dice(), 0
    world: State | None = None
    while worlds < _FEWEST_WORLDS or (playouts.steps < limit and worlds < _MOST_WORLDS):
        if (guess := view.sample(playouts.random)) != world:  # With nothing hidden, it never changes.
            world, prospects = guess, {index: Prospect(playouts, guess, *moves[index]) for index in running}
        for index in running:
            results[index].append(prospects[index].chances(dice, worlds % FUTURES)[seat])
        worlds += 1
        if worlds % FUTURES == 0:
            contenders = _contenders(running, results)
            if len(contenders) == 1 and worlds >= _ENOUGH_WORLDS:
                break
            if is_settled and all(is_settled(*_lead(results[index], results[0])) for index in running[1:]):
                break
            running, dice = sorted({0, *contenders}), playouts.dice()
    base = sum(results[0]) / worlds
    leads = [_lead(each, results[0]) for each in results]
    return [
        Rating(move[0], min(1.0, max(0.0, base + lead)), noise)
        for move, (lead, noise) in zip(moves, leads, strict=True)
    ]


def _contenders(running: list[int], results: list[list[float]]) -> list[int]:
    """The leader, and those that might yet beat it by more than a trifle."""
    leader = max(running, key=lambda index: sum(results[index]))
    trifle = _TRIFLE * sqrt(_variance(results[leader]))
    leads = {index: _lead(results[index], results[leader]) for index in running if index != leader}
    return [leader, *(index for index, (lead, noise) in leads.items() if lead + _CLEARLY * noise > trifle)]


def _lead(results: list[float], rival: list[float]) -> tuple[float, float]:
    """The mean difference in the worlds that both were tried in, and its standard error."""
    gaps = [mine - theirs for mine, theirs in zip(results, rival, strict=False)]
    # Two options that have agreed so far may yet differ: allow for one world in which they do.
    variance = _variance(gaps) + _variance(rival) / len(gaps)
    return sum(gaps) / len(gaps), sqrt(variance / len(gaps))


def _variance(values: list[float]) -> float:
    mean = sum(values) / len(values)
    return sum([(value - mean) ** 2 for value in values]) / (len(values) - 1)


def _tempered(rating: Rating, obvious: float) -> Rating:
    if rating.chance <= obvious:
        return rating
    return rating._replace(chance=max(obvious, rating.chance - rating.noise / 2))
