"""Which colour stands for what. Each is a name, which a front end's theme gives a value."""

from holotable_core.albums.rarity import Rarity
from holotable_core.path.board import Kind
from holotable_core.path.events import Skill

Span = tuple[str, str]
"""Some text, and its ink: a colour, perhaps after "bold" or "italic"."""

SEAT_COLOURS = ("gold", "teal", "pink", "green", "orange", "violet")
SKILL_COLOURS: dict[Skill, str] = {
    "logic": "blue",
    "intuition": "green",
    "fighting": "orange",
    "energy": "pink",
}
SPACE_COLOURS: dict[Kind, str] = {
    "lesson": "blue",
    "mission": "orange",
    "challenge": "pink",
    "training": "green",
    "dark": "violet",
    "atonement": "teal",
    "trial": "gold",
}
RARITY_MARKS: dict[Rarity, Span] = {
    Rarity.COMMON: ("○", "muted"),
    Rarity.UNCOMMON: ("◇", "teal"),
    Rarity.RARE: ("◆", "bold gold"),
}


def seat_colour(seat: int | None) -> str:
    return "foreground" if seat is None else SEAT_COLOURS[seat % len(SEAT_COLOURS)]
