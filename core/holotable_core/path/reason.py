"""What speaks for or against an option in A Jedi's Path, in 60 characters at most."""

from holotable_core.engine.events import Event
from holotable_core.engine.messages import Argument, Message, plural
from holotable_core.path import events
from holotable_core.path.board import Space, Track
from holotable_core.path.forecast import deck_chance, duel_chance, leaning
from holotable_core.path.roads import road
from holotable_core.path.rules.encounters import ChooseWay
from holotable_core.path.rules.spaces import Atone, Challenge, redemption_spin
from holotable_core.path.rules.turn import ChooseLane
from holotable_core.path.state import PathView, chance_to_outspin, chance_to_spin
from holotable_core.path.words import SKILL_NAMES, dark_tiles, skill_points, space_name, spaces

_WORTH_NAMING = (Space("jedi_trial"), Space("mission"), Space("lesson"))


def reason(view: PathView, event: Event) -> Message:
    match event, view.rule:
        case events.ClanChosen(_, clan), _:
            return _clan(view, view.lane_named(clan))
        case events.SpinChosen(seat, spin), _:
            return _move(view, view.ends(seat, spin))
        case events.LaneChosen(), ChooseLane() as fork:
            return _lane(view, fork.lane(view, event), fork.steps)
        case events.SkillChosen(), ChooseWay() as rule:
            attempt = rule.attempt(view, event)
            return Message(
                "{chance:.0%} to reach {threshold}, adding {level} to the spin.",
                threshold=attempt.way.threshold,
                level=attempt.added,
                chance=attempt.chance,
            )
        case events.SkillChosen(_, skill), _:
            return _round(view, skill)
        case events.OpponentChosen(seat, opponent), Challenge(skill=skill):
            facts = contest(skill, view.level(seat, skill), view.level(opponent, skill))
            return Message("{chance:.0%} to win the challenge: {skill} {mine} against {theirs}.", **facts)
        case events.LightsaberPaid(_, paid), _:
            return Message(
                "Costs {points}; a lightsaber gives about {gain:.3g}.",
                points=skill_points(len(paid) * view.pack.numbers.tile_worth),
                gain=view.pack.mean_lightsaber_bonus,
            )
        case events.Declined(), rule if not isinstance(rule, Atone):
            return Message("Keeps your tiles; there is no second chance to build.")
        case events.Atoned() | events.Declined() | events.RedemptionSought() | events.SideTaken(), _:
            return _dark_side(view, event)
    return _tile(view, event)


def _clan(view: PathView, lane: Track) -> Message:
    kinds = [view.pack.board.spaces[space].kind for space in lane.spaces]
    return plural(
        "{spaces}, with {training} of Training and {count} Lesson.",
        "{spaces}, with {training} of Training and {count} Lessons.",
        kinds.count("lesson"),
        spaces=spaces(len(kinds)),
        training=kinds.count("training"),
    )


def _move(view: PathView, ends: list[int]) -> Message:
    if len(ends) > 1:
        return Message("This move comes to a fork, where you choose a lane.")
    return Message("This move would end on {space}.", space=space_name(view.pack.board.spaces[ends[0]]))


def _lane(view: PathView, lane: Track, steps: int) -> Message:
    board, numbers, seat = view.pack.board, view.pack.numbers, view.rule.seat
    if board.is_dark_path(lane):
        return Message(
            "This move leaves you {tiles}; at {limit} you are Sith.",
            tiles=dark_tiles(view.pawns[seat].dark_tiles + numbers.dark_space_tiles),
            limit=numbers.dark_tiles_for_sith,
        )
    return _move(view, view.ends(seat, steps, lane))


def contest(skill: events.Skill, mine: int, theirs: int) -> dict[str, Argument]:
    """The facts of a challenge, or of a round of the duel."""
    chance = chance_to_outspin(mine - theirs)
    return {"chance": chance, "skill": SKILL_NAMES[skill], "mine": mine, "theirs": theirs}


def _round(view: PathView, skill: events.Skill) -> Message:
    mine, theirs = [view.strength(seat, skill) for seat in view.champions]
    facts = contest(skill, mine, theirs) | {"points": skill_points(mine)}
    if view.duel_by_points:
        return Message("{chance:.0%} in any skill: {points} against {theirs}.", **facts)
    return Message("{chance:.0%} to win the round: {skill} {mine} against {theirs}.", **facts)


def _dark_side(view: PathView, event: Event) -> Message:
    """For keeping or giving up dark tiles, at Atonement or The Trials."""
    seat, numbers = view.rule.seat, view.pack.numbers
    dark = view.pawns[seat].dark_tiles
    points = skill_points(dark * numbers.dark_tile_worth)
    match event:
        case events.Atoned() if dark == 1:
            return Message("Leaves you free of the dark side.")
        case events.Atoned():
            return Message("Leaves {tiles}.", tiles=dark_tiles(dark - 1))
        case events.Declined():
            return Message("Keeps {points} from the dark side.", points=points)
        case events.RedemptionSought():
            chance = chance_to_spin(redemption_spin(view, seat))
            return Message("{chance:.0%} to be a Jedi, giving up {points}.", chance=chance, points=points)
    return plural(
        "Keeps {points}, but a Sith must win {count} round.",
        "Keeps {points}, but a Sith must win {count} rounds.",
        numbers.duel_rounds,
        points=points,
    )


def _tile(view: PathView, event: Event) -> Message:
    """The odds that a tile gained or lost moves the most."""
    seat, after = view.rule.seat, view.after(event)
    then = _named_odds(after, seat)
    changes = [
        (test, now, then[test]) for test, now in _named_odds(view, seat).items() if then.get(test, now) != now
    ]
    if not changes:
        return Message("Leaves you with {points}.", points=skill_points(after.points(seat)))
    test, old, new = max(changes, key=lambda change: abs(change[2] - change[1]))
    return Message("Your chance in {test} goes from {old:.0%} to {new:.0%}.", test=test, old=old, new=new)


def _named_odds(view: PathView, seat: int) -> dict[Message, float]:
    odds = odds_ahead(view, seat)
    named = {space_name(space): odds[space] for space in _WORTH_NAMING if space in odds}
    if Space("jedi_trial") not in odds and (duel := duel_chance(view, seat)) is not None:
        return {Message("a duel fought now"): duel, **named}
    return named


def odds_ahead(view: PathView, seat: int) -> dict[Space, float]:
    """The chance, at today's levels, in each kind of test that a pawn may still meet."""
    pawn, pack, levels = view.pawns[seat], view.pack, tuple(view.skills(seat))
    odds = {}
    for space in road(pack.board, leaning(view, seat)).ahead(pawn.space, pawn.clan):
        level = view.level(seat, space.skill)
        match space.kind:
            case "jedi_trial":
                odds[space] = chance_to_spin(pack.numbers.jedi_trial_threshold - max(levels))
            case "lesson" | "mission":
                odds[space] = deck_chance(pack.as_key, space.kind, levels)
            case "trial":
                odds[space] = chance_to_spin(space.threshold - level)
            case "challenge":
                weakest = min(view.level(rival, space.skill) for rival in view.order(seat)[1:])
                odds[space] = chance_to_outspin(level - weakest)
    return odds
