"""Typing in the result of a real die or spinner."""

from dataclasses import dataclass

from holotable_core.engine.events import Rolled
from holotable_core.engine.messages import Message
from holotable_play.art.colours import seat_colour
from holotable_play.scene import Prompt
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.words import width_of
from holotable_tui.table.panels import draw_prompt
from holotable_tui.table.prompt import addressed


@dataclass
class TypedThrow:
    """It has no value until a person gives one, so that Enter alone never invents a throw."""

    prompt: Prompt
    value: int | None = None

    @property
    def faces(self) -> list[int]:
        return [option.number for option in self.prompt.options]

    def press(self, key: str) -> None:
        """A digit replaces the last, unless the two make a face, as 1 and 0 do. Any other key clears it."""
        readings = [int(f"{self.value or ''}{key}"), int(key)] if key.isdigit() else []
        self.value = next((value for value in readings if value in self.faces), None)

    def step(self, by: int) -> None:
        if self.value is None:
            self.value = self.faces[0 if by > 0 else -1]
        else:
            self.value = self.faces[(self.faces.index(self.value) + by) % len(self.faces)]


def draw_typed_prompt(canvas: Canvas, typed: TypedThrow, name: str, key: str) -> Canvas:
    """The prompt, with a number to type or click for each face. Returns the room above it."""
    seat, is_a_roll = typed.prompt.seat, isinstance(typed.prompt.options[0].event, Rolled)
    order = (
        Message("Type {player}'s roll:", player=name)
        if is_a_roll
        else Message("Type {player}'s spin:", player=name)
    )
    faces = [
        (f"[{face}]", f"bold {seat_colour(seat)}") if face == typed.value else (f" {face} ", "foreground")
        for face in typed.faces
    ]
    last = (
        (Message("{key} confirms {value}.", key=key, value=typed.value), "bold primary")
        if typed.value
        else (typed.prompt.detail, "foreground")
    )
    above = draw_prompt(canvas, [*addressed(order, seat), *faces, (" ", "foreground"), last])
    x = 1 + sum(width_of(text) for text, _ in addressed(order, seat))
    for face, (text, _) in zip(typed.faces, faces, strict=True):
        canvas.part(x, above.height, len(text), 1).on_click("face", face)
        x += len(text)
    return above
