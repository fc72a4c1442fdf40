"""The counted things of Le défi du Jedi, to fill the slots of its messages."""

from holotable_core.engine.messages import Message, plural


def bn_points(count: int) -> Message:
    return plural("{count} BN point", "{count} BN points", count)


def fighters(count: int) -> Message:
    return plural("{count} fighter", "{count} fighters", count)
