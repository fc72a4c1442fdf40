"""A game looked back on: how the chances stood after each event, and which choices gave some away."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from holotable_core.bots.playout import FUTURES, Playouts, Prospect, Source
from holotable_core.bots.search import compare, shortlist
from holotable_core.engine.events import Event
from holotable_core.engine.state import State, View
from holotable_core.engine.steps import Chance, Choice
from holotable_core.engine.table import Table

Progress = Callable[[float], object]
"""Told what share of a job is done."""

_LONGEST_RUN = 10
_SUSPECT = 0.5  # In standard errors: a lead worth a second look.
_CLEARLY = 2.0  # And one that is beyond the noise.
_TRIFLE = 0.02  # A smaller loss is no mistake, however sure: padawans and judges are not that exact.


class Slip(NamedTuple):
    """The choice at a position, what its seat knew, and an option that seems better by `loss`."""

    position: int
    view: View
    seat: int
    played: Event
    better: Event
    loss: float


def chances(table: Table, steps: int, progress: Progress) -> list[tuple[float, ...]]:
    """Each seat's chance of winning at every position, with all cards face up.

    All positions are played on in the same futures, so that a change from one to the next is the event's
    doing and not the sample's.
    """
    playouts = Playouts(table.game, seed=0)
    prospects = _prospects(playouts, table)
    totals = {position: [0.0] * len(table.bots) for position in prospects}
    rounds = 0
    while playouts.steps < steps:
        dice = playouts.dice()
        for index, (position, prospect) in enumerate(prospects.items()):
            results = [prospect.chances(dice, future) for future in range(FUTURES)]
            totals[position] = [sum(column) for column in zip(totals[position], *results, strict=True)]
            done = playouts.steps / steps
            progress(min(done, 1.0) if rounds else min(done, index / len(prospects)))
        rounds += 1
    curve: list[tuple[float, ...]] = []
    for position in range(len(table.in_effect)):
        rated = totals.get(position)
        curve.append(tuple([total / (rounds * FUTURES) for total in rated]) if rated else curve[-1])
    return curve


def _prospects(playouts: Playouts, table: Table) -> dict[int, Prospect]:
    """The positions to rate. After an event that a playout would have made too, nothing has changed."""
    game = table.game
    drawn: Counter[Source] = Counter()
    prospects = {0: Prospect(playouts, table.state_at(0).narrowed([], playouts.random), None)}
    for position, before, event in _moves(table):
        step = before.step()
        if isinstance(step, Chance):
            drawn[step.seat, type(before.rule)] += 1
            foreseen = False
        elif isinstance(step, Choice):
            foreseen = event == game.padawan(before, step)
        else:
            foreseen = not game.judge(before)  # A playout would have stopped at a verdict.
        if not foreseen:
            state = before.narrowed([event], playouts.random).clone()
            prospects[position] = Prospect(playouts, state, event, dict(drawn))
    return prospects


def slips(table: Table, steps: int, progress: Progress) -> list[Slip]:
    """The choices that were clearly not the best, judged on what their seat could know.

    The best of many noisy figures flatters itself. So a first look only names a rival, and a second, in
    fresh worlds and as far ahead as the master sees, measures it.
    """
    choices = [
        (position, before.view((step.seat,)), step, event)
        for position, before, event in _moves(table)
        if isinstance(step := before.step(), Choice) and len(step.options) > 1
    ]
    suspects, found = [], []
    for index, (position, view, choice, played) in enumerate(choices):
        playouts = Playouts(table.game, seed=position)
        options = list(dict.fromkeys([played, *shortlist(playouts, view, choice)]))
        own, *others = compare(playouts, view, choice.seat, options, steps // 2 // len(choices))
        # In a run of like choices, such as an army, the rival should be one that the seat didn't take next.
        later = _rest_of_run(table, position)
        best = max(others, key=lambda each: each.chance - (each.noise if each.event in later else 0))
        if (loss := best.chance - own.chance) > max(_TRIFLE, _SUSPECT * best.noise):
            suspects.append(Slip(position, view, choice.seat, played, best.event, loss))
        progress((index + 1) / len(choices) / 2)
    second_look = steps // 2 * (1 + table.game.foresight.turns // 2)  # Longer playouts need more steps.
    for index, slip in enumerate(suspects):
        playouts = Playouts(table.game, seed=len(table.in_effect) + slip.position, farsighted=True)
        rivals = [slip.played, slip.better]
        own, best = compare(playouts, slip.view, slip.seat, rivals, second_look // len(suspects))
        if (loss := best.chance - own.chance) > max(_TRIFLE, _CLEARLY * best.noise):
            found.append(slip._replace(loss=loss))
        progress((1 + (index + 1) / len(suspects)) / 2)
    return found


def _rest_of_run(table: Table, position: int) -> list[Event]:
    first, *rest = [table.history[n][1] for n in table.in_effect[position : position + _LONGEST_RUN]]
    return list(takewhile(first.is_like, rest))


def _moves(table: Table) -> Iterator[tuple[int, State, Event]]:
    """Each event that is in effect, with its position and the state before it, which is only lent."""
    state = table.state_at(0)
    for position, n in enumerate(table.in_effect):
        by, event = table.history[n]
        if by != "table":
            yield position, state, event
            state.apply(event)
