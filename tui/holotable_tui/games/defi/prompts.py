"""What a person is asked in the card game, and how long each event takes."""

from holotable_core.defi import DEFI, events
from holotable_core.defi.rules import (
    ChoosePlanet,
    ChooseSize,
    Enlist,
    OfferRoll,
    PlayCard,
    RollForTrick,
    TakeTrick,
)
from holotable_core.defi.state import DefiView, chance_to_reach
from holotable_core.engine.events import Event, Rolled
from holotable_core.engine.rules import RollOff
from holotable_core.engine.steps import Choice
from holotable_tui.drawing.words import percent
from holotable_tui.games.defi.hand import strongest_first
from holotable_tui.table.game_ui import Pace
from holotable_tui.table.scene import Scene, Selection


def selection(view: DefiView, choice: Choice) -> Selection:
    """Every copy of a card is on offer, in the order in which the hand is drawn."""
    seat = choice.seat
    match view.rule:
        case Enlist():
            cards = strongest_first(view, view.reserve(seat), view.planet)
            return Selection(
                seat, [events.Enlisted(seat, c) for c in cards], wanted=view.size - len(view.hands[seat])
            )
        case PlayCard():
            cards = strongest_first(view, view.hands[seat], view.planet)
            return Selection(seat, [events.CardPlayed(seat, card) for card in cards])
        case ChooseSize():
            return Selection(seat, choice.options, digits="4567890")
    return Selection(seat, choice.options)


def prompt(scene: Scene[DefiView]) -> tuple[str, str]:
    view, selection = scene.view, scene.selection
    reason = DEFI.reason(view, selection.highlighted) if selection else ""
    enter, space = scene.keys["choose"], scene.keys["tick"]
    roll = f"roll with {enter}."
    match view.rule:
        case ChoosePlanet():
            return "choose the planet.", reason
        case ChooseSize():
            return "call the armies.", reason
        case Enlist() if selection:
            gap = selection.wanted - len(selection.ticked)
            todo = (
                f"{'Tick' if gap > 0 else 'Untick'} {abs(gap)} more."
                if gap
                else f"{enter} sends them to battle."
            )
            return f"pick an army of {view.size}.", f"{space} ticks a card. {todo}"
        case PlayCard():
            return "your lead." if view.taken or not view.trick else "play a card.", reason
        case OfferRoll(seat):
            return "will you roll?", f"{_odds(view, seat)} A miss costs nothing."
        case RollForTrick(seat):
            return roll, _odds(view, seat)
        case RollOff(then=ChoosePlanet()):
            return roll, "The highest roll chooses the planet."
        case RollOff(then=then):
            return (
                roll,
                f"A tie: the highest roll {'takes the trick' if isinstance(then, TakeTrick) else 'wins'}.",
            )
    return "it is your turn.", ""


def _odds(view: DefiView, seat: int) -> str:
    mark = max(1, view.mark(seat))
    return f"{percent(chance_to_reach(mark))} for a {mark}{' or more' if mark < Rolled.faces[-1] else ''}."


def pace(view: DefiView, event: Event) -> Pace:
    match event:
        case events.FighterDealt() | events.PlanetDealt() | events.Enlisted():
            return Pace(rest=0.06)
        case Rolled():
            return Pace(motion=0.7, rest=0.8)
        case events.CardPlayed():
            return Pace(motion=0.2)
        case events.TrickWon():
            return Pace(rest=1.5)
        case events.BattleWon():
            return Pace(rest=2, held=view.options.battles > 1)
    return Pace(rest=0.9)
