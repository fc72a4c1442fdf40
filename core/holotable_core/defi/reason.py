"""What speaks for or against an option in Le défi du Jedi, in 60 characters at most."""

from holotable_core.defi import events
from holotable_core.defi.padawan import strongest_forces
from holotable_core.defi.state import DefiView
from holotable_core.defi.story import chance_to_reach
from holotable_core.engine.events import Event
from holotable_core.engine.text import counted


def reason(view: DefiView, event: Event) -> str:
    match event:
        case events.PlanetChosen(seat, planet):
            best = strongest_forces(view, seat, planet)
            return f"Your best {len(best)} fighters average Force {sum(best) / len(best):.1f} there."
        case events.SizeChosen(seat, cards):
            army = strongest_forces(view, seat, view.planet)[:cards]
            return f"Your best {cards} all have Force {army[-1]} or more here."
        case events.Enlisted(_, card):
            fighter = view.pack.cards[card]
            die = ", and the die symbol" if fighter.die else ""
            return f"Force {view.force[card]} here, {counted(fighter.bn, 'BN point')}{die}."
        case events.CardPlayed(seat, card):
            return _card(view, seat, card)
        case events.RollAccepted(seat):
            mark = view.mark(seat)
            return f"{chance_to_reach(mark):.0%} to reach {max(1, mark)}, and a miss costs nothing."
    return "Leaves the trick to the cards and the others' rolls."


def _card(view: DefiView, seat: int, card: str) -> str:
    fighter, force = view.pack.cards[card], view.force[card]
    points = counted(fighter.bn, "BN point")
    if view.taken or not view.trick:
        return f"Leads Force {force}{' and the die' if fighter.die else ''}, with {points} at risk."
    mark = view.mark(seat)
    if force > mark:
        pot = fighter.bn + sum(view.pack.cards[play.card].bn for play in view.trick)
        so_far = " so far" if len(view.trick) + 1 < len(view.seats) else ""
        return f"Force {force} beats {mark}{so_far}, for {counted(pot, 'BN point')}."
    if fighter.die and chance_to_reach(mark):
        return f"The die may take the trick: {chance_to_reach(mark):.0%} to reach {max(1, mark)}."
    if force == mark:
        return f"Ties at Force {force}, for a roll-off."
    return f"Gives up the trick, and {points} with it."
