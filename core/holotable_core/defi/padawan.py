"""A sensible player of Le défi du Jedi, who looks no further than the trick."""

from holotable_core.defi import events
from holotable_core.defi.state import DefiView
from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice


def padawan(view: DefiView, choice: Choice) -> Event:
    return max(choice.options, key=lambda option: _worth(view, option))


def _worth(view: DefiView, option: Event) -> float:
    match option:
        case events.PlanetChosen(seat, planet):
            return sum(view.pack.force_on[planet][card] for card in view.collections[seat])
        case events.Enlisted(_, card):
            return view.force[card] + 2 * view.pack.cards[card].die
        case events.CardPlayed(seat, card):
            if view.taken or not view.trick:
                return view.force[card]
            return 100 - view.force[card] if view.force[card] > view.mark(seat) else -view.pack.cards[card].bn
    return isinstance(option, events.RollAccepted)
