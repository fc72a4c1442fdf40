"""Translated text for Textual's widgets. It is never read as markup, and control codes are spelled out."""

from textual.content import Content

from holotable_core.engine.text import printable
from holotable_tui.drawing.canvas import Span
from holotable_tui.drawing.words import shorten, width_of
from holotable_tui.language import translated


def plain(text: str) -> Content:
    return Content("\n".join(map(printable, translated(text).splitlines())))


def styled(*spans: Span) -> Content:
    """One line, in the same inks as a canvas uses."""
    return Content.assemble(*[(printable(translated(text)), _style(ink)) for text, ink in spans])


def padded_to(text: str, width: int) -> str:
    """A column of a row, which ends in at least one space."""
    text = shorten(text, width - 1)
    return text + " " * (width - width_of(text))


def _style(ink: str) -> str:
    *marks, colour = ink.split()
    return " ".join([*marks, f"${colour}"])
