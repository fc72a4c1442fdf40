"""A player's options, each with what it leads to and its exact chance."""

from typing import NamedTuple

from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message, either
from holotable_core.engine.names import shown_name
from holotable_core.path import events
from holotable_core.path.board import Track
from holotable_core.path.labels import label
from holotable_core.path.rules.encounters import ChooseWay
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.spaces import Challenge, redemption_spin
from holotable_core.path.state import Attempt, PathView, chance_to_outspin, chance_to_spin
from holotable_core.path.words import SKILL_NAMES, lane_contents, space_name, spaces
from holotable_play.art.colours import SKILL_COLOURS, SPACE_COLOURS, Span


class Row(NamedTuple):
    label: str
    facts: list[Span]  # Those that are no `Message` are only for the eye.
    chance: float | None = None
    brief: list[Span] | None = None  # Shorter facts, for where a label would be cut.
    flows: bool = False  # The facts may run on to more lines.


def describe(view: PathView, option: Event, times: int = 1) -> Row:
    """`times` is how often a lot of tiles has this one."""
    name = label(view, option)
    match option, view.rule:
        case events.ClanChosen(_, lane) | events.LaneChosen(_, lane), _:
            return Row(view.pack.shown(lane), _lane(view, view.lane_named(lane)), flows=True)
        case events.SpinChosen(seat, spin), _:
            return Row(name, [_destination(view, view.ends(seat, spin))], flows=True)
        case events.SkillChosen(), ChooseWay() as rule:
            return attempt_row(view, rule.attempt(view, option))
        case events.SkillChosen(_, skill), NameSkill():
            return _contest(
                SKILL_NAMES[skill], skill, *[view.strength(seat, skill) for seat in view.champions]
            )
        case events.OpponentChosen(seat, opponent), Challenge(skill=skill):
            rival = shown_name(view.names[opponent])
            return _contest(rival, skill, view.level(seat, skill), view.level(opponent, skill))
        case events.RedemptionSought(seat), _:
            least = redemption_spin(view, seat)
            return Row(name, [(Message("spin {least} or more", least=least), "muted")], chance_to_spin(least))
        case events.TileTaken() | events.TileLost() | events.DarkTileTaken() | events.Atoned(), _:
            after = view.after(*[option] * times)
            before, now = view.level(option.seat, option.skill), after.level(option.seat, option.skill)
            pips = ("■" * min(before, now) + "□" * abs(now - before)) if max(before, now) <= 14 else ""
            levels = (
                Message("from {before} to {after}", before=before, after=now) if times else str(before),
                "foreground",
            )
            return Row(name, [levels, (pips, SKILL_COLOURS[option.skill])], brief=[levels])
    return Row(name, [])


def attempt_row(view: PathView, attempt: Attempt) -> Row:
    way = attempt.way
    level = (
        Message("{skill} {level}", skill=SKILL_NAMES[way.skill], level=attempt.shown_level),
        SKILL_COLOURS[way.skill],
    )
    facts: list[Span] = [level, (Message("vs {threshold}", threshold=way.threshold), "muted")]
    brief: list[Span] = [(Message("{level}/{threshold}", level=level[0], threshold=way.threshold), level[1])]
    return Row(view.pack.shown(way.action), facts, attempt.chance, brief)


def _contest(name: str, skill: events.Skill, mine: int, theirs: int) -> Row:
    facts = Message("{mine} against {theirs}", mine=mine, theirs=theirs)
    return Row(name, [(facts, SKILL_COLOURS[skill])], chance_to_outspin(mine - theirs))


def _lane(view: PathView, lane: Track) -> list[Span]:
    found = [
        (text, SPACE_COLOURS.get(kind, "red")) for kind, text in lane_contents(view.pack.board, lane).items()
    ]
    return [(spaces(len(lane.spaces)), "foreground"), *found]


def _destination(view: PathView, ends: list[int]) -> Span:
    """In the colour of its space, unless a fork on the way leaves that open."""
    first, *others = dict.fromkeys([view.pack.board.spaces[space] for space in ends])
    colour = "foreground" if others else SPACE_COLOURS.get(first.kind, "foreground")
    return Message("to {space}", space=either(map(space_name, (first, *others)))), colour
