"""The two great moments: a fall to the dark side, and the duel."""

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.path.state import PathView
from holotable_play.art.colours import seat_colour
from holotable_play.art.duellists import CROSSING, SIDE_COLOURS, duellist, hood
from holotable_play.art.grids import noise
from holotable_play.words.path import drama
from holotable_play.words.phrases import padded
from holotable_tui.drawing.canvas import DOUBLE, Canvas
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import landscape
from holotable_tui.drawing.words import wrap
from holotable_tui.table.frame import Frame

_BOLTS = 6


def draw_fall(canvas: Canvas, text: tuple[Message, Message, Message], progress: float) -> None:
    heading, fate, future = text
    inside = canvas.inset(1, 1)
    landscape(inside, "red", "the fall")
    _lightning(inside, round(progress * 12))
    canvas.box("red", DOUBLE)
    scale = 2 if inside.height >= 28 else 1
    figure, words = inside.middle(inside.width, 11 * scale + 5).split_y(6 * scale + 1)
    figure.paint(hood(eyes_lit=progress > 0.5), scale)
    title, words = words.split_y(3 * scale + 1)
    headline(title, heading, "red")
    words.centre(1, padded(fate), "bold foreground", "background")
    for y, line in enumerate(wrap(future, words.width - 2), 2):
        words.centre(y, padded(line), "foreground", "background")


def _lightning(canvas: Canvas, flash: int) -> None:
    for bolt in range(_BOLTS):
        side = bolt % 2
        x = noise(bolt, flash) % max(1, canvas.width // 4) + side * canvas.width * 3 // 4
        for y in range(canvas.height * (3 + noise(flash, bolt) % 5) // 8):
            right = noise(bolt, y, flash) % 5 < 2 + side
            canvas.write(x + right, y, "╲" if right else "╱", "violet" if bolt > 1 else "bold foreground")
            x += 1 if right else -1


def draw_duel(canvas: Canvas, scene: Frame[PathView]) -> None:
    view = scene.view
    jedi, sith = drama.champions(scene)
    inside = canvas.inset(1, 1)
    landscape(inside, "violet", "the duel")
    canvas.panel(Message("The duel"), "red")
    arena, rounds = inside.split_y(-2 if inside.height > 9 else -1)
    scale = 2 if arena.height >= 16 and arena.width >= 120 else 1
    clash = bool(scene.motion and round(scene.motion.progress * 9) % 2)
    left, right = [duellist(each.side, armed=each.is_armed, clashing=clash) for each in (jedi, sith)]
    width = len(left[0]) * scale
    floor = arena.middle(2 * width - CROSSING * scale, 8 * scale)
    floor.split_x(width)[0].paint(left, scale)
    floor.split_x(-width)[1].paint(right, scale)
    side = (arena.width - floor.width) // 2
    _champion(arena.split_x(side)[0], view, jedi)
    _champion(arena.split_x(-side)[1], view, sith)
    places = rounds.split_y(-1)[1].columns(view.pack.numbers.duel_rounds, 26)
    for place, outcome in zip(places, drama.rounds(view), strict=True):
        place.fill("surface")
        place.centre(0, *outcome)


def _champion(canvas: Canvas, view: PathView, champion: drama.Champion) -> None:
    seat, side, title, _, figures = champion
    card = canvas.middle(min(canvas.width - 2, 26), len(figures) + 3)
    card.fill("surface")
    inside = card.panel(title, SIDE_COLOURS[side])
    inside.spans(0, 0, (shown_name(view.names[seat]), f"bold {seat_colour(seat)}"))
    for y, (name, figure, counts) in enumerate(figures, 1):
        ink = "bold foreground" if counts else "muted"
        inside.write(0, y, name, ink)
        inside.right(y, str(figure), ink)
