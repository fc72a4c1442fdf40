"""The cards that one seat has before it, and those that it has seen."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from holotable_core.defi.events import CardPlayed, Enlisted, PlanetChosen
from holotable_core.defi.pack import DefiPack, Fighter
from holotable_core.defi.rules import Enlist
from holotable_core.defi.state import HIDDEN, DefiView
from holotable_core.defi.words import FAMILY_NAMES
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_play.frame import Frame
from holotable_play.words.defi.table import has_army, held, line_about, planets_in_play, strongest_first

Stack = tuple[str, int]
"""A card, and how many copies of it there are."""


@dataclass(frozen=True, eq=False)
class Face:
    fighter: Fighter
    name: str
    family: Message
    force: str  # On the planet or, before there is one, from its least to its most.
    words: Message  # The same in a sentence.


def face(view: DefiView, card: str, planet: str) -> Face:
    return _face(view.pack, card, planet, planets_in_play(view))


@lru_cache(maxsize=2_000)
def _face(pack: DefiPack, card: str, planet: str, in_play: str | tuple[str, ...]) -> Face:
    fighter = pack.cards[card]
    forces = sorted({fighter.force[planet]} if planet else {*fighter.force.values()})
    force = f"{forces[0]}–{forces[-1]}" if len(forces) > 1 else str(forces[0])
    return Face(
        fighter, pack.shown(card), FAMILY_NAMES[fighter.family], force, line_about(pack, card, in_play)
    )


def seen(view: DefiView) -> list[str]:
    """Each card whose owner is known."""
    return strongest_first(
        view, [*{card for cards in view.collections for card in cards} - {HIDDEN}], view.planet
    )


class Hand(NamedTuple):
    title: Message
    stacks: list[Stack]
    planet: str  # Whose Force to show, if any.
    is_offered: bool  # Its stacks are the options of the choice that is being made.


def hand(frame: Frame[DefiView], seat: int) -> Hand:
    """Before the battle, it is the whole collection."""
    view, picked = frame.view, frame.selection.highlighted if frame.selection else None
    cards, is_offered = held(view, seat), isinstance(picked, Enlisted | CardPlayed)
    if is_offered and isinstance(view.rule, Enlist):  # A log may stop in the middle of an army.
        cards = strongest_first(view, view.reserve(seat), view.planet)
    title = Message("{player}'s collection", player=view.names[seat])
    if has_army(view, seat):
        title = Message("{player}'s hand", player=view.names[seat])
    planet = picked.planet if isinstance(picked, PlanetChosen) else view.planet
    return Hand(title, stacks_of(cards), planet, is_offered)


def stacks_of(cards: list[str]) -> list[Stack]:
    """Cards that are face down don't look alike."""
    return [
        *Counter([card for card in cards if card != HIDDEN]).items(),
        *[(HIDDEN, 1)] * cards.count(HIDDEN),
    ]


def holders(view: DefiView, card: str) -> Message:
    """Who is known to own it."""
    owners = []
    for seat, name in enumerate(view.names):
        if count := view.collections[seat].count(card):
            owner = (
                Message("{player} ×{copies}", player=name, copies=count) if count > 1 else shown_name(name)
            )
            shown = view.victor is None and card in view.shown[seat]
            owners.append(Message("{player} (shown)", player=owner) if shown else owner)
    return Message("{holders}", holders=tuple(owners))
