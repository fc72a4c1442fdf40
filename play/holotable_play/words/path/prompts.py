"""What a person is asked in the board game, and how long each event takes."""

from collections.abc import Iterator, Sequence

from holotable_core.engine.events import Event, Spun
from holotable_core.engine.messages import Message, plural, sentences
from holotable_core.engine.rules import RollOff, Rule
from holotable_core.path import PATH, events
from holotable_core.path.rules.encounters import ChooseWay, Face
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.rules.spaces import Atone, BuildLightsaber, Challenge, SeekRedemption, Waver
from holotable_core.path.rules.tiles import LoseTile, TakeDarkTile, TakeTile
from holotable_core.path.rules.turn import ChooseLane, ChooseSpin, Collect, Spin, SpinAgain
from holotable_core.path.state import PathView
from holotable_play.scene import Option, Pace, PromptKind
from holotable_play.words.path.event_card import enough
from holotable_play.words.path.rows import describe
from holotable_play.words.phrases import percent

_ORDERS: dict[type[Rule], Message] = {
    ChooseClan: Message("join a clan."),
    ChooseSpin: Message("pick a spin."),
    ChooseLane: Message("choose a lane."),
    ChooseWay: Message("choose a skill."),
    Challenge: Message("choose a rival."),
    Atone: Message("will you atone?"),
    BuildLightsaber: Message("will you build?"),
    Waver: Message("choose your fate."),
}
_SECONDS_A_SPACE = 0.13


def order(view: PathView, count: int) -> tuple[Message, PromptKind]:
    """Several tiles, or the skills of the duel, are one question."""
    tiles: PromptKind = "one" if count == 1 else "amounts"
    match view.rule:
        case TakeTile() | Collect():
            return plural("take a tile.", "take {count} tiles.", count), tiles
        case LoseTile():
            return plural("give up a tile.", "give up {count} tiles.", count), tiles
        case TakeDarkTile():
            return plural("take a dark tile.", "take {count} dark tiles.", count), tiles
        case NameSkill():
            return plural("name a skill.", "name {count} skills.", count), "one" if count == 1 else "several"
    return _ORDERS[type(view.rule)], "one"


def options(view: PathView, offered: Sequence[Event], is_collector: bool) -> Iterator[Option]:
    most = 1 if isinstance(view.rule, NameSkill) else view.rule.choices_in_run(view)
    for place, event in enumerate(offered, 1):
        label, reason = PATH.label(view, event), PATH.reason(view, event)
        held = view.pawns[event.seat].tiles[event.skill] if isinstance(event, events.TileLost) else most
        row = describe(view, event)
        facts = tuple([text for text, _ in row.facts if isinstance(text, Message)])
        line = Message("{move}.", move=row.label)
        if facts and not isinstance(view.rule, NameSkill | Challenge):  # Their reasons have the same figures.
            line = Message("{move}: {facts}.", move=row.label, facts=facts)
        if not isinstance(view.rule, ChooseClan | ChooseSpin):  # Their facts say more than their reasons.
            line = sentences(line, reason)
        number = event.value if isinstance(event, events.SpinChosen) else place
        yield Option(event, number, label, line, reason, row.chance, min(most, held))


def throw(view: PathView) -> tuple[Message, float | None]:
    match view.rule:
        case RollOff(bonus=bonus):
            return Message("The highest total wins.") if bonus else Message("The highest spin wins."), None
        case Face() | SeekRedemption():
            passing = [face for face in Spun.faces if face in (enough(view) or ())]
            if not (chance := len(passing) / len(Spun.faces)):
                return Message("No spin is enough."), chance
            return Message(
                "{chance} to spin {least} or more.", chance=percent(chance), least=passing[0]
            ), chance
        case Spin() | SpinAgain() if view.spins_twice:
            return Message("There are two spins, and you pick one."), None
    return Message("You move that many spaces."), None


def pace(view: PathView, event: Event) -> Pace:
    match event:
        case Spun():
            return Pace(motion=0.9, rest=0.6)
        case events.Moved(_, spaces):
            return Pace(motion=spaces * _SECONDS_A_SPACE, rest=0.4)
        case events.SideTaken(_, "sith"):
            return Pace(motion=1.6, rest=2, held=True)
        case events.LessonDrawn() | events.MissionDrawn():
            return Pace(rest=1.4)
        case events.MasterDrawn() | events.LightsaberDrawn() | events.SideTaken() | events.RoundWon():
            return Pace(rest=2.2)
        case events.TurnBegan() | events.SpinChosen() | events.TileTaken() | events.WentFirst():
            return Pace(rest=0.3)
    return Pace()
