"""What Enter takes in a game without hints."""

from holotable_core.defi.events import Enlisted
from holotable_core.defi.state import DefiState
from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice


def default_choice(state: DefiState, choice: Choice) -> Event:
    """For an army, the most Force on this planet, and among equals a double before an only copy.

    For any other choice, it is the first option.
    """
    owned = state.collections[choice.seat]
    fighters = [option for option in choice.options if isinstance(option, Enlisted)]
    if not fighters:
        return choice.options[0]
    return max(fighters, key=lambda each: (state.force[each.card], owned.count(each.card) > 1))
