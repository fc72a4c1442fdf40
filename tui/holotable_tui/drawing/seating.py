"""People and droids, seated round the table."""

from collections.abc import Collection, Sequence
from math import cos, sin, tau

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.events import Player
from holotable_core.engine.names import shown_name
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sprites import draw_sprite
from holotable_tui.drawing.title import draw_table

_PERSON = ["..###..", "..###..", "...#...", ".#####.", "#.###.#", "..#.#.."]
_DROID = ["..###..", ".#*#*#.", ".#####.", "#o###o#", "#.###.#", "#..#..#"]
_HEIGHT = 4  # With the name.


def draw_seating(canvas: Canvas, players: Sequence[Player], away: Collection[int] = ()) -> None:
    """Clockwise, from the near side. Those who are `away` are faint."""
    room = canvas.middle(80, 22)
    draw_table(room.middle(room.width * 3 // 5, room.height // 3))
    width = room.width // 3
    for seat, player in enumerate(players):
        angle, colour = tau * seat / len(players), seat_colour(seat)
        x, y = (1 - sin(angle)) / 2 * (room.width - width), (1 + cos(angle)) / 2 * (room.height - _HEIGHT)
        figure, name = room.part(round(x), round(y), width, _HEIGHT).split_y(-1)
        colours = {"#": f"{colour}/30" if seat in away else colour, "o": f"{colour}/50", "*": "background"}
        draw_sprite(figure, _DROID if player.bot and player.bot not in RIVALS else _PERSON, colours)
        name.centre(0, shown_name(player.name), f"bold {colour}")
