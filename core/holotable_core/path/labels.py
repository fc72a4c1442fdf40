"""The options of A Jedi's Path, each as a short order to a player."""

from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message
from holotable_core.path import events
from holotable_core.path.rules.encounters import ChooseWay
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.rules.spaces import Atone, BuildLightsaber, Challenge, Waver
from holotable_core.path.rules.turn import ChooseLane, ChooseSpin
from holotable_core.path.state import PathView
from holotable_core.path.words import SKILL_NAMES, price


def label(view: PathView, event: Event) -> Message:
    match event, view.rule:
        case events.ClanChosen(_, clan), _:
            return Message("Join clan {clan}", clan=view.pack.shown(clan))
        case events.SpinChosen(_, value), _:
            return Message("Move {number}", number=value)
        case events.LaneChosen(_, lane), _:
            return Message("Take {lane}", lane=view.pack.shown(lane))
        case events.TileTaken(_, skill), _:
            return Message("Take {skill}", skill=SKILL_NAMES[skill])
        case events.TileLost(_, skill), _:
            return Message("Give up {skill}", skill=SKILL_NAMES[skill])
        case events.DarkTileTaken(_, skill), _:
            return Message("Take dark {skill}", skill=SKILL_NAMES[skill])
        case events.Atoned(_, skill), _:
            return Message("Give up dark {skill}", skill=SKILL_NAMES[skill])
        case events.SkillChosen(_, skill), NameSkill():
            return Message("Duel in {skill}", skill=SKILL_NAMES[skill])
        case events.SkillChosen(_, skill), _:
            return Message("Rely on {skill}", skill=SKILL_NAMES[skill])
        case events.OpponentChosen(_, opponent), _:
            return Message("Challenge {rival}", rival=view.names[opponent])
        case events.LightsaberPaid(_, paid), _:
            return Message("Pay {price}", price=price(paid))
        case events.Declined(), rule:
            return Message("Keep the dark tiles") if isinstance(rule, Atone) else Message("Go on without one")
        case events.RedemptionSought(), _:
            return Message("Seek redemption")
    assert isinstance(event, events.SideTaken)
    return Message("Turn Sith")


def kind_of_choice(view: PathView) -> Message:
    match view.rule:
        case ChooseSpin():
            return Message("picking a spin")
        case ChooseClan():
            return Message("choosing a clan")
        case ChooseLane() | Atone() | Waver():
            return Message("choosing a lane or a side")
        case ChooseWay() | NameSkill() | Challenge():
            return Message("choosing a skill or a rival for a spin")
        case BuildLightsaber():
            return Message("building a lightsaber")
    return Message("choosing tiles")
