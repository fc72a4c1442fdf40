"""The line under a live table that says whose turn it is, and what to do."""

from typing import Any

from holotable_core.bots.moves import is_same
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.engine.rules import Win
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import shorten, width_of
from holotable_tui.table.controller import TableController
from holotable_tui.table.panels import addressed, draw_prompt, last_words
from holotable_tui.table.real_dice import draw_typed_prompt
from holotable_tui.table.scene import Scene


def draw_live_prompt(canvas: Canvas, controller: TableController, scene: Scene[Any]) -> Canvas:
    """Draws it at the bottom, and returns the room above."""
    name = shorten(shown_name(scene.view.names[scene.view.rule.seat]), 16)
    if controller.typed:
        return draw_typed_prompt(
            canvas, controller.typed, name, controller.ui.prompt(scene)[1], scene.keys["choose"]
        )
    return draw_prompt(canvas, _prompt(controller, scene, name, canvas.width))


def _prompt(controller: TableController, scene: Scene[Any], name: str, width: int) -> list[Span]:
    seat, client = scene.view.rule.seat, controller.client
    if controller.waiting == "cover":
        advice = Message("Lift the cover when the others look away.")
        return [*addressed(Message("{player}, it is your turn.", player=name), seat), (advice, "foreground")]
    if controller.waiting == "pause":
        return [
            last_words(scene),
            (" ", "foreground"),
            (Message("Press {key}.", key=scene.keys["choose"]), "bold primary"),
        ]
    if controller.waiting:
        order, detail = controller.ui.prompt(scene)
        if controller.doubt and scene.selection and is_same(scene.selection.answer, controller.doubt.played):
            detail = Message("Change your move, or press {key} to keep it.", key=scene.keys["choose"])
        return [
            *addressed(Message("{player}, {order}", player=name, order=order), seat),
            (detail, "foreground"),
        ]
    if client.public_update.winner is not None or isinstance(scene.view.rule, Win):
        return [last_words(scene)]
    if client.absent == seat and not scene.motion:
        advice = Message("Press {key} to quit, so that they can resume the game.", key=scene.keys["quit"])
        return [*addressed(Message("{player} must choose now.", player=name), seat), (advice, "foreground")]
    if client.public_update.chooser == seat and seat not in client.playing and not scene.motion:
        turn = Message("{player} is thinking…", player=name)
    else:
        turn = Message("{player} is next.", player=name)
    if controller.can_skip_ahead:
        offer = Message("Press {key} to speed through the bots' turns.", key=scene.keys["choose"])
        return [(turn, f"bold {seat_colour(seat)}"), (" ", "foreground"), (offer, "bold primary")]
    text, ink = last_words(scene)
    return [(shorten(text, width - width_of(turn) - 4) + "  ", ink), (turn, f"bold {seat_colour(seat)}")]
