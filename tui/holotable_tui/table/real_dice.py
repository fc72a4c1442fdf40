"""Typing in the result of a real die or spinner."""

from dataclasses import dataclass

from holotable_core.engine.events import Rolled
from holotable_core.engine.messages import Message
from holotable_saves.live.protocol import ThrowQuestion
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas


@dataclass
class TypedThrow:
    """It has no value until a person gives one, so that Enter alone never invents a throw."""

    question: ThrowQuestion
    value: int | None = None

    @property
    def faces(self) -> range:
        return self.question.kind.faces

    def press(self, key: str) -> None:
        """A digit replaces the last, unless the two make a face, as 1 and 0 do. Any other key clears it."""
        readings = [int(f"{self.value or ''}{key}"), int(key)] if key.isdigit() else []
        self.value = next((value for value in readings if value in self.faces), None)

    def step(self, by: int) -> None:
        if self.value is None:
            self.value = self.faces[0 if by > 0 else -1]
        else:
            self.value = self.faces[(self.faces.index(self.value) + by) % len(self.faces)]


def order_to_throw(question: ThrowQuestion, name: str) -> Message:
    if question.kind is Rolled:
        return Message("Roll the die for {player}, and type the result.", player=name)
    return Message("Spin the spinner for {player}, and type the result.", player=name)


def draw_faces(canvas: Canvas, typed: TypedThrow, key: str) -> Canvas:
    """Draws a row of numbers to type or click at the bottom, and returns the room above."""
    above, row = canvas.split_y(-1)
    row.fill("surface")
    x = 1
    for face in typed.faces:
        button = row.part(x, 0, 4, 1)
        if face == typed.value:
            button.fill(seat_colour(typed.question.seat))
            button.write(0, 0, f"[{face}]".center(4), "bold background")
        else:
            button.write(0, 0, str(face).center(4), "bold foreground")
        button.on_click("face", face)
        x += 4
    if typed.value:
        row.spans(x + 2, 0, (Message("{key} confirms {value}.", key=key, value=typed.value), "bold primary"))
    else:
        row.spans(x + 2, 0, (Message("Type or click the number."), "muted"))
    return above
