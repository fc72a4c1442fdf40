"""Why one move of A Jedi's Path may be better than another, in the facts of the board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from msgspec.structs import replace

from holotable_core.engine.events import Event, Spun
from holotable_core.engine.game import Reason
from holotable_core.engine.messages import Message, either, listed, sentences
from holotable_core.path import events
from holotable_core.path.board import Space, Track
from holotable_core.path.events import SKILLS, Side, Skill
from holotable_core.path.forecast import (
    Forecast,
    forecast,
    forecast_by,
    leaning,
    likely_foe,
    with_rewards,
)
from holotable_core.path.padawan import even_duel
from holotable_core.path.reason import contest, odds_ahead
from holotable_core.path.roads import road
from holotable_core.path.rules.encounters import ChooseWay
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.rules.spaces import Atone, BuildLightsaber, Challenge, Waver
from holotable_core.path.rules.turn import ChooseLane, ChooseSpin
from holotable_core.path.state import Attempt, Encounter, PathView, chance_to_outspin
from holotable_core.path.what_if import with_more_points, with_numbers, without_kind, without_spaces
from holotable_core.path.words import SIDE_NAMES, SKILL_NAMES, price, skill_points, space_name, tiles

_NOTABLE = 0.02  # A smaller gap between two chances would convince nobody.
_TRIFLING = 0.3  # The same between two forecasts, of skill points or of turns.
_OUT_OF_REACH = 99  # A price.


def why_better(view: PathView, played: Sequence[Event], better: Sequence[Event]) -> Iterable[Reason]:
    worse: Any = next(iter(Counter(played) - Counter(better)))
    best: Any = next(iter(Counter(better) - Counter(played)))
    declined = isinstance(worse, events.Declined) or isinstance(best, events.Declined)
    match view.rule:
        case ChooseWay() as rule:
            ways = [_way(rule.attempt(view, each)) for each in (best, worse)]
            return [Reason(sentences(*ways, _stake(rule.encounter)))]
        case Challenge(skill=skill):
            return [Reason(_challenge(view, skill, worse.opponent, best.opponent))]
        case NameSkill():
            rounds = [_round(view, each.skill) for each in (best, worse)]
            return [Reason(sentences(*rounds, Message("The Sith loses the duel by losing any one round.")))]
        case ChooseClan():
            return _lanes(view, Spun.faces, view.lane_named(worse.clan), view.lane_named(best.clan))
        case ChooseSpin():
            return _spins(view, worse.value, best.value)
        case ChooseLane() as fork:
            return _fork(view, fork.steps, fork.lane(view, worse), fork.lane(view, best))
        case Waver() | Atone() if declined or isinstance(view.rule, Waver):
            side: Side = "sith" if isinstance(best, events.SideTaken | events.Declined) else "jedi"
            return _sides(view, side, with_numbers(view, dark_tile_worth=0))
        case BuildLightsaber() if isinstance(worse, events.Declined):
            return [Reason(_lightsaber(view, best))]
    return _holdings(view, view.after(*played), view.after(*better))


# Tests, where the odds are all that differs


def _way(attempt: Attempt) -> Message:
    return Message(
        "{skill} {level} reaches {threshold} on {chance:.0%} of spins.",
        skill=SKILL_NAMES[attempt.way.skill],
        level=attempt.shown_level,
        threshold=attempt.way.threshold,
        chance=attempt.chance,
    )


def _stake(encounter: Encounter) -> Message:
    if encounter.kind == "jedi_trial":
        return Message("Each failure costs a whole turn.")
    return Message("Either way, passing wins {tiles}.", tiles=tiles(encounter.reward))


def _challenge(view: PathView, skill: Skill, played: int, better: int) -> Message:
    mine = view.level(view.rule.seat, skill)
    rivals = [
        Message(
            "{rival} has {skill} {level} and {points}: {chance:.0%} to win.",
            rival=view.names[rival],
            skill=SKILL_NAMES[skill],
            level=view.level(rival, skill),
            points=skill_points(view.points(rival)),
            chance=chance_to_outspin(mine - view.level(rival, skill)),
        )
        for rival in (better, played)
    ]
    return sentences(*rivals, Message("A lost challenge gives that rival a tile."))


def _round(view: PathView, skill: Skill) -> Message:
    facts = contest(skill, *[view.strength(seat, skill) for seat in view.champions])
    return Message("{skill} is {mine} against {theirs}, which wins {chance:.0%} of rounds.", **facts)


# Where to go


def _spins(view: PathView, played: int, better: int) -> Iterator[Reason]:
    seat, board = view.rule.seat, view.pack.board
    worse, best = forecast_by(view, [played]), forecast_by(view, [better])
    ends = [view.ends(seat, spin) for spin in (better, played)]
    here, there = [dict.fromkeys([space_name(board.spaces[space]) for space in each]) for each in ends]
    if here.keys() != there.keys():
        landings = Message(
            "Moving {better} ends on {space}, and moving {played} on {other}.",
            better=better,
            space=either(here),
            played=played,
            other=either(there),
        )
        yield Reason(landings, without_spaces(view, [*chain(*ends)]))
    yield from _race(view, worse, best)
    between = [view.ends(seat, steps) for steps in range(better + 1, played)]
    if skipped := {*chain(*between)}.difference(*ends):
        skips = Message("Moving {played} skips spaces that the next move could gain from.", played=played)
        yield Reason(skips, without_spaces(view, skipped))


def _fork(view: PathView, steps: int, played: Track, better: Track) -> Iterator[Reason]:
    board = view.pack.board
    if board.is_dark_path(played) != board.is_dark_path(better):
        side: Side = "sith" if board.is_dark_path(better) else "jedi"
        yield from _sides(view, side, without_spaces(view, better.spaces))
    yield from _lanes(view, [steps], played, better)


def _lanes(view: PathView, spins: Sequence[int], played: Track, better: Track) -> Iterator[Reason]:
    worse, best = forecast_by(view, spins, played), forecast_by(view, spins, better)
    if best.gain > worse.gain + _TRIFLING:
        richer = Message(
            "The spaces of {better} give about {gain:.1f} more skill points than those of {played}.",
            better=view.pack.shown(better.name),
            played=view.pack.shown(played.name),
            gain=best.gain - worse.gain,
        )
        yield Reason(richer, without_spaces(view, [*played.spaces, *better.spaces]))
    yield from _race(view, worse, best)


def _race(view: PathView, worse: Forecast, best: Forecast) -> Iterator[Reason]:
    if best.turns < worse.turns - _TRIFLING and (rewards := view.pack.numbers.arrival(best.side)):
        sooner = Message(
            "It reaches the Final Trial about {turns:.1f} turns sooner, "
            "and the first {side} there takes {tiles}.",
            turns=worse.turns - best.turns,
            side=SIDE_NAMES[best.side],
            tiles=tiles(rewards[0]),
        )
        yield Reason(sooner, with_numbers(view, jedi_arrival=(), sith_arrival=()))


# Jedi or Sith


def _sides(view: PathView, better: Side, without_the_dark_tiles: PathView) -> Iterator[Reason]:
    """The principles that can decide for one side, where they apply."""
    seat, numbers = view.rule.seat, view.pack.numbers
    other: Side = "jedi" if better == "sith" else "sith"
    facts: dict[str, Any] = {
        "player": view.names[seat],
        "better": SIDE_NAMES[better],
        "side": SIDE_NAMES[other],
    }
    if (race := _lead_over(view, other, other)) and race[1] < 0:
        trails = Message(
            "Only the strongest {side} can win, and {player} would end about {points} behind {rival}. "
            "The other side has more to offer.",
            points=skill_points(-race[1]),
            rival=view.names[race[0]],
            **facts,
        )
        yield Reason(trails, with_more_points(view, seat, -race[1]))
    if (race := _lead_over(view, better, better)) and race[1] > 0:
        leads = Message(
            "As a {better}, {player} would end about {points} ahead of {rival}, "
            "and has no need of the other side.",
            points=skill_points(race[1]),
            rival=view.names[race[0]],
            **facts,
        )
        yield Reason(leads, with_more_points(view, *race))
    if better == "jedi" and numbers.duel_rounds > 1:
        rounds = Message(
            "A Sith must win all {rounds} rounds of the duel, and a Jedi only one. "
            "That takes a lead of about {lead:.0f} skill points for an even chance.",
            rounds=numbers.duel_rounds,
            lead=even_duel(view),
        )
        yield Reason(rounds, with_numbers(view, duel_rounds=1))
    if better == "sith" and numbers.dark_tile_worth:
        yield Reason(_dark_tiles(view), without_the_dark_tiles)


def _dark_tiles(view: PathView) -> Message:
    seat, numbers = view.rule.seat, view.pack.numbers
    facts: dict[str, Any] = {"player": view.names[seat], "worth": numbers.dark_tile_worth}
    if view.pawns[seat].dark_tiles >= numbers.dark_tiles_for_sith:
        return Message(
            "{player} has enough dark tiles to be a Sith, and each one adds {worth} to a skill.", **facts
        )
    if (duel := _lead_over(view, "sith", "jedi")) and duel[1] >= (even := max(1, round(even_duel(view)))):
        return Message(
            "With dark tiles worth {worth} each, {player} would duel {rival} about {points} ahead. "
            "A lead of {lead} gives a Sith an even chance.",
            rival=view.names[duel[0]],
            points=skill_points(duel[1]),
            lead=even,
            **facts,
        )
    return Message(
        "Dark tiles are worth {worth} each. {player} can expect {points} as a Sith, and {fewer} as a Jedi.",
        points=skill_points(round(forecast(view, seat, "sith").points)),
        fewer=round(forecast(view, seat, "jedi").points),
        **facts,
    )


def _lead_over(view: PathView, own: Side, theirs: Side) -> tuple[int, int] | None:
    """The strongest rival on one side, and the lead over them that the seat can expect on its own."""
    seat = view.rule.seat
    sides = [own if each == seat else leaning(view, each) for each in range(len(view.pawns))]
    ahead = with_rewards(view, [forecast(view, each, side) for each, side in enumerate(sides)])
    if not (rivals := [each for each in view.order(seat)[1:] if sides[each] == theirs]):
        return None
    rival = max(rivals, key=lambda each: ahead[each].points)
    return rival, round(ahead[seat].points - ahead[rival].points)


# Tiles


def _lightsaber(view: PathView, better: events.LightsaberPaid) -> Message:
    return Message(
        "Paying {price} costs {points}, and a lightsaber gives back about {gain:.3g}. "
        "There is no second chance to build one.",
        price=price(better.tiles),
        points=skill_points(len(better.tiles) * view.pack.numbers.tile_worth),
        gain=view.pack.mean_lightsaber_bonus,
    )


def _holdings(view: PathView, worse: PathView, best: PathView) -> Iterator[Reason]:
    """The price of a lightsaber, the duel, and each kind of test that lies ahead."""
    seat, pawn, numbers = view.rule.seat, view.pawns[view.rule.seat], view.pack.numbers
    ahead = road(view.pack.board, leaning(best, seat)).ahead(pawn.space, pawn.clan)
    more, fewer = [min(map(each.pawns[seat].lacks, numbers.lightsaber_prices())) for each in (worse, best)]
    if Space("lightsaber") in ahead and fewer < more:
        too_dear = {"lightsaber_price_of_each": _OUT_OF_REACH, "lightsaber_price_of_one": _OUT_OF_REACH}
        yield Reason(_saving(view, fewer, more), with_numbers(view, **too_dear))
    if not (higher := [skill for skill in SKILLS if best.level(seat, skill) > worse.level(seat, skill)]):
        return
    levels = listed(
        Message(
            "{skill} {level} instead of {other}",
            skill=SKILL_NAMES[skill],
            level=best.level(seat, skill),
            other=worse.level(seat, skill),
        )
        for skill in higher
    )
    if (foe := likely_foe(best, seat)) is not None and not view.duel_by_points:
        leaves = Message("It leaves {levels}, for the duel.", levels=levels)
        yield Reason(sentences(leaves, _duel(best, seat, foe, higher)), replace(view, duel_by_points=True))
    low, high = odds_ahead(worse, seat), odds_ahead(best, seat)
    for space in sorted(
        filter(low.__contains__, high), key=lambda each: (low[each] - high[each]) * ahead[each]
    ):
        if high[space] - low[space] >= _NOTABLE:
            gain = Message(
                "With {levels}, the chance in {test} is {high:.0%} and not {low:.0%}.",
                levels=levels,
                test=space_name(space),
                high=high[space],
                low=low[space],
            )
            yield Reason(gain, without_kind(view, space.kind))


def _saving(view: PathView, fewer: int, more: int) -> Message:
    worth = Message("A lightsaber gives about {gain:.3g} skill points.", gain=view.pack.mean_lightsaber_bonus)
    if not fewer:
        pays = Message(
            "It leaves enough to pay for a lightsaber, and the other is {tiles} short.", tiles=tiles(more)
        )
        return sentences(pays, worth)
    nearer = Message(
        "It leaves the price of a lightsaber {tiles} short, and not {more}.", tiles=tiles(fewer), more=more
    )
    return sentences(nearer, worth)


def _duel(view: PathView, seat: int, foe: int, skills: Sequence[Skill]) -> Message:
    side = leaning(view, seat)
    sith, jedi = (seat, foe) if side == "sith" else (foe, seat)
    leads = sorted(SKILLS, key=lambda skill: view.level(jedi, skill) - view.level(sith, skill))
    likely = leads[: view.pack.numbers.duel_rounds]
    named = listed([SKILL_NAMES[skill] for skill in likely])
    levels = [Message("{skill} {level}", skill=SKILL_NAMES[s], level=view.level(foe, s)) for s in skills]
    theirs = Message("{rival} has {levels}.", rival=view.names[foe], levels=listed(levels))
    if not set(skills) & set(likely):
        rounds = Message("The duel's skills are named only at the end, so any skill may come to count.")
    elif side == "sith":
        rounds = Message(
            "As things stand the duel is in {skills}, and a Sith needs every round.", skills=named
        )
    else:
        rounds = Message("As things stand the Sith would name {skills}, and only those count.", skills=named)
    return sentences(theirs, rounds)
