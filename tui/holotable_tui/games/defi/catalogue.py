"""The fighters of a pack, for the card browser."""

from functools import partial

from holotable_core.defi.pack import DefiPack, Fighter
from holotable_core.defi.state import DefiView
from holotable_core.engine.messages import Message
from holotable_play.art.planets import planet_colour
from holotable_play.words.defi.cards import holders
from holotable_tui.drawing.canvas import Span
from holotable_tui.drawing.words import width_of
from holotable_tui.games.defi.cards import draw_card
from holotable_tui.language import translated
from holotable_tui.table.game_ui import Entry


def catalogue(pack: DefiPack, view: DefiView | None) -> tuple[Message, list[Entry]]:
    """In a game, the cards that have been seen come first."""
    planet = view.planet if view else ""
    entries = [
        Entry(
            pack.shown(fighter.name),
            _facts(pack, fighter),
            partial(draw_card, pack=pack, card=fighter.name, planet=planet),
            holders(view, fighter.name) if view else "",
        )
        for fighter in pack.fighters
    ]
    initials = [translated(pack.shown(name))[:2] for name in pack.planets]
    if len(set(initials)) < len(initials) or any(width_of(each) != len(each) for each in initials):
        initials = [str(number) for number in range(1, len(initials) + 1)]
    planets = "".join(f"{each:>3}" for each in initials)
    # Translators: column headings. Keep exactly 6 characters before the slot, with a space if need be.
    heading = Message("BN die{planets}", planets=planets)
    return heading, sorted(entries, key=lambda entry: not entry.holder)


def _facts(pack: DefiPack, fighter: Fighter) -> list[Span]:
    forces = [(f"{fighter.force[planet]:>3}", planet_colour(planet)) for planet in pack.planets]
    return [
        (f"{fighter.bn:>2}", "bold foreground"),
        ("  ● " if fighter.die else "    ", "foreground"),
        *forces,
    ]
