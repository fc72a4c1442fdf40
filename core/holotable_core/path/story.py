"""The story of a game of A Jedi's Path, a line for each event."""

from typing import Any

from holotable_core.engine.events import Ended, Event, Spun
from holotable_core.engine.lines import Line, Weight, tell_roll_off
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.engine.rules import RollOff
from holotable_core.path import events, words
from holotable_core.path.rules.encounters import ChooseWay, Face, Fail, LoseMaster, Succeed
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.spaces import Atone, Challenge, SeekRedemption, Waver, redemption_spin
from holotable_core.path.rules.tiles import LoseTile
from holotable_core.path.rules.turn import ChooseLane, Spin, SpinAgain, Walk, arrival_reward
from holotable_core.path.state import Attempt, Encounter, PathView

Facts = dict[str, Any]
"""What most lines have slots for: the `player`, and any `card`, `skill` or lane that the event names."""

_GIFTS = (events.MasterDrawn, events.MasterLost, events.LightsaberDrawn)
_MOMENTS = (*_GIFTS, events.SideTaken, events.Arrived, events.ChampionNamed, Ended)
_ENCOUNTERS = {
    "lesson": Message("the Lesson"),
    "mission": Message("the Mission"),
    "jedi_trial": Message("the Jedi Trial"),
    "trial": Message("the trial"),
}


def tell(before: PathView, event: Event, after: PathView) -> Line:
    seat, facts = before.rule.seat, _facts(before, event)
    match event, before.rule:
        case Spun() as spin, RollOff():
            return tell_roll_off(before, spin, after)
        case events.WentFirst(), _:
            return Line(Message("{player} goes first.", **facts), "aside", seat)
        case events.TurnBegan(_, turn), _:
            again = Message("{player} faces the Jedi Trial again.", **facts)
            chapter = Message("Turn {turn}: {player}", turn=turn, **facts)
            return Line(again if after.encounter else NO_MESSAGE, "aside", seat, chapter)
        case events.LaneChosen(), ChooseLane() as fork:
            if after.pack.board.is_dark_path(fork.lane(before, event)):
                return Line(Message("{player} takes {lane}, a Dark Path.", **facts), "moment", seat)
            return Line(Message("{player} takes {lane}.", **facts), "move", seat)
    parts = _journey, _encounter, _holdings, _ending
    text = next(filter(None, (part(before, event, after, facts) for part in parts)))
    weight: Weight = "moment" if isinstance(event, _MOMENTS) else "move"
    opens_duel = event == events.ChampionNamed(seat, "sith")
    return Line(text, weight, seat, Message("The duel") if opens_duel else NO_MESSAGE)


def _facts(view: PathView, event: Event) -> Facts:
    facts = {"player": view.names[view.rule.seat]}
    for slot in ("card", "clan", "lane"):
        if name := getattr(event, slot, None):
            facts[slot] = view.pack.shown(name)
    if skill := getattr(event, "skill", None):
        facts["skill"] = words.SKILL_NAMES[skill]
    return facts


# Setting out, spinning and moving


def _journey(before: PathView, event: Event, after: PathView, facts: Facts) -> Message | None:
    match event, before.rule:
        case events.ClanChosen(), _:
            return Message("{player} joins clan {clan}.", **facts)
        case Spun(_, value), Spin():
            return Message("{player} spins {number}.", number=value, **facts)
        case Spun(_, value), SpinAgain():
            return Message("{player} spins again: {number}.", number=value, **facts)
        case events.SpinChosen(_, value), _:
            return Message("{player} picks the {number}.", number=value, **facts)
        case events.Moved() as move, Walk(steps=steps):
            return _moved(after, move, steps, facts)
    return None


def _moved(view: PathView, move: events.Moved, steps: int, facts: Facts) -> Message:
    space = view.pack.board.spaces[move.to]
    facts = facts | {"spaces": words.spaces(move.spaces), "space": words.space_name(space)}
    if isinstance(view.rule, ChooseLane | Walk):
        return Message("{player} moves {spaces} to a fork.", **facts)
    if move.spaces < steps:
        return Message("{player} moves {spaces} to {space}, and must stop.", **facts)
    if space.kind == "atonement" and not view.pawns[move.seat].dark_tiles:
        return Message("{player} moves {spaces} to Atonement, with no dark tile to give up.", **facts)
    return Message("{player} moves {spaces} to {space}.", **facts)


# Lessons, Missions, trials and Jedi Challenges


def _encounter(before: PathView, event: Event, after: PathView, facts: Facts) -> Message | None:
    match event, before.rule:
        case events.LessonDrawn(), _:
            return Message("{player} draws the Lesson “{card}”.", **facts)
        case events.MissionDrawn(), _:
            return Message("{player} draws the Mission “{card}”.", **facts)
        case events.SkillChosen(), ChooseWay():
            return Message("{player} relies on {skill}.", **facts)
        case Spun(_, value), Face(attempt=attempt):
            return _spun(value, attempt, facts)
        case events.EncounterWon(), Succeed(encounter=won):
            return Message("{player} passes {encounter}.", encounter=_ENCOUNTERS[won.kind], **facts)
        case events.EncounterLost(), Fail(encounter=lost):
            return _failed(lost, facts, pays=isinstance(after.rule, LoseTile | LoseMaster))
        case events.OpponentChosen(_, opponent), Challenge(skill=skill):
            facts = facts | {"rival": after.names[opponent], "skill": words.SKILL_NAMES[skill]}
            return Message("{player} challenges {rival} in {skill}.", **facts)
        case events.ChallengeWon(_, skill), _:
            prize = words.tiles_of(skill, after.pack.numbers.challenge_reward)
            return Message("{player} wins the challenge, and takes {tiles}.", tiles=prize, **facts)
    return None


def _spun(spin: int, attempt: Attempt, facts: Facts) -> Message:
    facts = facts | {
        "number": spin,
        "skill": words.SKILL_NAMES[attempt.way.skill],
        "level": attempt.level,
        "total": spin + attempt.added,
        "threshold": attempt.way.threshold,
    }
    if attempt.bonus:
        return Message(
            "{player} spins {number} + {skill} {level} + {bonus} for trying again = {total}, "
            "against {threshold}.",
            bonus=attempt.bonus,
            **facts,
        )
    return Message("{player} spins {number} + {skill} {level} = {total}, against {threshold}.", **facts)


def _failed(lost: Encounter, facts: Facts, *, pays: bool) -> Message:
    facts = facts | {"encounter": _ENCOUNTERS[lost.kind]}
    if lost.kind == "jedi_trial":
        return Message("{player} fails the Jedi Trial, and must try again.", **facts)
    if pays or not lost.penalty:
        return Message("{player} fails {encounter}.", **facts)
    if lost.penalty == "master":
        return Message("{player} fails {encounter}, but has no Master to lose.", **facts)
    return Message("{player} fails {encounter}, but has no skill tile to lose.", **facts)


# Gaining and losing tiles, Masters and lightsabers


def _holdings(before: PathView, event: Event, after: PathView, facts: Facts) -> Message | None:
    pack, pawn = before.pack, before.pawns[before.rule.seat]
    match event:
        case events.TileTaken(seat, skill) | events.TileLost(seat, skill) | events.DarkTileTaken(seat, skill):
            return _tile(event, facts | {"level": after.level(seat, skill)})
        case events.Atoned():
            return Message("{player} atones, and gives up a dark tile of {skill}.", **facts)
        case events.Declined() if isinstance(before.rule, Atone):
            return Message("{player} chooses not to atone.", **facts)
        case events.MasterDrawn(_, card):
            bonuses = words.bonuses(pack.gifts[card])
            return Message("{player} becomes the apprentice of {card}: {bonuses}.", bonuses=bonuses, **facts)
        case events.MasterLost():
            master = pack.shown(pawn.master or "")
            return Message("{player} loses their Master, {card}.", card=master, **facts)
        case events.LightsaberPaid(_, paid):
            return Message("{player} pays {price} for a lightsaber.", price=words.price(paid), **facts)
        case events.LightsaberDrawn(_, card):
            bonuses = words.bonuses(pack.gifts[card])
            return Message("{player} builds {card}: {bonuses}.", bonuses=bonuses, **facts)
        case events.Declined() if all(map(pawn.lacks, pack.numbers.lightsaber_prices())):
            return Message("{player} has too few tiles for a lightsaber.", **facts)
        case events.Declined():
            return Message("{player} goes on without a lightsaber.", **facts)
    return None


def _tile(event: Event, facts: Facts) -> Message:
    if isinstance(event, events.TileTaken):
        return Message("{player} takes a tile: {skill} is now {level}.", **facts)
    if isinstance(event, events.TileLost):
        return Message("{player} gives up a tile: {skill} is now {level}.", **facts)
    return Message("{player} takes a dark tile: {skill} is now {level}.", **facts)


# The Trials, the finish and the duel


def _ending(before: PathView, event: Event, after: PathView, facts: Facts) -> Message | None:
    seat = before.rule.seat
    if side := after.pawns[seat].side:
        facts = facts | {"side": words.SIDE_NAMES[side], "points": words.skill_points(after.points(seat))}
    match event, before.rule:
        case events.RedemptionSought(), _:
            return Message("{player} seeks redemption.", **facts)
        case Spun(_, value), SeekRedemption():
            least = redemption_spin(before, seat)
            return Message("{player} spins {number}, needing {least}.", number=value, least=least, **facts)
        case events.SideTaken() as taken, _:
            return _side_taken(before, taken, facts)
        case events.Arrived(_, place), _ if side:
            return _arrived(arrival_reward(after, seat, place), facts | {"rank": words.rank(side, place)})
        case events.ChampionNamed(), _:
            return Message("{player} will duel for the {side}, with {points}.", **facts)
        case events.SkillChosen(), NameSkill():
            return Message("{player} names {skill} for round {round}.", round=len(after.duel), **facts)
        case events.RoundWon(), _:
            return Message("{player} wins the round of {skill}.", **facts)
        case Ended(), _:
            return _won(after, seat, facts)
    return None


def _side_taken(view: PathView, taken: events.SideTaken, facts: Facts) -> Message:
    dark = view.pawns[taken.seat].dark_tiles
    facts = facts | {"tiles": words.dark_tiles(dark)}
    if not dark:
        return Message("{player} has no dark tile, and becomes a Jedi.", **facts)
    if taken.side == "jedi":
        return Message("{player} is redeemed, gives up {tiles}, and becomes a Jedi.", **facts)
    if isinstance(view.rule, Waver):
        return Message("{player} turns to the dark side, and becomes a Sith.", **facts)
    if dark >= view.pack.numbers.dark_tiles_for_sith:
        return Message("{player} has {tiles}, and falls to the dark side.", **facts)
    return Message("{player} is not redeemed, and falls to the dark side.", **facts)


def _arrived(reward: int, facts: Facts) -> Message:
    if not reward:
        return Message("{player} is the {rank} to finish, and earns no tile.", **facts)
    return Message("{player} is the {rank} to finish, and earns {tiles}.", tiles=words.tiles(reward), **facts)


def _won(view: PathView, winner: int, facts: Facts) -> Message:
    if view.rounds and view.pawns[winner].side == "sith":
        return Message("{player} wins the duel for the Sith, taking every round.", **facts)
    if view.rounds:
        skill = words.SKILL_NAMES[view.rounds[-1].skill]
        return Message("{player} wins the duel for the Jedi, in the round of {skill}.", skill=skill, **facts)
    if view.points(winner) in map(view.points, view.order(winner)[1:]):
        return Message("{player} wins as the greatest {side}, with {points} and the highest spin.", **facts)
    return Message("{player} wins as the greatest {side}, with {points}.", **facts)
