"""The board: its track, its coloured spaces, its names and its pawns."""

from collections import defaultdict
from collections.abc import Sequence

from holotable_core.engine.messages import Message
from holotable_core.path.board import RED, Board, Kind, Track
from holotable_core.path.events import ClanChosen, LaneChosen, Moved
from holotable_core.path.pack import PathPack
from holotable_core.path.rules.turn import ChooseLane, Walk
from holotable_core.path.state import PathView
from holotable_play.art.colours import SPACE_COLOURS, seat_colour
from holotable_play.words.path.ahead import next_stop
from holotable_play.words.phrases import padded
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import capitalized, width_of
from holotable_tui.games.path.layout import Layout, Scale
from holotable_tui.language import translated
from holotable_tui.table.frame import Frame

# For each space that isn't red, its entry in the legend, which begins with its letter.
SPACES: dict[Kind, Message] = {
    # Translators: the board's legend: a letter that no other space has, then a word of about 8 letters.
    "lesson": Message("L lesson"),
    # Translators: the board's legend: a letter that no other space has, then a word of about 8 letters.
    "mission": Message("M mission"),
    # Translators: the board's legend: a letter that no other space has, then a word of about 8 letters.
    "challenge": Message("C challenge"),
    # Translators: the board's legend: a letter that no other space has, then a word of about 8 letters.
    "training": Message("T training"),
    # Translators: the board's legend: a letter that no other space has, then a word of about 8 letters.
    "dark": Message("D dark"),
    # Translators: the board's legend: a letter that no other space has, then a word of about 8 letters.
    "atonement": Message("A atone"),
    # Translators: the board's legend: a letter that no other space has, then a word of about 8 letters.
    "trial": Message("X trial"),
}
NEXT_STOP = "!"

_LANDMARKS: dict[Kind, Message] = {
    "jedi_trial": Message("Jedi Trial"),
    "lightsaber": Message("Lightsaber"),
    "trials": Message("The Trials"),
    "final_trial": Message("Final Trial"),
    "start": Message("Start"),
}


def letter_of(kind: Kind) -> tuple[str, str]:
    """A space's letter and colour."""
    if kind in RED:
        return "★" if kind == "final_trial" else "■", "red"
    if kind in SPACES:
        return translated(SPACES[kind])[0], SPACE_COLOURS[kind]
    return "►" if kind == "start" else "·", "muted"


def _inks(colour: str, width: int = 1) -> tuple[str, str]:
    """The ink and paper of a space."""
    if colour == "red" and width > 1:
        return "bold foreground", "red/75"
    return f"bold {colour}", f"{colour}/{16 if colour == 'muted' else 28}"


def draw_legend(canvas: Canvas) -> None:
    legend = [(*letter_of(kind), translated(entry)[2:]) for kind, entry in SPACES.items()]
    legend.append(("■", "red", Message("stop")))
    x = max(0, canvas.width - sum(width_of(word) + 3 for *_, word in legend) - 1) // 2
    x = canvas.write(x, 0, " ")
    for letter, colour, word in legend:
        x = canvas.write(x, 0, letter, *_inks(colour))
        x = canvas.write(x, 0, padded(word), "muted")


def draw_board(canvas: Canvas, layout: Layout, scene: Frame[PathView]) -> None:
    """If it can't all fit, it follows the pawn whose turn it is."""
    view, board = scene.view, scene.view.pack.board
    places = _places(scene)
    x, y = layout.spaces[places[view.rule.seat]]
    left, top = _offset(x, layout.width, canvas.width), _offset(y, layout.height, canvas.height)
    sheet = canvas.part(left, top, layout.width, layout.height)
    highlighted = _highlighted(scene)
    offered = view.lanes_ahead(view.rule.seat) if highlighted else ()
    draw_track(sheet, layout, view.pack, highlighted, offered)
    if stop := next_stop(view):
        _tile(sheet, layout, stop, NEXT_STOP, "bold background", "red")
    for lane in offered:
        if isinstance(view.rule, ChooseLane):
            landing = board.walk(places[view.rule.seat], view.rule.steps, lane)[-1]
            letter = letter_of(board.spaces[landing].kind)[0]
            paper = "primary" if lane == highlighted else "foreground"
            _tile(sheet, layout, landing, letter if letter.isalpha() else "◆", "bold background", paper)
    if layout.scale.depth > 1:
        stars(canvas, clearance=4)
    sharing = defaultdict(list)
    for seat in view.order(view.rule.seat):
        sharing[places[seat]].append(seat)
    for space, seats in reversed(sharing.items()):
        draw_pawns(sheet, layout, space, sorted(seats))


def _offset(focus: int, size: int, room: int) -> int:
    return (room - size) // 2 if size <= room else -min(max(0, focus - room // 2), size - room)


def _places(scene: Frame[PathView]) -> list[int]:
    """Where each pawn stands, one of them perhaps part of the way through its walk."""
    view, motion = scene.view, scene.motion
    places = [pawn.space for pawn in view.pawns]
    if motion and isinstance(motion.event, Moved) and isinstance(view.rule, Walk):
        route = view.rule.route(view)
        places[view.rule.seat] = route[min(len(route) - 1, int(motion.progress * len(route)))]
    return places


def _highlighted(scene: Frame[PathView]) -> Track | None:
    match scene.selection.highlighted if scene.selection else None:
        case LaneChosen(_, name) | ClanChosen(_, name):
            return scene.view.lane_named(name)
    return None


def draw_track(
    sheet: Canvas,
    layout: Layout,
    pack: PathPack,
    highlighted: Track | None = None,
    offered: Sequence[Track] = (),
) -> None:
    board = pack.board
    for (x, y), glyph in layout.track.items():
        sheet.write(x, y, glyph, "foreground" if glyph in "▼►◄" else "muted/70")
    for lane, (y, gate, end) in layout.stretches.items():
        if lane in offered or _is_dark(board, lane):
            glyph, ink = ("╍", "bold foreground") if lane in offered else ("═", "violet")
            glyph, ink = ("━", "bold primary") if lane == highlighted else (glyph, ink)
            sheet.write(min(gate, end) + 1, y, glyph * (abs(end - gate) - 1), ink)
    for number, space in enumerate(board.spaces):
        letter, colour = letter_of(space.kind)
        if colour != "muted" or layout.scale.pitch > 2:
            _tile(sheet, layout, number, letter, *_inks(colour, layout.scale.pitch - 1))
        else:
            sheet.write(*layout.spaces[number], "•" if space.kind == "blank" else letter, "muted")
    _names(sheet, layout, pack, highlighted)


def _is_dark(board: Board, lane: Track) -> bool:
    return board.is_dark_path(lane) or lane.side == "sith"


def _tile(sheet: Canvas, layout: Layout, space: int, letter: str, ink: str, paper: str) -> None:
    (x, y), (pitch, depth, _) = layout.spaces[space], layout.scale
    sheet.write(x, y, letter.center(pitch - 1), ink, paper)
    if depth > 1 and pitch > 2:
        sheet.write(x, y + 1, "▀" * (pitch - 1), paper)
    if depth > 2:
        sheet.write(x, y - 1, "▄" * (pitch - 1), paper)


def _names(sheet: Canvas, layout: Layout, pack: PathPack, highlighted: Track | None) -> None:
    """Each goes where there is room for it, the landmarks first."""
    board, rise = pack.board, 1 + (layout.scale.depth == 3)

    def caption(space: int, text: str, ink: str) -> None:
        x, y = layout.spaces[space]
        width = width_of(text)
        for left in (x + (layout.scale.pitch - width) // 2, x, x + layout.scale.pitch - 1 - width):
            left = min(max(1, left), layout.width - width - 1)
            if sheet.is_blank(left - 1, y - rise, width + 2) or (
                left == 1 and sheet.is_blank(1, y - rise, width + 1)
            ):
                sheet.write(left, y - rise, text, ink)
                return

    for number, space in enumerate(board.spaces):
        if space.kind in _LANDMARKS:
            caption(
                number, capitalized(_LANDMARKS[space.kind]), "muted" if space.kind == "start" else "bold red"
            )
    for stage in board.stages:
        for lane in stage:
            ink = (
                "bold primary"
                if lane == highlighted
                else f"italic {'violet' if _is_dark(board, lane) else 'muted'}"
            )
            name = translated(pack.shown(lane.name))
            if not _name_on_track(sheet, layout, lane, name, ink):
                caption(lane.spaces[len(lane.spaces) // 2], name, ink)


def _name_on_track(sheet: Canvas, layout: Layout, lane: Track, name: str, ink: str) -> bool:
    """A short lane has room for its name between its last space and the others."""
    if lane not in layout.stretches:
        return False
    y, gate, end = layout.stretches[lane]
    room = abs(end - gate) - len(lane.spaces) * layout.scale.pitch - 1
    first_capital = next((place for place, letter in enumerate(name) if letter.isupper()), 0)
    for text in (f" {name} ", name[first_capital:]):
        if (spare := room - width_of(text)) >= 0:
            left = end - room if end > gate else end + 1
            sheet.write(left + spare // 2, y, text, ink)
            return True
    return False


def draw_pawns(sheet: Canvas, layout: Layout, space: int, seats: list[int]) -> None:
    (x, y), scale = layout.spaces[space], layout.scale
    if len(seats) == 1 and scale.pitch >= 4:
        _figure(sheet, x, y, seats[0], scale)
        return
    # A crowd spills over its neighbours, so a plus between the pawns keeps it to one space.
    x = min(max(0, x + (scale.pitch - 2 * len(seats)) // 2 - 1), layout.width - 2 * len(seats) - 1)
    x = sheet.write(x, y, "▐", seat_colour(seats[0]), "background")
    for seat in seats:
        x = sheet.write(
            x, y, f"{seat + 1}{'' if seat == seats[-1] else '+'}", "bold background", seat_colour(seat)
        )
    sheet.write(x, y, "▌", seat_colour(seats[-1]), "background")


def _figure(sheet: Canvas, x: int, y: int, seat: int, scale: Scale) -> None:
    """A little figure that fills its space: as much of a head, a numbered body and a base as fits."""
    colour = seat_colour(seat)
    figure = {1: ["▟ ▙"], 2: [" ● ", "▟ ▙"], 3: [" ● ", "▟ ▙", "▀▀▀"]}[scale.depth]
    top = y - (scale.depth == 3)
    for row, line in enumerate(figure, top):
        sheet.write(x, row, line.ljust(scale.pitch - 1), f"bold {colour}", "background")
    sheet.write(x + 1, top + (scale.depth > 1), str(seat + 1), "bold background", colour)
