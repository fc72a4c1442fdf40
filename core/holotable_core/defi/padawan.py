"""A sensible player of Le défi du Jedi, who looks no further than the trick.

Search plays thousands of games with it for each move, so it works at a glance. Ties go by name, so that
the order of a hand makes no difference.
"""

from collections.abc import Sequence
from typing import Any

from holotable_core.defi.events import CardPlayed, Enlisted, PlanetChosen, RollAccepted, SizeChosen
from holotable_core.defi.pack import LARGEST_ARMY
from holotable_core.defi.state import DefiView
from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice

DIE = 1.5  # What the die symbol is worth, in Force.
BN = 0.1  # And a BN point.
FAIR_MARK = 4  # The highest that the die reaches half of the time.


def padawan(view: DefiView, choice: Choice) -> Event:
    options: Sequence[Any] = choice.options
    best: Event = options[0]
    if len(options) == 1:
        return best
    kind = type(best)
    if kind is CardPlayed:
        return _card(view, choice.seat, options)
    if kind is Enlisted:
        return _strongest(view, options)
    if kind is PlanetChosen:
        return _planet(view, options)
    if kind is SizeChosen:
        return _size(view, choice.seat, options)
    return RollAccepted(choice.seat)  # A failed roll costs nothing.


def strongest_forces(view: DefiView, seat: int, planet: str) -> list[int]:
    """The Force of each fighter in the largest army that a seat could field there, highest first."""
    force = view.pack.force_on[planet]
    return sorted([force[card] for card in view.collections[seat]], reverse=True)[:LARGEST_ARMY]


def _planet(view: DefiView, options: Sequence[PlanetChosen]) -> Event:
    """Where its fighters are furthest above the pack's average."""

    def edge(option: PlanetChosen) -> float:
        best = strongest_forces(view, option.seat, option.planet)
        return sum(best) / len(best) - _average(view.pack.force_on[option.planet])

    return max(options, key=edge)


def _average(force: dict[str, int]) -> float:
    return sum(force.values()) / len(force)


def _size(view: DefiView, seat: int, options: Sequence[SizeChosen]) -> Event:
    """As many as it has fighters that are better than average here."""
    average = _average(view.force)
    good = sum([force > average for force in strongest_forces(view, seat, view.planet)])
    return min(options, key=lambda option: abs(option.cards - good))


def _strongest(view: DefiView, options: Sequence[Enlisted | CardPlayed]) -> Event:
    force, cards = view.force, view.pack.cards
    best, most = options[0], -1.0
    for option in options:
        fighter = cards[option.card]
        worth = force[option.card] + (DIE if fighter.die else 0.0) + BN * fighter.bn
        if worth > most or (worth == most and option.card > best.card):
            best, most = option, worth
    return best


def _card(view: DefiView, seat: int, options: Sequence[CardPlayed]) -> Event:
    """Lead strongly. Win as cheaply as is safe; or else try the die; or else give away little."""
    if view.taken or not view.trick:
        return _strongest(view, options)
    force, cards, mark = view.force, view.pack.cards, view.mark(seat)
    if winners := [o for o in options if force[o.card] > mark]:
        if len(view.trick) + 1 < len(view.seats):
            return _strongest(view, winners)
        return min([(force[o.card] - 2 * BN * cards[o.card].bn, o.card, o) for o in winners])[-1]
    hopefuls = [o for o in options if force[o.card] == mark or (cards[o.card].die and mark <= FAIR_MARK)]
    return min([(cards[o.card].bn + force[o.card], o.card, o) for o in hopefuls or options])[-1]
