"""What speaks for or against an option in Le défi du Jedi, in 60 characters at most."""

from holotable_core.defi import events
from holotable_core.defi.padawan import strongest_forces
from holotable_core.defi.state import DefiView, chance_to_reach
from holotable_core.defi.words import bn_points
from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message


def reason(view: DefiView, event: Event) -> Message:
    match event:
        case events.PlanetChosen(seat, planet):
            best = strongest_forces(view, seat, planet)
            return Message(
                "Your best {size} fighters average Force {force:.1f} there.",
                size=len(best),
                force=sum(best) / len(best),
            )
        case events.SizeChosen(seat, cards):
            weakest = strongest_forces(view, seat, view.planet)[:cards][-1]
            return Message(
                "Your best {size} fighters have Force {force} or more here.", size=cards, force=weakest
            )
        case events.Enlisted(_, card):
            return _enlist(view, card)
        case events.CardPlayed(seat, card):
            return _lead(view, card) if view.taken or not view.trick else _follow(view, seat, card)
        case events.RollAccepted(seat):
            mark = view.mark(seat)
            return Message(
                "{chance:.0%} to reach {least}, and a miss costs nothing.",
                chance=chance_to_reach(mark),
                least=max(1, mark),
            )
    return Message("Leaves the trick to the cards and the others' rolls.")


def _enlist(view: DefiView, card: str) -> Message:
    fighter, force = view.pack.cards[card], view.force[card]
    points = bn_points(fighter.bn)
    if fighter.die:
        return Message("Force {force} here, {points}, and the die symbol.", force=force, points=points)
    return Message("Force {force} here, {points}.", force=force, points=points)


def _lead(view: DefiView, card: str) -> Message:
    fighter, force = view.pack.cards[card], view.force[card]
    points = bn_points(fighter.bn)
    if fighter.die:
        return Message("Leads Force {force} and the die, with {points} at risk.", force=force, points=points)
    return Message("Leads Force {force}, with {points} at risk.", force=force, points=points)


def _follow(view: DefiView, seat: int, card: str) -> Message:
    fighter, force, mark = view.pack.cards[card], view.force[card], view.mark(seat)
    if force > mark:
        pot = bn_points(fighter.bn + sum(view.pack.cards[play.card].bn for play in view.trick))
        if len(view.trick) + 1 < len(view.seats):
            return Message(
                "Force {force} beats {other} so far, for {points}.", force=force, other=mark, points=pot
            )
        return Message("Force {force} beats {other}, for {points}.", force=force, other=mark, points=pot)
    if fighter.die and (chance := chance_to_reach(mark)):
        return Message(
            "The die may take the trick: {chance:.0%} to reach {least}.", chance=chance, least=max(1, mark)
        )
    if force == mark:
        return Message("Ties at Force {force}, for a roll-off.", force=force)
    return Message("Gives up the trick, and {points} with it.", points=bn_points(fighter.bn))
