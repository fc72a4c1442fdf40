"""The options of Le défi du Jedi, each as a short order to a player."""

from holotable_core.defi import events
from holotable_core.defi.rules import ChoosePlanet, ChooseSize, Enlist, PlayCard
from holotable_core.defi.state import DefiView
from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message


def label(view: DefiView, event: Event) -> Message:
    match event:
        case events.PlanetChosen(_, planet):
            return Message("Fight on {planet}", planet=view.pack.shown(planet))
        case events.SizeChosen(_, cards):
            return Message("Armies of {size}", size=cards)
        case events.Enlisted(_, card):
            return Message("Enlist {card}", card=view.pack.shown(card))
        case events.CardPlayed(_, card):
            return Message("Play {card}", card=view.pack.shown(card))
        case events.RollAccepted():
            return Message("Roll the die")
    return Message("Don't roll")


def kind_of_choice(view: DefiView) -> Message:
    match view.rule:
        case ChoosePlanet():
            return Message("choosing the planet")
        case ChooseSize():
            return Message("choosing the size of the armies")
        case Enlist():
            return Message("choosing an army")
        case PlayCard():
            return Message("leading a trick") if view.taken or not view.trick else Message("answering a card")
    return Message("deciding whether to roll")
