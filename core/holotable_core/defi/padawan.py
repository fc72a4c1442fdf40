"""A sensible player of Le défi du Jedi, who looks no further than the trick.

Search plays thousands of games with it for each move, so it works at a glance. Ties go by name, so that
the order of a hand makes no difference.
"""

from collections.abc import Sequence
from math import inf
from typing import Any

from holotable_core.defi.events import CardPlayed, Enlisted, PlanetChosen, RollAccepted, SizeChosen
from holotable_core.defi.pack import LARGEST_ARMY
from holotable_core.defi.state import DefiPosition, chance_to_reach
from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice

_EVEN = 4  # A card with more Force than this tends to bring its own BN points home.
_HOLDS = 0.6  # The chance that a lead outlasts each player who is still to come.


def padawan(view: DefiPosition, choice: Choice) -> Event:
    options: Sequence[Any] = choice.options
    best: Event = options[0]
    if len(options) == 1:
        return best
    kind = type(best)
    if kind is CardPlayed:
        return _lead(view, options) if view.taken or not view.trick else _follow(view, choice.seat, options)
    if kind is Enlisted:
        return _recruit(view, options)
    if kind is PlanetChosen:
        return _planet(view, options)
    if kind is SizeChosen:
        return _size(view, choice.seat, options)
    return RollAccepted(choice.seat)  # A failed roll costs nothing.


def strongest_forces(view: DefiPosition, seat: int, planet: str) -> list[int]:
    """The Force of each fighter in the largest army that a seat could field there, highest first."""
    force = view.pack.force_on[planet]
    return sorted([force[card] for card in view.collections[seat]], reverse=True)[:LARGEST_ARMY]


def _planet(view: DefiPosition, options: Sequence[PlanetChosen]) -> Event:
    """Where its fighters are furthest above the pack's average."""

    def edge(option: PlanetChosen) -> float:
        best = strongest_forces(view, option.seat, option.planet)
        return sum(best) / len(best) - view.pack.mean_force[option.planet]

    return max(options, key=edge)


def _size(view: DefiPosition, seat: int, options: Sequence[SizeChosen]) -> Event:
    """As many as it has fighters that aren't plainly weak here."""
    weak = view.pack.mean_force[view.planet] - 1
    good = sum([force > weak for force in strongest_forces(view, seat, view.planet)])
    return min(options, key=lambda option: abs(option.cards - good))


def _recruit(view: DefiPosition, options: Sequence[Enlisted]) -> Event:
    best, most, worths = options[0], -inf, view.pack.worth_on[view.planet]
    for option in options:
        worth = worths[option.card]
        if worth > most or (worth == most and option.card < best.card):
            best, most = option, worth
    return best


def _lead(view: DefiPosition, options: Sequence[CardPlayed]) -> Event:
    """The leader is easy to answer, so leads something weak and cheap."""
    force, cards = view.force, view.pack.cards
    best, least = options[0], inf
    for option in options:
        cost = 5 * force[option.card] + cards[option.card].bn
        if cost < least or (cost == least and option.card < best.card):
            best, least = option, cost
    return best


def _follow(view: DefiPosition, seat: int, options: Sequence[CardPlayed]) -> Event:
    """The BN points that a card should win or lose now, less what it would be worth later."""
    force, cards, mark = view.force, view.pack.cards, view.mark(seat)
    pot, holds = 0, _HOLDS ** (len(view.seats) - len(view.trick) - 1)
    for play in view.trick:
        pot += cards[play.card].bn
    best, most = options[0], -inf
    for option in options:
        fighter, strength = cards[option.card], force[option.card]
        chance = 1.0 if strength > mark else 0.5 if strength == mark else 0.0
        later = 3 * strength + 0.4 * fighter.bn * (strength - _EVEN)
        if fighter.die:
            chance += (1 - chance) * chance_to_reach(mark)
            later += 7
        gain = (2 * chance * holds - 1) * (pot + fighter.bn) - later
        if gain > most or (gain == most and option.card < best.card):
            best, most = option, gain
    return best
