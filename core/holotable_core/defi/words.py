"""The counted things of Le défi du Jedi, to fill the slots of its messages."""

from holotable_core.defi.pack import Family
from holotable_core.engine.messages import Message, plural

FAMILY_NAMES: dict[Family, Message] = {
    "rebel": Message("Rebel"),
    "empire": Message("Empire"),
    "lightsaber": Message("Lightsaber"),
}


def bn_points(count: int) -> Message:
    return plural("{count} BN point", "{count} BN points", count)


def fighters(count: int) -> Message:
    return plural("{count} fighter", "{count} fighters", count)
