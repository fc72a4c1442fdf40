"""What a person is asked in the card game, and how long each event takes."""

from collections.abc import Mapping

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
from holotable_core.engine.messages import NO_MESSAGE, Message, sentences
from holotable_core.engine.rules import RollOff
from holotable_core.engine.steps import Choice
from holotable_tui.drawing.words import percent
from holotable_tui.games.defi.hand import strongest_first
from holotable_tui.table.game_ui import Pace
from holotable_tui.table.scene import DIGITS, Scene, Selection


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
            # The key for a size is its last digit.
            return Selection(seat, choice.options, digits=DIGITS[view.options.smallest - 1 :])
    return Selection(seat, choice.options)


def prompt(scene: Scene[DefiView]) -> tuple[Message, Message]:
    """The first part follows the player's name and a comma."""
    view, selection = scene.view, scene.selection
    reason = DEFI.reason(view, selection.highlighted) if selection else NO_MESSAGE
    roll = Message("roll with {key}.", key=scene.keys["choose"])
    match view.rule:
        case ChoosePlanet():
            return Message("choose the planet."), reason
        case ChooseSize():
            return Message("choose the army size."), reason
        case Enlist() if selection:
            return Message("pick an army of {size}.", size=view.size), _ticking(selection, scene.keys)
        case PlayCard():
            return Message("lead a card.") if view.taken or not view.trick else Message(
                "play a card."
            ), reason
        case OfferRoll(seat):
            return Message("will you roll?"), sentences(_odds(view, seat), Message("A miss costs nothing."))
        case RollForTrick(seat):
            return roll, _odds(view, seat)
        case RollOff(then=ChoosePlanet()):
            return roll, Message("The highest roll chooses the planet.")
        case RollOff(then=TakeTrick()):
            return roll, Message("It is a tie: the highest roll takes the trick.")
        case RollOff():
            return roll, Message("It is a tie: the highest roll wins.")
    return Message("it is your turn."), NO_MESSAGE


def _ticking(selection: Selection, keys: Mapping[str, str]) -> Message:
    if selection.neutral and selection.untouched:
        return Message("Tick your own with {key}, or send these.", key=keys["tick"])
    gap = selection.wanted - len(selection.ticked)
    if gap > 0:
        next_step = Message("Tick {number} more.", number=gap)
    elif gap < 0:
        next_step = Message("Untick {number} more.", number=-gap)
    else:
        next_step = Message("{key} sends them to battle.", key=keys["choose"])
    return sentences(Message("{key} ticks a card.", key=keys["tick"]), next_step)


def _odds(view: DefiView, seat: int) -> Message:
    least = max(1, view.mark(seat))
    chance = percent(chance_to_reach(least))
    if least == Rolled.faces[-1]:
        return Message("{chance} for a {least}.", chance=chance, least=least)
    return Message("{chance} for a {least} or more.", chance=chance, least=least)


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
