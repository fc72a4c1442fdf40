"""The lines for Lessons, Missions, trials and Jedi Challenges."""

from holotable_core.engine.events import Event, Spun
from holotable_core.engine.messages import Message
from holotable_core.path import events
from holotable_core.path.rules.encounters import ChooseWay, Face, Fail, LoseMaster, Succeed
from holotable_core.path.rules.spaces import Challenge
from holotable_core.path.rules.tiles import LoseTile
from holotable_core.path.state import Encounter, PathView
from holotable_core.path.words import SKILL_NAMES, tiles_of

_NAMES = {
    "lesson": Message("the Lesson"),
    "mission": Message("the Mission"),
    "jedi_trial": Message("the Jedi Trial"),
    "trial": Message("the trial"),
}


def tell(before: PathView, event: Event, after: PathView) -> Message | None:
    player = before.names[before.rule.seat]
    match event, before.rule:
        case events.LessonDrawn(_, card), _:
            return Message("{player} draws the Lesson “{card}”.", player=player, card=after.pack.shown(card))
        case events.MissionDrawn(_, card), _:
            return Message("{player} draws the Mission “{card}”.", player=player, card=after.pack.shown(card))
        case events.SkillChosen(_, skill), ChooseWay():
            return Message("{player} relies on {skill}.", player=player, skill=SKILL_NAMES[skill])
        case Spun(_, value), Face() as rule:
            return _spun(player, value, rule)
        case events.EncounterWon(), Succeed(encounter=won):
            return Message("{player} passes {encounter}.", player=player, encounter=_NAMES[won.kind])
        case events.EncounterLost(), Fail(encounter=lost):
            return _failed(player, lost, pays=isinstance(after.rule, LoseTile | LoseMaster))
        case events.OpponentChosen(_, opponent), Challenge(skill=skill):
            return Message(
                "{player} challenges {rival} in {skill}.",
                player=player,
                rival=after.names[opponent],
                skill=SKILL_NAMES[skill],
            )
        case events.ChallengeWon(_, skill), _:
            prize = tiles_of(skill, after.pack.numbers.challenge_reward)
            return Message("{player} wins the challenge, and takes {tiles}.", player=player, tiles=prize)
    return None


def _spun(player: str, spin: int, rule: Face) -> Message:
    attempt, bonus = rule.attempt, rule.encounter.bonus
    facts: dict[str, str | int] = {
        "player": player,
        "number": spin,
        "skill": SKILL_NAMES[attempt.way.skill],
        "level": attempt.level,
        "total": spin + attempt.added,
        "threshold": attempt.way.threshold,
    }
    if bonus:
        return Message(
            "{player} spins {number} + {skill} {level} + {bonus} for trying again = {total}, "
            "against {threshold}.",
            bonus=bonus,
            **facts,
        )
    return Message("{player} spins {number} + {skill} {level} = {total}, against {threshold}.", **facts)


def _failed(player: str, lost: Encounter, *, pays: bool) -> Message:
    if lost.kind == "jedi_trial":
        return Message("{player} fails the Jedi Trial, and must try again.", player=player)
    facts = {"player": player, "encounter": _NAMES[lost.kind]}
    if pays or not lost.penalty:
        return Message("{player} fails {encounter}.", **facts)
    if lost.penalty == "master":
        return Message("{player} fails {encounter}, but has no Master to lose.", **facts)
    return Message("{player} fails {encounter}, but has no skill tile to lose.", **facts)
