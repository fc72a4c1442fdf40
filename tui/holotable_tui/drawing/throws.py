"""The die and the spinner, at rest and in motion."""

from collections.abc import Container
from math import cos, sin, tau

from holotable_core.engine.events import Rolled, Spun
from holotable_play.art.dice import PIPS, SECTORS, sector_colour, wheel
from holotable_play.art.grids import noise
from holotable_tui.drawing.canvas import DASHED, Canvas

DIE_WIDTH, DIE_HEIGHT = 9, 5

_TUMBLES = 9


def slowing(progress: float) -> float:
    return 1 - (1 - progress) ** 2


def draw_die(canvas: Canvas, value: int | None, progress: float = 1, colour: str = "foreground") -> None:
    """Before `progress` reaches 1 it is still tumbling. With no value, it waits to be thrown."""
    left = round(_TUMBLES * (1 - slowing(progress)))
    die = canvas.middle(DIE_WIDTH, DIE_HEIGHT)
    if die.height < DIE_HEIGHT:
        die.centre(die.height // 2, f"[ {'?' if left or not value else value} ]", f"bold {colour}")
        return
    if value is None:
        die.fill("background")
        die.box("muted", DASHED)
        die.centre(2, "?", "bold muted")
        return
    if left:
        value = Rolled.faces[noise(left, value) % len(Rolled.faces)]
        spare_x, spare_y = canvas.width - DIE_WIDTH, canvas.height - DIE_HEIGHT
        x = spare_x // 2 + min(spare_x // 2, 1) * (left % 3 - 1)
        die = canvas.part(x, max(0, spare_y // 2 - left % 2), DIE_WIDTH, DIE_HEIGHT)
    die.write(0, 0, "▗" + "▄" * (DIE_WIDTH - 2) + "▖", colour)
    die.write(0, DIE_HEIGHT - 1, "▝" + "▀" * (DIE_WIDTH - 2) + "▘", colour)
    for y in range(1, DIE_HEIGHT - 1):
        die.write(0, y, "▐" + " " * (DIE_WIDTH - 2) + "▌", colour)
    die.inset(1, 1).fill(colour)
    for pip in PIPS[value]:
        die.write(2 + pip % 3 * 2, 1 + pip // 3, "●", "background")


def spinning(value: int, progress: float) -> int:
    """The number under the needle, on its way round twice to the value."""
    return (value - 1 - round(2 * SECTORS * (1 - slowing(progress)))) % SECTORS + 1


def draw_spinner(canvas: Canvas, value: int | None, enough: Container[int] | None = None) -> None:
    """A wheel as large as fits."""
    rows = min(canvas.height, canvas.width // 2)
    canvas = canvas.middle(2 * rows, rows)
    canvas.paint(wheel(rows, value, enough))
    for face in Spun.faces:
        angle = (face - 0.5) / SECTORS * tau
        x, y = rows * (1 + 0.72 * sin(angle)) - len(str(face)) / 2, rows / 2 * (1 - 0.72 * cos(angle))
        ink = "bold background" if face == value else "bold foreground"
        canvas.write(round(x), int(y), str(face), ink, sector_colour(face, value, enough))


def draw_spinner_strip(canvas: Canvas, value: int | None, enough: Container[int] | None = None) -> None:
    """The spinner on one line, for where there is no room for the wheel."""
    x = (canvas.width - 3 * SECTORS - 1) // 2
    for face in Spun.faces:
        colour = "muted" if enough is None else "green" if face in enough else "red"
        if face == value:
            x = canvas.write(x, 0, f"[{face}]", "bold background", "foreground")
        else:
            x = canvas.write(x, 0, f" {face} ", colour)
