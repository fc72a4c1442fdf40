"""Spaces and dots around messages. Unlike an f-string, these keep what is inside translatable."""

from holotable_core.engine.messages import Message


def padded(text: str) -> Message:
    return Message(" {text} ", text=text)


def dotted(*parts: str | None) -> Message:
    """`a · b · c`. Empty parts are left out."""
    return Message("{parts: · }", parts=tuple(filter(None, parts)))
