"""The middle of the table in a battle: the prisoners, then each trick, then the count."""

from typing import NamedTuple

from holotable_core.defi.events import CardPlayed
from holotable_core.defi.rules import OfferRoll, PlayCard, RollForTrick, winning
from holotable_core.defi.state import DefiView
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.engine.rules import RollOff
from holotable_play.art.colours import seat_colour
from holotable_play.art.planets import planet_colour
from holotable_play.words.phrases import dotted
from holotable_tui.drawing.bars import list_row
from holotable_tui.drawing.canvas import DASHED, DOUBLE, ROUND, Canvas, Span
from holotable_tui.drawing.sky import globe
from holotable_tui.drawing.throws import DIE_HEIGHT, DIE_WIDTH, draw_die, slowing
from holotable_tui.drawing.words import shorten, wrap
from holotable_tui.games.defi.cards import CARD_HEIGHT, CARD_WIDTH, card_width, draw_card, draw_card_line
from holotable_tui.table.frame import Frame

_TALLEST_CARD = 16


class Place(NamedTuple):
    """One seat's card in the middle, if it is there yet, and what to say under it."""

    seat: int
    card: str | None
    status: Span = ("", "muted")
    ahead: bool = False
    roll: str = ""  # Its die in three cells, for where the status has no room.
    arrived: float = 1  # How far it has slid in.


def draw_prisoners(canvas: Canvas, scene: Frame[DefiView]) -> None:
    view = scene.view
    taken = {prisoner.owner: prisoner.card for prisoner in view.prisoners}
    heading, canvas = canvas.split_y(2 if canvas.height > CARD_HEIGHT + 3 else 1)
    if view.victor is None:
        title = Message("Prisoners: the winner keeps them all")
        heading.centre(heading.height // 3, title, "bold foreground")
        places = [
            Place(seat, taken.get(seat), (Message("at stake") if seat in taken else "", "muted"))
            for seat in view.seats
        ]
    else:
        title = Message("{player} wins the battle", player=view.names[view.victor])
        heading.centre(0, title, f"bold {seat_colour(view.victor)}")
        won, lost = (Message("goes home"), "bold green"), (Message("changes hands"), "bold red")
        places = [Place(s, card, won if s == view.victor else lost) for s, card in taken.items()]
    _lay(canvas, view, sorted(places))


def draw_trick(canvas: Canvas, scene: Frame[DefiView]) -> None:
    view, shown = scene.view, scene.view.pack.shown
    cards = [
        Message("{card} (yours)", card=shown(card))
        if owner == scene.seat and not scene.replay
        else shown(card)
        for card, owner, _ in view.prisoners
    ]
    stake = Message("At stake: {cards}", cards=dotted(*cards))
    room = min(len(wrap(stake, canvas.width - 2)), 2 if canvas.height > CARD_HEIGHT + 3 else 1)
    canvas, footer = canvas.split_y(-room)
    footer.inset(1).paragraph(0, stake, centred=True)
    places = _places(scene)
    choosing = scene.selection is not None and isinstance(view.rule, OfferRoll)
    canvas, side = canvas.split_x(-max(DIE_WIDTH + 3, canvas.width // 5) - 2 * choosing)
    _lay(canvas, view, places)
    _side(side, scene)


def _places(scene: Frame[DefiView]) -> list[Place]:
    view, motion = scene.view, scene.motion
    arriving = motion.event if motion and isinstance(motion.event, CardPlayed) else None
    played = {} if arriving and view.taken else {play.seat: play.card for play in view.trick}
    ahead = () if not played else (view.taken.seat,) if view.taken else winning(view)[0]
    places = [
        Place(seat, played.get(seat), _status(scene, seat, ahead), seat in ahead, _roll(scene, seat))
        if played
        else Place(seat, None)
        for seat in sorted(view.seats)
    ]
    if motion and arriving:
        slid = Place(arriving.seat, arriving.card, arrived=slowing(motion.progress))
        return [slid if place.seat == arriving.seat else place for place in places]
    return places


def _roll(scene: Frame[DefiView], seat: int) -> str:
    if seat in scene.throws:
        return f" {scene.throws[seat]} "
    value = next((roll.value for roll in scene.view.rolls if roll.seat == seat), None)
    return "" if value is None else f"{value} {'✓' if value >= scene.view.mark(seat) else '✗'}"


def _status(scene: Frame[DefiView], seat: int, ahead: tuple[int, ...]) -> Span:
    view = scene.view
    if view.taken and seat in ahead:
        return Message("takes {points} BN", points=view.taken.points), "bold green"
    if seat in scene.throws:
        return Message("roll-off {number}", number=scene.throws[seat]), "bold foreground"
    for roll in view.rolls:
        if roll.seat == seat:
            ink = "bold green" if roll.value >= view.mark(seat) else "red"
            return Message("rolled {number}", number=_roll(scene, seat)), ink
    if seat in ahead:
        return Message("winning") if len(ahead) == 1 else Message("tied"), "bold gold"
    return Message("to play") if view.rule == PlayCard(seat) else "", "foreground"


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
            card = slot.part(0, round((1 - place.arrived) * height), slot.width, height)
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
    throw, progress = scene.thrown
    place = canvas.middle(canvas.width, DIE_HEIGHT + 4)
    die, caption = place.split_y(-2)
    if selection and isinstance(view.rule, OfferRoll):
        draw_die(die, None)
        caption.fill("surface")
        for index, label in enumerate((Message("Roll"), Message("Don't"))):
            text = selection.label(index, label)
            list_row(caption.row(index), index, selection.cursor).write(0, 0, text, "bold foreground")
    elif throw and (progress < 1 or (not scene.throwing and (view.rolls or scene.throws))):
        draw_die(die, throw.value, progress, seat_colour(throw.seat))
        caption.centre(0, shown_name(view.names[throw.seat]), seat_colour(throw.seat))
    elif isinstance(view.rule, RollForTrick | RollOff):
        draw_die(die, None)
    else:
        globe(canvas.inset(2), planet_colour(view.planet), view.planet)
