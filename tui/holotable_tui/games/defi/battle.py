"""The middle of the table in a battle: the prisoners, then each trick, then the count."""

from holotable_core.defi.rules import OfferRoll
from holotable_core.defi.state import DefiView
from holotable_core.engine.events import Throw
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_play.art.planets import planet_colour
from holotable_play.words.defi import middle
from holotable_play.words.defi.middle import Place
from holotable_tui.drawing.bars import list_row
from holotable_tui.drawing.canvas import DASHED, DOUBLE, ROUND, Canvas
from holotable_tui.drawing.sky import globe
from holotable_tui.drawing.throws import DIE_HEIGHT, DIE_WIDTH, draw_die, slowing
from holotable_tui.drawing.words import shorten, wrap
from holotable_tui.games.defi.cards import CARD_HEIGHT, CARD_WIDTH, card_width, draw_card, draw_card_line
from holotable_tui.table.frame import Frame

_TALLEST_CARD = 16


def draw_prisoners(canvas: Canvas, scene: Frame[DefiView]) -> None:
    view, (title, places) = scene.view, middle.prisoners(scene.view)
    heading, canvas = canvas.split_y(2 if canvas.height > CARD_HEIGHT + 3 else 1)
    heading.centre(0, title, f"bold {seat_colour(view.victor)}")
    _lay(canvas, view, places)


def draw_trick(canvas: Canvas, scene: Frame[DefiView]) -> None:
    view, stake = scene.view, middle.stake(scene)
    room = min(len(wrap(stake, canvas.width - 2)), 2 if canvas.height > CARD_HEIGHT + 3 else 1)
    canvas, footer = canvas.split_y(-room)
    footer.inset(1).paragraph(0, stake, centred=True)
    choosing = scene.selection is not None and isinstance(view.rule, OfferRoll)
    canvas, side = canvas.split_x(-max(DIE_WIDTH + 3, canvas.width // 5) - 2 * choosing)
    _lay(canvas, view, middle.trick(scene))
    _side(side, scene)


def _lay(canvas: Canvas, view: DefiView, places: list[Place]) -> None:
    height = min(canvas.height - 2, _TALLEST_CARD)
    if height < CARD_HEIGHT or canvas.width // len(places) < CARD_WIDTH + 2:
        _lay_in_lines(canvas, view, places)
        return
    height = min(height, canvas.width // len(places))
    columns = canvas.middle(canvas.width, height + 2).columns(
        len(places), card_width(height), 1 + height // 10
    )
    for place, column in zip(places, columns, strict=True):
        column.centre(0, shown_name(view.names[place.seat]), f"bold {seat_colour(place.seat)}")
        column.centre(height + 1, *place.status)
        slot = column.inset(0, 1)
        slot.box("muted", DASHED)
        if place.card:
            card = slot.part(0, round((1 - slowing(place.arrived)) * height), slot.width, height)
            edge, ink = (DOUBLE, "gold") if place.ahead else (ROUND, "")
            draw_card(card, view.pack, place.card, view.planet, edge=edge, ink=ink)


def _lay_in_lines(canvas: Canvas, view: DefiView, places: list[Place]) -> None:
    """A crowded table: one seat a line."""
    spacing = 2 if canvas.height >= 2 * len(places) else 1
    canvas = canvas.middle(min(canvas.width, 76), spacing * len(places))
    wide = canvas.width >= 60
    for row, place in enumerate(places):
        line = canvas.row(row * spacing)
        line.fill("surface")
        who, line = line.split_x(max(11, min(14, canvas.width - 36)))
        who.spans(0, 0, ("◆" if place.ahead else " ", "gold"))
        who.write(
            1,
            0,
            shorten(shown_name(view.names[place.seat]), who.width - 2),
            f"bold {seat_colour(place.seat)}",
        )
        if wide:
            line, status = line.split_x(-14)
            status.spans(1, 0, place.status)
        if place.card:
            draw_card_line(line, view.pack, place.card, view.planet)
            if place.roll and not wide:
                line.write(line.width - 3, 0, place.roll, "bold background", "foreground")
        else:
            line.spans(0, 0, place.status)


def _side(canvas: Canvas, scene: Frame[DefiView]) -> None:
    """The die while it matters, and otherwise the planet."""
    view, selection = scene.view, scene.selection
    die, caption = canvas.middle(canvas.width, DIE_HEIGHT + 4).split_y(-2)
    if isinstance(throw := middle.die(scene), Throw):
        draw_die(die, throw.value, scene.thrown[1], seat_colour(throw.seat))
        caption.centre(0, shown_name(view.names[throw.seat]), seat_colour(throw.seat))
    elif throw:
        draw_die(die, None)
    else:
        globe(canvas.inset(2), planet_colour(view.planet), view.planet)
    if selection and isinstance(view.rule, OfferRoll):
        caption.fill("surface")
        for index, label in enumerate((Message("Roll"), Message("Don't"))):
            text = selection.label(index, label)
            list_row(caption.row(index), index, selection.cursor).write(0, 0, text, "bold foreground")
