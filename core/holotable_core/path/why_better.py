"""Why one move of A Jedi's Path is better than another, in the facts of the board.

A search says which is better. This finds what the two differ in, to the better one's credit.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from holotable_core.engine.events import Event, Spun
from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.path import events
from holotable_core.path.board import Track
from holotable_core.path.events import SKILLS, Side, Skill
from holotable_core.path.forecast import duel_chance, forecast, forecast_by, leaning, likely_foe, with_rewards
from holotable_core.path.padawan import even_duel
from holotable_core.path.reason import contest, landing, odds_ahead
from holotable_core.path.roads import road
from holotable_core.path.rules.encounters import ChooseWay
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.rules.spaces import Atone, BuildLightsaber, Challenge, Waver, redemption_spin
from holotable_core.path.rules.turn import ChooseLane
from holotable_core.path.state import Attempt, Encounter, PathView, chance_to_outspin, chance_to_spin
from holotable_core.path.words import SKILL_NAMES, dark_tiles, price, skill_points, space_name, tiles

_NOTABLE = 0.01  # A smaller gap between two chances wouldn't show.


def why_better(view: PathView, played: Sequence[Event], better: Sequence[Event]) -> Message:
    worse: Any = next(iter(Counter(played) - Counter(better)))
    best: Any = next(iter(Counter(better) - Counter(played)))
    declined = isinstance(worse, events.Declined) or isinstance(best, events.Declined)
    match view.rule:
        case ChooseWay() as rule:
            return sentences(
                *[_way(rule.attempt(view, each)) for each in (best, worse)], _stake(rule.encounter)
            )
        case Challenge(skill=skill):
            return _challenge(view, skill, worse.opponent, best.opponent)
        case NameSkill():
            rounds = [_round(view, each.skill) for each in (best, worse)]
            return sentences(*rounds, Message("The Sith loses the duel by losing any one round."))
        case ChooseClan():
            return _journeys(view, [view.lane_named(each.clan) for each in (best, worse)], Spun.faces)
        case ChooseLane() as fork:
            return _lane(view, fork, fork.lane(view, worse), fork.lane(view, best))
        case Waver(seat):
            chance = chance_to_spin(redemption_spin(view, seat))
            redemption = Message("Redemption succeeds {chance:.0%} of the time.", chance=chance)
            return sentences(
                _sides(view, "sith" if isinstance(best, events.SideTaken) else "jedi"), redemption
            )
        case Atone() if declined:
            return _atonement(view, keep=isinstance(best, events.Declined))
        case BuildLightsaber() if isinstance(worse, events.Declined):
            return _lightsaber(view, best)
    return _holdings(view, view.after(*played), view.after(*better))


# Spins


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


# Lanes and sides


def _lane(view: PathView, fork: ChooseLane, played: Track, better: Track) -> Message:
    board, seat = view.pack.board, fork.seat
    if board.is_dark_path(played) != board.is_dark_path(better):
        pawn, numbers = view.pawns[seat], view.pack.numbers
        dark = Message(
            "This Dark Path brings the count to {tiles} or more, and {limit} make a Sith.",
            tiles=dark_tiles(pawn.dark_tiles + numbers.dark_space_tiles),
            limit=numbers.dark_tiles_for_sith,
        )
        return sentences(dark, _sides(view, "sith" if board.is_dark_path(better) else "jedi"))
    landings = Message(
        "This move ends on {space} by {better}, and on {other} by {played}.",
        space=landing(view, better, fork.steps),
        other=landing(view, played, fork.steps),
        better=view.pack.shown(better.name),
        played=view.pack.shown(played.name),
    )
    return sentences(landings, _journeys(view, [better, played], [fork.steps]))


def _journeys(view: PathView, lanes: Sequence[Track], spins: Sequence[int]) -> Message:
    def journey(lane: Track) -> Message:
        ahead = forecast_by(view, spins, lane)
        return Message(
            "Through {lane}, expect {gain:.1f} more skill points, in {turns:.1f} turns to the finish.",
            lane=view.pack.shown(lane.name),
            gain=ahead.gain,
            turns=ahead.turns,
        )

    return sentences(*map(journey, lanes))


def _atonement(view: PathView, *, keep: bool) -> Message:
    numbers = view.pack.numbers
    held = Message(
        "{player} has {tiles}, and {limit} make a Sith.",
        player=view.names[view.rule.seat],
        tiles=dark_tiles(view.pawns[view.rule.seat].dark_tiles),
        limit=numbers.dark_tiles_for_sith,
    )
    return sentences(held, _sides(view, "sith" if keep else "jedi"))


def _sides(view: PathView, better: Side) -> Message:
    endings = _ending(view, better), _ending(view, "jedi" if better == "sith" else "sith")
    even = Message("A duel is even when the Sith leads by about {lead:.0f} points.", lead=even_duel(view))
    return sentences(*endings, even)


def _ending(view: PathView, side: Side) -> Message:
    """How the game is likely to end for the seat on one side, against whoever stands in its way."""
    seat = view.rule.seat
    seats = range(len(view.pawns))
    ahead = with_rewards(
        view, [forecast(view, each, side if each == seat else leaning(view, each)) for each in seats]
    )
    rivals = sorted(view.order(seat)[1:], key=lambda each: -ahead[each].points)
    above = [each for each in rivals if ahead[each].side == side and ahead[each].points > ahead[seat].points]
    rival = [*above, *[each for each in rivals if ahead[each].side != side], *rivals][0]
    facts: dict[str, Any] = {
        "mine": round(ahead[seat].points),
        "theirs": round(ahead[rival].points),
        "rival": view.names[rival],
    }
    match side, ahead[rival].side:
        case "jedi", "jedi":
            return Message("As a Jedi, it is a race for points: about {mine} to {rival}'s {theirs}.", **facts)
        case "sith", "sith":
            return Message("As a Sith, it is a race for points: about {mine} to {rival}'s {theirs}.", **facts)
        case "jedi", _:
            return Message(
                "As a Jedi, one round wins the duel with {rival}, at about {mine} points to {theirs}.",
                **facts,
            )
    return plural(
        "As a Sith, it takes {count} round to beat {rival}, at about {mine} points to {theirs}.",
        "As a Sith, it takes all {count} rounds to beat {rival}, at about {mine} points to {theirs}.",
        view.pack.numbers.duel_rounds,
        **facts,
    )


# Tiles


def _lightsaber(view: PathView, better: events.LightsaberPaid) -> Message:
    return Message(
        "Paying {price} costs {points}, and a lightsaber gives back about {gain:.3g}. "
        "There is no second chance to build one.",
        price=price(better.tiles),
        points=skill_points(len(better.tiles) * view.pack.numbers.tile_worth),
        gain=view.pack.mean_lightsaber_bonus,
    )


def _holdings(view: PathView, worse: PathView, best: PathView) -> Message:
    """The levels that the better move leaves higher, and the test in which that counts the most."""
    seat = view.rule.seat
    higher = [skill for skill in SKILLS if best.level(seat, skill) > worse.level(seat, skill)]
    levels = [
        Message(
            "{skill} {level} instead of {other}",
            skill=SKILL_NAMES[skill],
            level=best.level(seat, skill),
            other=worse.level(seat, skill),
        )
        for skill in higher
    ]
    low, high = _odds(worse, seat), _odds(best, seat)
    test = max(high, key=lambda each: high[each] - low.get(each, 1), default=None)
    if test is None or high[test] - low.get(test, 1) < _NOTABLE:
        return sentences(Message("It leaves {levels}.", levels=listed(levels)), _duel(view, higher))
    gain = Message(
        "With {levels}, the chance in {test} is {high:.0%} and not {low:.0%}.",
        levels=listed(levels),
        test=test,
        high=high[test],
        low=low[test],
    )
    return sentences(gain, _duel(view, higher) if high[test] == duel_chance(best, seat) else None)


def _odds(view: PathView, seat: int) -> dict[Message, float]:
    pawn, odds = view.pawns[seat], odds_ahead(view, seat)
    for space, times in road(view.pack.board, leaning(view, seat)).ahead(pawn.space, pawn.clan).items():
        if space.kind == "trial" and pawn.side and times:
            odds[space_name(space)] = chance_to_spin(space.threshold - view.level(seat, space.skill))
    return odds


def _duel(view: PathView, skills: Sequence[Skill]) -> Message | None:
    seat = view.rule.seat
    side, foe = leaning(view, seat), likely_foe(view, seat)
    if foe is None or view.duel_by_points:
        return None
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
