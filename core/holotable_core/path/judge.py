"""Each seat's chance of winning A Jedi's Path: estimated between two turns, and exact in the duel.

The estimate starts from forecasts, which come from the pack. The `WEIGHTS` say how far to trust them.
"""

from collections.abc import Sequence
from math import exp, log, prod, sqrt
from typing import NamedTuple

from holotable_core.path.board import Space
from holotable_core.path.events import SKILLS, Side
from holotable_core.path.forecast import (
    ROUND_SLOPE,
    Forecast,
    even_lead,
    forecast,
    leaning,
    logistic,
    with_rewards,
)
from holotable_core.path.roads import road
from holotable_core.path.rules.ending import NameChampion, WinRound
from holotable_core.path.rules.turn import BeginTurn
from holotable_core.path.state import PathPosition, chance_to_outspin, chance_to_spin, chance_to_sweep


class Weights(NamedTuple):
    jedi_gain: float  # Skill points that come true for each one forecast on the way.
    sith_gain: float
    turn_luck: float  # The logarithm of how much each turn to come blurs a count of skill points.
    aim: float  # The share of the tiles to come that are taken with the duel in mind.
    last_word: float  # The log-odds that a Jedi's tiles answer a Sith's, and not the other way round,
    lateness: float  # and how they grow when the Jedi is the later of the two.
    duel_bias: float  # What the turns to come do for the Sith,
    duel_luck: float  # and the logarithm of how much they blur the duel.
    temptation: float  # The log-odds of a change of side, to the dark,
    remorse: float  # and from it,
    ambition: float  # and how they grow with what the change would gain.


WEIGHTS = Weights(
    jedi_gain=1.164,
    sith_gain=1.192,
    turn_luck=-0.362,
    aim=0.435,
    last_word=-0.078,
    lateness=1.785,
    duel_bias=-0.045,
    duel_luck=-3.077,
    temptation=-0.489,
    remorse=-0.554,
    ambition=3.375,
)
"""benchmarks/fit_path.py fits them to games between padawans."""

POINTS_WEIGHTS = Weights(
    jedi_gain=1.341,
    sith_gain=0.989,
    turn_luck=-0.283,
    aim=0,
    last_word=0,
    lateness=0,
    duel_bias=0.072,
    duel_luck=-2.525,
    temptation=0.013,
    remorse=-1.033,
    ambition=-0.956,
)
"""The same for a duel by points, where it doesn't matter which skills the tiles are in."""

_POINTS_SPREAD = 1.8  # The lead that adds 1 to the log-odds of a duel by points.


class SideChange(NamedTuple):
    """The forecasts if one player changes side. `way` is the chance that the rules would let them."""

    seat: int
    way: float
    forecasts: list[Forecast]


class Outlook(NamedTuple):
    """All that the estimate reads of a game."""

    forecasts: list[Forecast]
    changes: list[SideChange]
    rounds: int
    tile: int
    by_points: bool


def judge(state: PathPosition) -> list[float] | None:
    match state.rule:
        case BeginTurn():
            return estimate(outlook(state), POINTS_WEIGHTS if state.duel_by_points else WEIGHTS)
        case NameChampion(jedi, "jedi"):
            sith, rounds = state.champions[0], state.pack.numbers.duel_rounds
            return _duellists(
                state, sith, jedi, chance_to_sweep(state.strengths(sith), state.strengths(jedi), rounds)
            )
        case WinRound(winner):
            sith, jedi = state.champions
            leads = map(state.sith_lead, state.duel[len(state.rounds) + 1 :])
            return _duellists(state, sith, jedi, prod(map(chance_to_outspin, leads)) if winner == sith else 0)
    return None


def _duellists(state: PathPosition, sith: int, jedi: int, sweep: float) -> list[float]:
    return [{sith: sweep, jedi: 1 - sweep}.get(seat, 0.0) for seat in range(len(state.pawns))]


def outlook(state: PathPosition) -> Outlook:
    forecasts = [forecast(state, seat, leaning(state, seat)) for seat in range(len(state.pawns))]
    changes = []
    for seat, each in enumerate(forecasts):
        other: Side = "sith" if each.side == "jedi" else "jedi"
        if way := _way_to(other, state, seat):
            changed = [*forecasts[:seat], forecast(state, seat, other), *forecasts[seat + 1 :]]
            changes.append(SideChange(seat, way, with_rewards(state, changed)))
    numbers = state.pack.numbers
    return Outlook(
        with_rewards(state, forecasts), changes, numbers.duel_rounds, numbers.tile_worth, state.duel_by_points
    )


def _way_to(side: Side, state: PathPosition, seat: int) -> float:
    """The chance that a player who makes for a side gets there."""
    pawn, numbers = state.pawns[seat], state.pack.numbers
    if pawn.side:
        return 0
    stops = road(state.pack.board, side).ahead(pawn.space, pawn.clan)
    taken = numbers.dark_space_tiles * (stops.get(Space("dark_path"), 0) + stops.get(Space("dark"), 0))
    if side == "sith":
        return float(taken > 0 and Space("dark_path") in stops)
    dark = max(0, pawn.dark_tiles + taken - stops.get(Space("atonement"), 0))
    if dark >= numbers.dark_tiles_for_sith:
        return 0
    return chance_to_spin(numbers.redemption_per_dark_tile * dark + 1)


def estimate(ahead: Outlook, weights: Weights) -> list[float]:
    """A blend of the game in which all keep to their sides, and of those in which one changes."""
    steady = _chances(ahead.forecasts, ahead, weights)
    blend = steady
    for seat, way, forecasts in ahead.changes:
        chances = _chances(forecasts, ahead, weights)
        pull = weights.temptation if forecasts[seat].side == "sith" else weights.remorse
        odds = way * exp(pull + weights.ambition * (chances[seat] - steady[seat]))
        blend = [so_far + odds * chance for so_far, chance in zip(blend, chances, strict=True)]
    total = sum(blend)
    return [each / total for each in blend]


def _chances(forecasts: Sequence[Forecast], ahead: Outlook, weights: Weights) -> list[float]:
    jedi, sith = _champions(forecasts, "jedi", ahead, weights), _champions(forecasts, "sith", ahead, weights)
    if not (jedi and sith):
        return list((jedi or sith).values())
    chances = [0.0] * len(forecasts)
    duel = _sweep_by_points if ahead.by_points else _sweep
    for attacker in sith:
        for defender in jedi:
            meeting = sith[attacker] * jedi[defender]
            sweep = duel(forecasts[attacker], forecasts[defender], ahead.rounds, weights)
            chances[attacker] += meeting * sweep
            chances[defender] += meeting * (1 - sweep)
    return chances


def _champions(
    forecasts: Sequence[Forecast], side: Side, ahead: Outlook, weights: Weights
) -> dict[int, float]:
    """For each player of a side, the chance of ending with the most skill points on it."""
    members = {seat: each for seat, each in enumerate(forecasts) if each.side == side}
    if len(members) < 2:
        return dict.fromkeys(members, 1.0)
    trust = weights.sith_gain if side == "sith" else weights.jedi_gain
    points = [sum(each.levels) + trust * each.gain + each.reward for each in members.values()]
    turns = sum([each.turns for each in members.values()]) / len(members)
    spread = ahead.tile * sqrt(exp(weights.turn_luck) * turns + 0.01)
    best = max(points)
    odds = [exp((each - best) / spread) for each in points]
    return {seat: each / sum(odds) for seat, each in zip(members, odds, strict=True)}


def _sweep_by_points(sith: Forecast, jedi: Forecast, rounds: int, weights: Weights) -> float:
    """The Sith's chance in a duel by points, which depends only on the lead at the finish."""
    attack = sum(sith.levels) + weights.sith_gain * sith.gain + sith.reward
    defence = sum(jedi.levels) + weights.jedi_gain * jedi.gain + jedi.reward
    turns = sith.turns + jedi.turns
    score = (attack - defence - even_lead(rounds)) / _POINTS_SPREAD + weights.duel_bias * sqrt(turns)
    return logistic(score / sqrt(1 + exp(weights.duel_luck) * turns))


def _sweep(sith: Forecast, jedi: Forecast, rounds: int, weights: Weights) -> float:
    """The Sith's chance in a duel by levels, once both have taken the tiles that are still to come."""
    attack, defence = weights.sith_gain * sith.gain, weights.jedi_gain * jedi.gain
    unaimed = (1 - weights.aim) * (attack - defence) / len(SKILLS)
    leads = sorted([mine - theirs + unaimed for mine, theirs in zip(sith.levels, jedi.levels, strict=True)])
    attack, defence = weights.aim * attack + sith.reward, weights.aim * defence + jedi.reward
    jedi_last = _log_odds(_defended(_attacked(leads, attack, rounds), defence, rounds)[-rounds:])
    sith_last = _log_odds(_attacked(_defended(leads, defence, rounds), attack, rounds)[-rounds:])
    turns = sith.turns + jedi.turns
    answered = logistic(weights.last_word + weights.lateness * (jedi.turns - sith.turns) / sqrt(1 + turns))
    score = answered * jedi_last + (1 - answered) * sith_last + weights.duel_bias * sqrt(turns)
    return logistic(score / sqrt(1 + exp(weights.duel_luck) * turns))


def _attacked(leads: list[float], points: float, rounds: int) -> list[float]:
    """A Sith must win every round, so evens up the best leads. `leads` is sorted, and so is the result."""
    return sorted(leads[:-rounds] + _poured(leads[-rounds:], points))


def _defended(leads: list[float], points: float, rounds: int) -> list[float]:
    """A Jedi needs one round, so builds up one skill more than the Sith can leave out."""
    held = len(leads) - rounds + 1
    walls = _poured([-lead for lead in leads[held - 1 :: -1]], points)
    return sorted([-wall for wall in walls] + leads[held:])


def _poured(levels: list[float], points: float) -> list[float]:
    """Sorted levels, with points added like water: to the lowest first."""
    total = points
    for count, level in enumerate(levels, 1):
        total += level
        if count == len(levels) or total / count <= levels[count]:
            break
    return [total / count] * count + levels[count:]


def _log_odds(leads: list[float]) -> float:
    """Of winning a round with each of these leads."""
    chance = prod([logistic(ROUND_SLOPE * lead) for lead in leads])
    return log(chance / max(1 - chance, 1e-9))
