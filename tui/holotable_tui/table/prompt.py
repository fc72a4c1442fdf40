"""The line under a table that says whose turn it is, and what to do."""

from typing import Any

from holotable_core.engine.messages import Message, sentences
from holotable_play.art.colours import seat_colour
from holotable_play.scene import Prompt
from holotable_play.words.phrases import with_key
from holotable_tui.drawing.canvas import Span
from holotable_tui.drawing.words import shorten, width_of
from holotable_tui.language import translated_parts
from holotable_tui.table.frame import Frame
from holotable_tui.table.panels import last_words

_LONGEST_NAME = 16


def addressed(message: Message, seat: int) -> list[Span]:
    """The start of a prompt, with its player's name in their colour."""
    spans = [
        (shorten(text, _LONGEST_NAME), f"bold {seat_colour(seat)}")
        if slot == "player"
        else (text, "bold foreground")
        for slot, text in translated_parts(message)
    ]
    return [*spans, (" ", "foreground")]


def question_line(scene: Frame[Any], prompt: Prompt) -> list[Span]:
    key = scene.keys["choose"]
    if prompt.kind == "pause":
        return [last_words(scene), (" ", "foreground"), (Message("Press {key}.", key=key), "bold primary")]
    return [*addressed(with_key(prompt, key), prompt.seat), (_detail(scene, prompt), "foreground")]


def _detail(scene: Frame[Any], prompt: Prompt) -> Message:
    selection, keys = scene.selection, scene.keys
    if not selection:
        return prompt.detail
    if scene.advice and scene.advice.kind == "doubt" and sorted(selection.answer) == sorted(prompt.default):
        return Message("Change your move, or press {key} to keep it.", key=keys["choose"])
    if not selection.wanted:
        return prompt.options[selection.cursor].reason
    if selection.is_filled_in:
        return Message("Tick your own with {key}, or send these.", key=keys["tick"])
    gap = selection.wanted - len(selection.ticked)
    if selection.is_a_lot and gap:
        return Message("Pick {number} more.", number=gap)
    if selection.is_a_lot:
        return Message("{left} and {right} change a number. {choose} confirms.", **keys)
    next_step = (
        Message("Tick {number} more.", number=gap) if gap > 0 else Message("{choose} confirms.", **keys)
    )
    if gap < 0:
        next_step = Message("Untick {number} more.", number=-gap)
    return sentences(Message("{tick} ticks or unticks.", **keys), next_step)


def waiting_line(scene: Frame[Any], offer: Message | None, width: int) -> list[Span]:
    """`offer` names a key that would help."""
    ink = (
        "bold orange"
        if scene.phase in ("delayed", "unchecked")
        else f"bold {seat_colour(scene.view.rule.seat)}"
    )
    status = "".join([text for text, _ in addressed(scene.status, 0)]).rstrip()
    if offer:
        return [(status, ink), (" ", "foreground"), (offer, "bold primary")]
    text, last_ink = last_words(scene)
    if not status or scene.phase == "delayed":
        return [(status, ink) if status else (text, last_ink)]
    return [(shorten(text, width - width_of(status) - 4) + "  ", last_ink), (status, ink)]
