"""The panel that shows an event card, with the player's options on it."""

from holotable_core.path.state import PathView
from holotable_play.words.path.event_card import EventCard
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sky import landscape
from holotable_tui.drawing.words import capitalized, wrap
from holotable_tui.games.path.choices import draw_rows, lines_of
from holotable_tui.table.frame import Frame


def draw_event_card(canvas: Canvas, card: EventCard, scene: Frame[PathView]) -> None:
    """The options always stay. The text gives way to them, and spare rows become gaps."""
    canvas.fill("surface")
    inside = canvas.panel(capitalized(card.title), card.colour)
    footnote = bool(card.footnote[0])
    lines = len(wrap(card.text, inside.width))
    spare = inside.height - lines_of(list(card.rows), canvas.width - 2) - footnote - lines
    if spare >= 5:
        scenery = canvas.inset(1, 1).split_y(3 - spare)[1]
        landscape(scenery, card.colour, card.title)
    y = int(spare >= 3)
    if (room := lines + min(0, spare)) > 0:
        y = inside.split_y(y + room)[0].paragraph(y, card.text)
    if footnote:
        y += spare >= 4
        inside.spans(0, y, card.footnote)
        y += 1
    if card.rows:
        draw_rows(canvas.inset(1, 1).split_y(y + (spare >= 1))[1], list(card.rows), scene.selection)
