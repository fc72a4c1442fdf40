"""People and droids, seated round the table."""

from collections.abc import Collection, Sequence
from math import cos, sin, tau

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.events import Player
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_play.art.holotable import round_table, sitter
from holotable_tui.drawing.canvas import Canvas

_HEIGHT = 4  # With the name.


def draw_seating(canvas: Canvas, players: Sequence[Player], away: Collection[int] = ()) -> None:
    """Clockwise, from the near side. Those who are `away` are faint."""
    room = canvas.middle(80, 22)
    room.paint(round_table(room.width * 3 // 5, room.height // 3 * 2))
    width = room.width // 3
    for seat, player in enumerate(players):
        angle, colour = tau * seat / len(players), seat_colour(seat)
        x, y = (1 - sin(angle)) / 2 * (room.width - width), (1 + cos(angle)) / 2 * (room.height - _HEIGHT)
        figure, name = room.part(round(x), round(y), width, _HEIGHT).split_y(-1)
        is_droid = player.bot is not None and player.bot not in RIVALS
        figure.paint(sitter(colour, is_droid=is_droid, is_faint=seat in away))
        name.centre(0, shown_name(player.name), f"bold {colour}")
