"""What a person is asked in the board game, and how long each event takes."""

from collections.abc import Mapping

from holotable_core.engine.events import Event, Spun
from holotable_core.engine.messages import NO_MESSAGE, Message, plural
from holotable_core.engine.rules import RollOff, Rule
from holotable_core.engine.steps import Choice
from holotable_core.path import PATH, events
from holotable_core.path.rules.encounters import ChooseWay, Face
from holotable_core.path.rules.ending import NameSkill
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.rules.spaces import Atone, BuildLightsaber, Challenge, SeekRedemption, Waver
from holotable_core.path.rules.tiles import LoseTile, TakeDarkTile, TakeTile
from holotable_core.path.rules.turn import ChooseLane, Collect, Spin
from holotable_core.path.state import PathView
from holotable_tui.drawing.words import percent
from holotable_tui.games.path.event_card import enough
from holotable_tui.table.game_ui import Pace
from holotable_tui.table.scene import Scene, Selection

_ORDERS: dict[type[Rule], Message] = {
    ChooseClan: Message("join a clan."),
    ChooseLane: Message("choose a lane."),
    ChooseWay: Message("choose a skill."),
    Challenge: Message("choose a rival."),
    Atone: Message("will you atone?"),
    BuildLightsaber: Message("will you build?"),
    Waver: Message("choose your fate."),
}
_SECONDS_A_SPACE = 0.13


def selection(view: PathView, choice: Choice) -> Selection:
    """Several tiles, or the skills of the duel, are one question."""
    count = view.rule.choices_in_run(view)
    if count == 1:
        return Selection(choice.seat, choice.options)
    stock = [] if isinstance(view.rule, NameSkill) else [count] * len(choice.options)
    if isinstance(view.rule, LoseTile):
        stock = [held for held in view.pawns[choice.seat].tiles.values() if held]
    return Selection(choice.seat, choice.options, wanted=count, stock=stock)


def prompt(scene: Scene[PathView]) -> tuple[Message, Message]:
    """The first part follows the player's name and a comma."""
    view, spin = scene.view, Message("spin with {key}.", key=scene.keys["choose"])
    if lot := scene.selection:
        order = _order(view.rule, lot.wanted or 1)
        return order, _filling(lot, scene.keys) if lot.wanted else PATH.reason(view, lot.highlighted)
    match view.rule:
        case Spin():
            return spin, Message("You move that many spaces.")
        case Face() | SeekRedemption() if (passing := enough(view)) is not None:
            return spin, _odds([face for face in Spun.faces if face in passing])
        case RollOff(bonus=bonus):
            return spin, Message("The highest total wins.") if bonus else Message("The highest spin wins.")
    return Message("it is your turn."), NO_MESSAGE


def _order(rule: Rule, count: int) -> Message:
    match rule:
        case TakeTile() | Collect():
            return plural("take a tile.", "take {count} tiles.", count)
        case LoseTile():
            return plural("give up a tile.", "give up {count} tiles.", count)
        case TakeDarkTile():
            return plural("take a dark tile.", "take {count} dark tiles.", count)
        case NameSkill():
            return plural("name a skill.", "name {count} skills.", count)
    return _ORDERS[type(rule)]


def _filling(lot: Selection, keys: Mapping[str, str]) -> Message:
    if (gap := lot.wanted - len(lot.ticked)) > 0:
        return Message("Pick {number} more.", number=gap)
    if gap < 0:
        return Message("Untick {number} more.", number=-gap)
    if lot.stock:
        return Message("{left} and {right} change a number. {choose} confirms.", **keys)
    return Message("{tick} ticks a skill. {choose} confirms.", **keys)


def _odds(passing: list[int]) -> Message:
    if not passing:
        return Message("No spin is enough.")
    chance = percent(len(passing) / len(Spun.faces))
    return Message("{chance} to spin {least} or more.", chance=chance, least=passing[0])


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
        case events.TurnBegan() | events.TileTaken() | events.WentFirst():
            return Pace(rest=0.3)
    return Pace()
