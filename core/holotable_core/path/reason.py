"""What speaks for or against an option in A Jedi's Path, in 60 characters at most."""

from holotable_core.engine.events import Event
from holotable_core.engine.text import counted
from holotable_core.path import events
from holotable_core.path.board import START, Space, Track
from holotable_core.path.forecast import deck_chance, duel_chance, leaning
from holotable_core.path.roads import road
from holotable_core.path.rules.encounters import ChooseWay
from holotable_core.path.rules.spaces import Atone, Challenge, redemption_spin
from holotable_core.path.rules.turn import ChooseLane
from holotable_core.path.state import PathView, chance_to_outspin, chance_to_spin
from holotable_core.path.story import space_name


def reason(view: PathView, event: Event) -> str:
    seat = view.rule.seat
    match event, view.rule:
        case events.ClanChosen(_, clan), _:
            return _clan(view, next(lane for lane in view.pack.board.exits[START] if lane.name == clan))
        case events.LaneChosen(), ChooseLane() as fork:
            return _lane(view, fork.lane(view, event), fork.steps)
        case events.SkillChosen(), ChooseWay() as rule:
            attempt = rule.attempt(view, event)
            return (
                f"{attempt.chance:.0%} to reach {attempt.way.threshold}, adding {attempt.level} to the spin."
            )
        case events.SkillChosen(_, skill), _:
            return _contest(view, view.champions[1], skill, "round")
        case events.OpponentChosen(_, opponent), Challenge(skill=skill):
            return _contest(view, opponent, skill, "challenge")
        case events.LightsaberPaid(_, tiles), _:
            cost = counted(len(tiles) * view.pack.numbers.tile_worth, "skill point")
            return f"Costs {cost}; a blade gives {view.pack.mean_lightsaber_bonus:.3g} on average."
        case events.Atoned(), _:
            left = view.pawns[seat].dark_tiles - 1
            return f"Leaves {counted(left, 'dark tile')}." if left else "Leaves you free of the dark side."
        case events.Declined(), Atone():
            return f"Keeps {_dark_points(view)} of the dark side."
        case events.Declined(), _:
            return "Keeps your tiles; there is no second chance to build."
        case events.RedemptionSought(), _:
            chance = chance_to_spin(redemption_spin(view, seat))
            return f"{chance:.0%} to be a Jedi, giving up {_dark_points(view)}."
        case events.SideTaken(), _:
            rounds = counted(view.pack.numbers.duel_rounds, "round")
            return f"Keeps {_dark_points(view)}, but a duel takes {rounds}."
    return _tile(view, event)


def _clan(view: PathView, lane: Track) -> str:
    kinds = [view.pack.board.spaces[space].kind for space in lane.spaces]
    lessons = counted(kinds.count("lesson"), "Lesson")
    return f"{counted(len(kinds), 'space')}, with {kinds.count('training')} of Training and {lessons}."


def _lane(view: PathView, lane: Track, steps: int) -> str:
    board, seat = view.pack.board, view.rule.seat
    if board.is_dark_path(lane):
        numbers = view.pack.numbers
        dark = counted(view.pawns[seat].dark_tiles + numbers.dark_space_tiles, "dark tile")
        return f"This move leaves you {dark}; at {numbers.dark_tiles_for_sith} you are Sith."
    end = road(board, leaning(view, seat)).landing(view.pawns[seat].space, steps, lane)
    return f"This move would end on {space_name(board.spaces[end])}."


def _contest(view: PathView, rival: int, skill: events.Skill, what: str) -> str:
    mine, theirs = view.level(view.rule.seat, skill), view.level(rival, skill)
    return (
        f"{chance_to_outspin(mine - theirs):.0%} to win the {what}: {skill.title()} {mine} against {theirs}."
    )


def _dark_points(view: PathView) -> str:
    return counted(view.pawns[view.rule.seat].dark_tiles * view.pack.numbers.dark_tile_worth, "skill point")


def _tile(view: PathView, event: Event) -> str:
    """The odds that a tile gained or lost moves the most."""
    seat, after = view.rule.seat, view.clone()
    after.apply(event)
    then = _odds(after, seat)
    changes = [
        (what, now, then[what]) for what, now in _odds(view, seat).items() if then.get(what, now) != now
    ]
    if not changes:
        return f"Leaves you with {counted(after.points(seat), 'skill point')}."
    what, old, new = max(changes, key=lambda change: abs(change[2] - change[1]))
    return f"Your chance in {what} goes from {old:.0%} to {new:.0%}."


def _odds(view: PathView, seat: int) -> dict[str, float]:
    pawn, pack, levels = view.pawns[seat], view.pack, tuple(view.skills(seat))
    ahead = road(pack.board, leaning(view, seat)).ahead(pawn.space, pawn.clan)
    odds = {}
    if Space("jedi_trial") in ahead:
        odds["the Jedi Trial"] = chance_to_spin(pack.numbers.jedi_trial_threshold - max(levels))
    elif (duel := duel_chance(view, seat)) is not None:
        odds["a duel fought now"] = duel
    if Space("mission") in ahead:
        odds["a Mission"] = deck_chance(pack.all_missions, levels)
    if Space("lesson") in ahead:
        odds["a Lesson"] = deck_chance(pack.all_lessons, levels)
    return odds
