"""The two great moments: a fall to the dark side, and the duel."""

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.engine.rules import Finished
from holotable_core.path.events import SKILLS, RoundWon, Side
from holotable_core.path.state import PathView, chance_to_outspin
from holotable_core.path.words import SIDE_NAMES, SKILL_NAMES, dark_tiles
from holotable_play.art.colours import seat_colour
from holotable_play.art.duellists import CROSSING, SIDE_COLOURS, duellist, hood
from holotable_play.art.grids import noise
from holotable_play.words.phrases import padded, percent
from holotable_tui.drawing.canvas import DOUBLE, Canvas, Span
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import landscape
from holotable_tui.drawing.words import wrap
from holotable_tui.table.frame import Frame

_BOLTS = 6


def draw_fall(canvas: Canvas, view: PathView, seat: int, progress: float) -> None:
    inside = canvas.inset(1, 1)
    landscape(inside, "red", "the fall")
    _lightning(inside, round(progress * 12))
    canvas.box("red", DOUBLE)
    scale = 2 if inside.height >= 28 else 1
    figure, words = inside.middle(inside.width, 11 * scale + 5).split_y(6 * scale + 1)
    figure.paint(hood(eyes_lit=progress > 0.5), scale)
    title, words = words.split_y(3 * scale + 1)
    headline(title, Message("The dark side"), "red")
    fate = Message("{player} is now a Sith.", player=view.names[seat])
    future = Message(
        "They keep the power of {tiles}, and take the short, harsh road.",
        tiles=dark_tiles(view.pawns[seat].dark_tiles),
    )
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
    sith, jedi = view.champions
    inside = canvas.inset(1, 1)
    landscape(inside, "violet", "the duel")
    canvas.panel(Message("The duel"), "red")
    arena, rounds = inside.split_y(-2 if inside.height > 9 else -1)
    scale = 2 if arena.height >= 16 and arena.width >= 120 else 1
    clash = bool(scene.motion and round(scene.motion.progress * 9) % 2)
    lull = isinstance(scene.event, RoundWon) and not (scene.throwing or scene.motion)
    victor = view.rounds[-1].seat if lull or isinstance(view.rule, Finished) else None
    left = duellist("jedi", armed=victor != sith, clashing=clash)
    right = duellist("sith", armed=victor != jedi, clashing=clash)
    width = len(left[0]) * scale
    floor = arena.middle(2 * width - CROSSING * scale, 8 * scale)
    floor.split_x(width)[0].paint(left, scale)
    floor.split_x(-width)[1].paint(right, scale)
    side = (arena.width - floor.width) // 2
    _champion(arena.split_x(side)[0], view, jedi, "jedi")
    _champion(arena.split_x(-side)[1], view, sith, "sith")
    _rounds(rounds, view)


def _champion(canvas: Canvas, view: PathView, seat: int, side: Side) -> None:
    """What counts in the duel is in bold: the levels in the skills named, or else their total."""
    figures = [
        (SKILL_NAMES[skill], view.level(seat, skill), skill in view.duel and not view.duel_by_points)
        for skill in SKILLS
    ]
    if view.duel_by_points:
        figures.insert(0, (Message("Points"), view.points(seat), True))  # First, in case the card is cut.
    card = canvas.middle(min(canvas.width - 2, 26), len(figures) + 3)
    card.fill("surface")
    inside = card.panel(SIDE_NAMES[side], SIDE_COLOURS[side])
    inside.spans(0, 0, (shown_name(view.names[seat]), f"bold {seat_colour(seat)}"))
    for y, (name, figure, counts) in enumerate(figures, 1):
        ink = "bold foreground" if counts else "muted"
        inside.write(0, y, name, ink)
        inside.right(y, str(figure), ink)


def _rounds(canvas: Canvas, view: PathView) -> None:
    for index, place in enumerate(canvas.split_y(-1)[1].columns(view.pack.numbers.duel_rounds, 26)):
        place.fill("surface")
        place.centre(0, *_round(view, index))


def _round(view: PathView, index: int) -> Span:
    """Who won it, or else the Sith's chance once its skill is named."""
    if index >= len(view.duel):
        return Message("Round {round}", round=index + 1), "muted"
    skill = view.duel[index]
    if index >= len(view.rounds):
        chance = percent(chance_to_outspin(view.sith_lead(skill)))
        return Message("{skill}: Sith {chance}", skill=SKILL_NAMES[skill], chance=chance), "foreground"
    side: Side = "sith" if view.rounds[index].seat == view.champions[0] else "jedi"
    text = Message("{skill}: {side} ✓", skill=SKILL_NAMES[skill], side=SIDE_NAMES[side])
    return text, f"bold {SIDE_COLOURS[side]}"
