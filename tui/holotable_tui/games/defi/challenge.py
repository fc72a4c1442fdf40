"""The middle of the table before a battle: the roll-off, the planets, the size of the armies."""

from holotable_core.defi.events import SizeChosen
from holotable_core.defi.state import DefiView
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_play.art.planets import planet_colour
from holotable_play.words.defi import middle
from holotable_tui.drawing.bars import HIGHLIGHT
from holotable_tui.drawing.canvas import HEAVY, ROUND, Canvas
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import globe
from holotable_tui.drawing.throws import DIE_HEIGHT, DIE_WIDTH, draw_die
from holotable_tui.language import translated
from holotable_tui.table.frame import Frame


def grid(canvas: Canvas, count: int, least_width: int, most_width: int, most_height: int) -> list[Canvas]:
    """Equal places, in as few rows as they fit in."""
    rows = -(-count // max(1, (canvas.width + 1) // (least_width + 1)))
    across, height = -(-count // rows), min(most_height, canvas.height // rows)
    canvas = canvas.middle(canvas.width, height * rows)
    lines = [canvas.part(0, row * height, canvas.width, height) for row in range(rows)]
    return [place for line in lines for place in line.columns(across, most_width)][:count]


def draw_roll_off(canvas: Canvas, scene: Frame[DefiView]) -> None:
    """A die for each player."""
    view, throws, (title, seats) = scene.view, scene.throws, middle.roll_off(scene)
    throw, progress = scene.thrown
    heading, canvas = canvas.split_y(max(canvas.height // 3, 4 * (canvas.height > 10)))
    headline(heading, title, "primary")
    places = canvas.middle(canvas.width, DIE_HEIGHT + 2).columns(len(seats), 18, gap=0)
    for seat, place in zip(seats, places, strict=True):
        caption, die = place.split_y(1)
        caption.inset(place.width > DIE_WIDTH).centre(
            0, shown_name(view.names[seat]), f"bold {seat_colour(seat)}"
        )
        if throw and progress < 1 and throw.seat == seat:
            draw_die(die, throw.value, progress, seat_colour(seat))
        else:
            draw_die(die, throws.get(seat), colour=seat_colour(seat))


def draw_planets(canvas: Canvas, scene: Frame[DefiView]) -> None:
    planets, selection = middle.planets(scene.view), scene.selection
    places = grid(canvas, len(planets), max(12, canvas.width // 5), 28, 12)
    for index, (planet, place) in enumerate(zip(planets, places, strict=True)):
        here = selection is not None and index == selection.cursor
        disc, caption = place.split_y(-1)
        globe(disc.inset(0, disc.height > 6), planet_colour(planet), planet)
        if selection:
            place.on_click("pick", index)
        name = scene.view.pack.shown(planet)
        label = translated(selection.label(index, name) if selection else name)
        if here:
            caption.fill(HIGHLIGHT)
        caption.centre(
            0, f"▸ {label}" if here else label, f"bold {'primary' if here else planet_colour(planet)}"
        )


def draw_muster(canvas: Canvas, scene: Frame[DefiView]) -> None:
    """The planet, while the armies are called and chosen."""
    view, selection = scene.view, scene.selection
    above, below = canvas.split_y(-4)
    disc, name = above.split_x(min(above.width // 3, 2 * above.height + 4))
    globe(disc.inset(1, disc.height > 8), planet_colour(view.planet), view.planet)
    headline(name, view.pack.shown(view.planet), planet_colour(view.planet))
    sizes = (
        [option.cards for option in selection.options if isinstance(option, SizeChosen)] if selection else []
    )
    if selection and sizes:
        below.centre(0, Message("How many fighters in each army?"), "bold foreground")
        for index, place in enumerate(below.split_y(1)[1].columns(len(sizes), 7)):
            here = index == selection.cursor
            place.fill("surface")
            place.box("primary" if here else "line", HEAVY if here else ROUND)
            place.centre(1, f"{sizes[index]}{'◆' if index in selection.hinted else ''}", "bold foreground")
            place.on_click("pick", index)
    elif view.size:
        armies, ahead = middle.muster(view)
        below.centre(1, armies, "bold foreground")
        below.centre(2, ahead, "foreground")
