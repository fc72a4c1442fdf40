"""A sensible player of A Jedi's Path, who weighs each option by a forecast and a few rules of thumb."""

from collections.abc import Sequence
from math import sqrt

from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice
from holotable_core.path import events
from holotable_core.path.events import SIDES, Side
from holotable_core.path.forecast import (
    Forecast,
    duel_chance,
    even_lead,
    forecast,
    forecast_by,
    leaning,
    with_rewards,
)
from holotable_core.path.roads import road
from holotable_core.path.rules.encounters import ChooseWay
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.rules.spaces import Atone, Challenge, Waver
from holotable_core.path.rules.turn import ChooseLane
from holotable_core.path.state import PathPosition

# Each is in skill points.
_SITH_EDGE = 5  # The lead that makes a duel even, for each round after the first.
_DUEL_LUCK = 7.5  # What luck can make up in a duel.
_POINTS_LUCK = 2.0  # The same in a duel by points, apart from the luck of the turns before it.
_DUEL_WORTH = 8  # A sure duel, beside a lost one.
_TURN_WORTH = 0.4  # A turn gained in the race to the Final Trial.
_HASTE = 0.2  # And this much more in picking a spin. Dawdling wins more, but is unfair to the short clan.
_NEAR = 1  # Clans that promise this nearly as much as the best are a matter of taste.


def padawan(view: PathPosition, choice: Choice) -> Event:
    options = choice.options
    if len(options) == 1:
        return options[0]
    if isinstance(view.rule, ChooseClan):
        return _clan(view, options)
    if isinstance(view.rule, ChooseLane | Atone | Waver):
        side = better_side(view, choice.seat)
        options = [option for option in options if _suits(view, option, side)] or options
    return max(options, key=lambda option: _worth(view, option))


def better_side(view: PathPosition, seat: int) -> Side:
    """The side on which a player would stand better against the rival who is hardest to beat."""
    if side := view.pawns[seat].side:
        return side
    forecasts = [forecast(view, each, leaning(view, each)) for each in range(len(view.pawns))]

    def standing(side: Side) -> float:
        forecasts[seat] = forecast(view, seat, side)
        rivals = with_rewards(view, forecasts)
        mine = rivals.pop(seat)
        return min(_margin(view, mine, rival) for rival in rivals)

    return max(SIDES, key=standing)


def _margin(view: PathPosition, mine: Forecast, rival: Forecast) -> float:
    """A lead over the luck that could undo it. That dwindles for a count of points, but not for a duel."""
    lead, turns = mine.points - rival.points, (mine.turns + rival.turns) / 2
    if mine.side == rival.side:
        return lead / sqrt(turns)
    edge, luck = even_duel(view), sqrt(turns + _POINTS_LUCK**2) if view.duel_by_points else _DUEL_LUCK
    return (lead + edge if mine.side == "jedi" else lead - edge) / luck


def even_duel(view: PathPosition) -> float:
    """The lead in skill points that gives a Sith an even chance."""
    rounds = view.pack.numbers.duel_rounds
    return even_lead(rounds) if view.duel_by_points else _SITH_EDGE * (rounds - 1)


def _suits(view: PathPosition, option: Event, side: Side) -> bool:
    match option, view.rule:
        case events.LaneChosen(), ChooseLane() as fork:
            return road(view.pack.board, side).suits(fork.lane(view, option))
    return isinstance(option, events.Atoned | events.RedemptionSought) == (side == "jedi")


def _clan(view: PathPosition, options: Sequence[Event]) -> Event:
    """Any clan that is nearly the best. The opening spins pick one, so that games vary."""
    worths = [_worth(view, option) for option in options]
    good = [option for option, worth in zip(options, worths, strict=True) if worth >= max(worths) - _NEAR]
    return good[(view.rule.seat + sum([throw.value for throw in view.throws])) % len(good)]


def _worth(view: PathPosition, option: Event) -> float:
    seat = view.rule.seat
    match option, view.rule:
        case events.SkillChosen(), ChooseWay() as rule:
            return rule.attempt(view, option).chance
        case events.SkillChosen(_, skill), NameSkill():
            return view.sith_lead(skill)
        case events.OpponentChosen(_, opponent), Challenge(skill=skill):
            # Of two who are as easy to beat, the one that a win would help less.
            return -view.level(opponent, skill) + 1 / (2 + view.points(opponent))
        case events.LaneChosen(), ChooseLane() as fork:
            return _prospects(forecast_by(view, [fork.steps], fork.lane(view, option)))
        case events.SpinChosen(_, spin), _:
            ahead = forecast_by(view, [spin])
            return _prospects(ahead) - _HASTE * ahead.turns
    after = view.after(option)
    lightsaber = view.pack.mean_lightsaber_bonus if isinstance(option, events.LightsaberPaid) else 0
    mine = forecast(after, seat, leaning(after, seat))
    return _prospects(mine) + lightsaber + _DUEL_WORTH * (duel_chance(after, seat) or 0)


def _prospects(ahead: Forecast) -> float:
    return ahead.points - _TURN_WORTH * ahead.turns
