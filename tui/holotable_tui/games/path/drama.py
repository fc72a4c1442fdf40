"""The two great moments: a fall to the dark side, and the duel."""

from holotable_core.engine.rules import Finished
from holotable_core.engine.text import counted
from holotable_core.path.events import SKILLS, RoundWon
from holotable_core.path.state import PathView, chance_to_outspin
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import DOUBLE, Canvas
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import landscape, noise
from holotable_tui.drawing.sprites import draw_sprite, mirrored, sprite
from holotable_tui.drawing.words import percent
from holotable_tui.table.scene import Scene

# r robe, s shadow, e eyes, h hilt, b blade, g glow
_HOOD = sprite("""
    ........rrrr........
    ......rrrrrrrr......
    .....rrrrrrrrrr.....
    ....rrrssssssrrr....
    ....rrssssssssrr....
    ...rrrseesseesrrr...
    ...rrssssssssssrr...
    ...rrssssssssssrr...
    ..rrrrssssssssrrrr..
    .rrrrrrssssssrrrrrr.
    rrrrrrrrrssrrrrrrrrr
    rrrrrrrrrrrrrrrrrrrr""")
_DUELLIST = sprite("""
    ...................gb.
    ..................gbg.
    .................gbg..
    .....rrr........gbg...
    ....rrrrr......gbg....
    ....rrsse.....gbg.....
    ....rrsss....gbg......
    ...rrrrrr...gbg.......
    ..rrrrrrrr..hg........
    ..rrrrrrrrrh..........
    ..rrrrrrr.h...........
    .rrrrrrrr.............
    .rrrrrrrrr............
    rrrrr.rrrrr...........
    rrrr...rrrr...........
    sss.....ssss..........""")
_CROSSING = 9  # Columns in which the two blades overlap.
_BOLTS = 6


def draw_fall(canvas: Canvas, view: PathView, seat: int, progress: float) -> None:
    inside = canvas.inset(1, 1)
    landscape(inside, "red", "the fall")
    _lightning(inside, round(progress * 12))
    canvas.box("red", DOUBLE)
    scale = 2 if inside.height >= 28 else 1
    figure, words = inside.middle(inside.width, 11 * scale + 5).split_y(6 * scale + 1)
    colours = {"r": "red/45", "s": "background", "e": "gold" if progress > 0.5 else "background"}
    draw_sprite(figure, _HOOD, colours, scale)
    title, words = words.split_y(3 * scale + 1)
    headline(title, "The dark side", "red")
    dark = counted(view.pawns[seat].dark_tiles, "dark tile")
    words.centre(1, f" {view.names[seat]} is Sith. ", "bold foreground", "background")
    words.centre(
        2, f" They keep the power of {dark}, and take the short, harsh road. ", "foreground", "background"
    )


def _lightning(canvas: Canvas, flash: int) -> None:
    for bolt in range(_BOLTS):
        side = bolt % 2
        x = noise(bolt, flash) % max(1, canvas.width // 4) + side * canvas.width * 3 // 4
        for y in range(canvas.height * (3 + noise(flash, bolt) % 5) // 8):
            right = noise(bolt, y, flash) % 5 < 2 + side
            canvas.write(x + right, y, "╲" if right else "╱", "violet" if bolt > 1 else "bold foreground")
            x += 1 if right else -1


def draw_duel(canvas: Canvas, scene: Scene[PathView]) -> None:
    view = scene.view
    sith, jedi = view.champions
    inside = canvas.inset(1, 1)
    landscape(inside, "violet", "the duel")
    canvas.panel("The duel", "red")
    arena, rounds = inside.split_y(-2 if inside.height > 9 else -1)
    scale = 2 if arena.height >= 16 and arena.width >= 120 else 1
    width = len(_DUELLIST[0]) * scale
    floor = arena.middle(2 * width - _CROSSING * scale, 8 * scale)
    clash = bool(scene.motion and round(scene.motion.progress * 9) % 2)
    lull = isinstance(scene.event, RoundWon) and not (scene.throwing or scene.motion)
    victor = view.rounds[-1].seat if lull or isinstance(view.rule, Finished) else None
    for seat, colour, robe, figure, place in (
        (jedi, "blue", "orange/55", _DUELLIST, floor.split_x(width)[0]),
        (sith, "red", "muted/45", mirrored(_DUELLIST), floor.split_x(-width)[1]),
    ):
        blade = {"b": "foreground", "g": f"{colour}/{100 if clash else 80}"} if victor in (None, seat) else {}
        draw_sprite(place, figure, {"r": robe, "s": "line", "e": colour, "h": "muted", **blade}, scale)
    side = (arena.width - floor.width) // 2
    _champion(arena.split_x(side)[0], view, jedi, "blue")
    _champion(arena.split_x(-side)[1], view, sith, "red")
    _rounds(rounds, view)


def _champion(canvas: Canvas, view: PathView, seat: int, colour: str) -> None:
    card = canvas.middle(min(canvas.width - 2, 26), len(SKILLS) + 3)
    card.fill("surface")
    inside = card.panel(str(view.pawns[seat].side).title(), colour)
    inside.spans(0, 0, (view.names[seat], f"bold {seat_colour(seat)}"))
    for y, skill in enumerate(SKILLS, 1):
        ink = "bold foreground" if skill in view.duel else "muted"
        inside.write(0, y, skill.title(), ink)
        inside.right(y, str(view.level(seat, skill)), ink)


def _rounds(canvas: Canvas, view: PathView) -> None:
    sith, jedi = view.champions
    for index, place in enumerate(canvas.split_y(-1)[1].columns(view.pack.numbers.duel_rounds, 26)):
        text, ink = f"Round {index + 1}", "muted"
        if index < len(view.rounds):
            side = "Sith" if view.rounds[index].seat == sith else "Jedi"
            text, ink = f"{view.duel[index].title()}: {side} ✓", f"bold {'red' if side == 'Sith' else 'blue'}"
        elif index < len(view.duel):
            skill = view.duel[index]
            odds = percent(chance_to_outspin(view.level(sith, skill) - view.level(jedi, skill)))
            text, ink = f"{skill.title()}: Sith {odds}", "foreground"
        place.fill("surface")
        place.centre(0, text, ink)
