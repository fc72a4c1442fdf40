"""Who will win a campaign, judged between two battles, so that search never plays more than one."""

from math import exp, log, sqrt

from holotable_core.defi.pack import FEWEST_FIGHTERS, LARGEST_ARMY
from holotable_core.defi.rules import BeginBattle
from holotable_core.defi.state import DefiState

WEIGHTS = (1.681, -0.142, 2.287, 1.363, -1.042, 1.275, -0.201)
"""One for each of the `features`. benchmarks/fit_defi.py fits them to campaigns between padawans."""


def judge(state: DefiState) -> list[float] | None:
    if type(state.rule) is not BeginBattle or not state.battle:
        return None
    scores = {
        seat: sum([weight * value for weight, value in zip(WEIGHTS, features(state, seat), strict=True)])
        for seat in state.seats
    }
    best = max(scores.values())
    odds = [exp(scores[seat] - best) if seat in scores else 0.0 for seat in range(len(state.names))]
    return [each / sum(odds) for each in odds]


def features(state: DefiState, seat: int) -> tuple[float, ...]:
    """A lead counts for more as the end comes near. Good cards, and many, need battles in which to tell."""
    nearness = 1 / sqrt(state.options.battles - state.battle)
    lead = state.gains[seat] / len(state.seats)
    share_of_points = state.totals[seat] / (sum(state.totals) or 1)
    spare = log(len(state.collections[seat]) - FEWEST_FIGHTERS + 1)
    fighters = [state.pack.cards[card] for card in state.collections[seat]]
    planets = len(state.pack.planets)
    best = sorted([sum(each.force.values()) / planets + each.die for each in fighters])[-LARGEST_ARMY:]
    strength = sum(best) / len(best)
    return (
        lead * nearness,
        lead,
        share_of_points * nearness**2,
        spare,
        spare * nearness,
        strength,
        strength * nearness,
    )
