"""A game looked back on: how the chances stood after each event."""

from collections import Counter
from collections.abc import Callable, Iterator

from holotable_core.bots.playout import FUTURES, Chances, Playouts, Prospect, Source
from holotable_core.engine.events import Event
from holotable_core.engine.state import State
from holotable_core.engine.steps import Chance, Choice
from holotable_core.engine.table import Table

Progress = Callable[[float], object]
"""Told what share of a job is done."""

Curve = list[tuple[float, ...]]
"""Each seat's chance of winning at every position, with all cards face up."""


_SKETCHED_FUTURES = 3


def sketch(table: Table) -> Curve:
    """A rough curve, in a moment."""
    playouts = Playouts(table.game, seed=0)
    dice, futures = playouts.dice(), range(_SKETCHED_FUTURES)
    prospects = _prospects(playouts, table).items()
    return _curve(table, {at: [each.chances(dice, future) for future in futures] for at, each in prospects})


def chances(table: Table, steps: int, progress: Progress) -> Iterator[Curve]:
    """Curves that are ever sharper.

    All positions are played on in the same futures, so that a change from one to the next is the event's
    doing and not the sample's.
    """
    playouts = Playouts(table.game, seed=0)
    prospects = _prospects(playouts, table)
    results: dict[int, list[Chances]] = {position: [] for position in prospects}
    while playouts.steps < steps:
        dice, is_first = playouts.dice(), not results[0]
        for index, (position, prospect) in enumerate(prospects.items()):
            results[position] += [prospect.chances(dice, future) for future in range(FUTURES)]
            progress(min(playouts.steps / steps, index / len(prospects) if is_first else 1))
        yield _curve(table, results)


def _curve(table: Table, results: dict[int, list[Chances]]) -> Curve:
    curve: Curve = []
    for position in range(len(table.in_effect)):
        rated = results.get(position, [])
        means = tuple([sum(seat) / len(rated) for seat in zip(*rated, strict=True)])
        curve.append(means or curve[-1])
    return curve


def _prospects(playouts: Playouts, table: Table) -> dict[int, Prospect]:
    """The positions to rate. After an event that a playout would have made too, nothing has changed."""
    game = table.game
    drawn: Counter[Source] = Counter()
    prospects = {0: Prospect(playouts, table.state_at(0).narrowed([], playouts.random))}
    for position, before, event in events_of(table):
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
            prospects[position] = Prospect(playouts, state, event, drawn=dict(drawn))
    return prospects


def events_of(table: Table) -> Iterator[tuple[int, State, Event]]:
    """Each event that is in effect, with its position and the state before it, which is only lent."""
    state = table.state_at(0)
    for position, n in enumerate(table.in_effect):
        by, event = table.history[n]
        if by != "table":
            yield position, state, event
            state.apply(event)
