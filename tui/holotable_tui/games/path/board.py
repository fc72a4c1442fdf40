"""The board in play: the pawns and the lanes on offer, over the scenery, and the legend."""

from collections import defaultdict
from collections.abc import Sequence

from holotable_core.engine.messages import Message
from holotable_core.path.board import RED, Kind, Track
from holotable_core.path.state import PathView
from holotable_play.art.board import SYMBOLS, space_colour
from holotable_play.art.colours import seat_colour
from holotable_play.words.path.ahead import next_stop
from holotable_play.words.path.on_the_board import SPACE_WORDS, highlighted_lane, lit_spaces, route
from holotable_play.words.phrases import padded
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.words import width_of
from holotable_tui.games.path.layout import Layout, Spot
from holotable_tui.games.path.scenery import STOP, draw_slab, scenery
from holotable_tui.table.frame import Frame

_LEGEND: dict[Sequence[Kind], Message] = {
    **{(kind,): word for kind, word in SPACE_WORDS.items()},
    RED: Message("stop"),
}
NEXT_STOP = ("!", "bold pupil", "snow")


def draw_legend(canvas: Canvas) -> None:
    width = sum(len(kinds) + width_of(word) + 2 for kinds, word in _LEGEND.items()) + 1
    x = canvas.write(max(0, canvas.width - width) // 2, 0, " ")
    for kinds, word in _LEGEND.items():
        colours = STOP if kinds == RED else (f"bold {space_colour(kinds[0])}", "")
        x = canvas.write(x, 0, "".join(SYMBOLS[kind] for kind in kinds), *colours)
        x = canvas.write(x, 0, padded(word), "muted")


def draw_board(canvas: Canvas, scene: Frame[PathView]) -> None:
    """If it can't all fit, it follows the pawn whose turn it is."""
    view, board = scene.view, scene.view.pack.board
    layout, still = scenery(view.pack, canvas.width, canvas.height)
    places = _places(scene)
    x, y, *_ = layout.spaces[places[view.rule.seat]]
    left, top = _offset(x, layout.width, canvas.width), _offset(y, layout.height, canvas.height)
    sheet = canvas.part(left, top, layout.width, layout.height)
    sheet.paste(still)
    if stop := next_stop(view):
        sheet.write(layout.spaces[stop].middle, layout.spaces[stop].y, *NEXT_STOP)
    if highlighted := highlighted_lane(scene):
        _light_up(sheet, layout, highlighted)
    for space, is_highlighted in lit_spaces(scene).items():
        symbol, paper = SYMBOLS[board.spaces[space].kind], "primary" if is_highlighted else "foreground"
        draw_slab(sheet, layout.scale, layout.spaces[space], symbol, "bold background", paper)
    draw_pawns(sheet, layout, places)


def _light_up(sheet: Canvas, layout: Layout, lane: Track) -> None:
    """A line along its slabs, or between its beads."""
    for space in lane.spaces:
        x, y, width, eastward = layout.spaces[space]
        if layout.scale.paved:
            sheet.part(x, y + 1, width, 1).paint([["primary"] * width])
        else:
            sheet.write(x - 1 if eastward else x + width, y, "━", "bold primary")


def _offset(focus: int, size: int, room: int) -> int:
    return -min(max(0, focus - room // 2), size - room)


def _places(scene: Frame[PathView]) -> list[int]:
    """Where each pawn stands, one of them perhaps part of the way through its walk."""
    view, motion = scene.view, scene.motion
    places = [pawn.space for pawn in view.pawns]
    if motion and (steps := route(scene)):
        places[view.rule.seat] = steps[min(len(steps) - 1, int(motion.progress * len(steps)))]
    return places


def draw_pawns(sheet: Canvas, layout: Layout, places: Sequence[int]) -> None:
    """Pawns that share a space stand side by side, and spill over on the side where there is no other."""
    crowds = defaultdict(list)
    for seat, space in enumerate(places):
        crowds[layout.spaces[space]].append(seat)
    taken = {(spot.middle, spot.y): spot for spot in crowds}
    for spot, seats in crowds.items():
        each = 3 if 3 * len(seats) <= spot.width else 1
        width = each * len(seats)
        left = _room_for(width, spot, {x for (x, y), other in taken.items() if y == spot.y and other != spot})
        taken |= {(x, spot.y): spot for x in range(left, left + width)}
        for x, edge, seat in ((left - 1, "▐", seats[0]), (left + width, "▌", seats[-1])):
            if each == 1 and (x, spot.y) not in taken:
                sheet.write(x, spot.y, edge, seat_colour(seat), "background")
        for index, seat in enumerate(seats):
            figure, colour = sheet.part(left + index * each, spot.y - 1, each, 2), seat_colour(seat)
            if layout.scale.paved:
                figure.write(each // 2 - 1, 0, " ● ", colour, "background")
            figure.write(0, 1, "▟ ▙", colour, "background")
            figure.write(each // 2, 1, str(seat + 1), "bold background", colour)


def _room_for(width: int, spot: Spot, taken: set[int]) -> int:
    """The first column of a crowd. One that is wider than its space keeps clear of its neighbours."""
    centred = spot.x + (spot.width - width) // 2
    if width <= spot.width:
        return centred
    return min(
        range(spot.middle - width + 1, spot.middle + 1),
        key=lambda x: (len(taken.intersection(range(x - 1, x + width + 1))), abs(x - centred)),
    )
