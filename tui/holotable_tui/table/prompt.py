"""The line under a live table that says whose turn it is, and what to do."""

from typing import Any

from holotable_core.engine.messages import Message
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Span
from holotable_tui.drawing.words import shorten, width_of
from holotable_tui.table.controller import TableController
from holotable_tui.table.panels import last_words
from holotable_tui.table.real_dice import order_to_throw
from holotable_tui.table.scene import Scene

_SPACE: Span = (" ", "foreground")


def prompt_for(table: TableController, scene: Scene[Any], width: int) -> list[Span]:
    seat, client = scene.view.rule.seat, table.client
    name, colour = shorten(scene.view.names[seat], 16), f"bold {seat_colour(seat)}"

    def to_player(message: Message) -> list[Span]:
        return [
            *[(text, colour if slot == "player" else "bold foreground") for slot, text in message.parts()],
            _SPACE,
        ]

    if table.waiting == "cover":
        advice = Message("Lift the cover when the others look away.")
        return [*to_player(Message("{player}, it is your turn.", player=name)), (advice, "foreground")]
    if table.waiting == "pause":
        return [
            last_words(scene),
            _SPACE,
            (Message("Press {key}.", key=scene.keys["choose"]), "bold primary"),
        ]
    if table.waiting:
        order, detail = table.ui.prompt(scene)
        if table.typed:
            return [*to_player(order_to_throw(table.typed.question, name)), (detail, "foreground")]
        return [*to_player(Message("{player}, {order}", player=name, order=order)), (detail, "foreground")]
    if client.public.winner is not None:
        return [last_words(scene)]
    if client.absent == seat and not scene.motion:
        advice = Message("Press {key} to quit, so that they can resume the game.", key=scene.keys["quit"])
        return [*to_player(Message("{player} must choose now.", player=name)), (advice, "foreground")]
    if client.public.chooser == seat and client.public.bots[seat] and not scene.motion:
        turn = Message("{player} is thinking…", player=name)
    else:
        turn = Message("{player} is next.", player=name)
    text, ink = last_words(scene)
    return [(shorten(text, width - width_of(turn) - 4) + "  ", ink), (turn, colour)]
