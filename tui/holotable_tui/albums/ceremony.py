"""A packet that is torn open, and an album that is complete."""

from math import cos, pi, sin

from holotable_core.albums.album import Album, Packet
from holotable_core.albums.rarity import Rarity
from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.messages import Message
from holotable_play.art.albums import wrapper
from holotable_play.art.grids import noise
from holotable_play.words import albums as words
from holotable_tui.albums.faces import FACE_HEIGHT, draw_line_up
from holotable_tui.albums.pockets import draw_any_card, rarity_of
from holotable_tui.drawing.canvas import DOUBLE, ROUND, Canvas
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import fireworks, landscape, stars
from holotable_tui.games.defi.cards import card_width, draw_back

_WIDTH, _HEIGHT, _STRIP = 26, 26, 4  # Of the wrapper and the strip that tears off, in pixels.
_WRAPPER = wrapper()


def draw_packet(canvas: Canvas, album: Album, packet: Packet, opened: float) -> None:
    """`opened` runs from 0 to 1 as the wrapper tears, and then on by 1 as each card turns over."""
    stars(canvas)
    if opened < 1:
        _tear(canvas, opened)
        return
    height = max(9, min(canvas.height - 4, 19))
    row = canvas.middle(canvas.width, height + 3)
    places = row.columns(len(packet.cards), card_width(height) + 4 * (height > 16), gap=3)
    for index, (card, copies, place) in enumerate(zip(packet.cards, packet.copies, places, strict=True)):
        turned = min(1, max(0, opened - 1 - index))
        slot, label = place.split_y(height)
        label.inset(-1).fill("background")
        edge_on = slot.middle(max(2, round(slot.width * abs(cos(pi * turned)))), height)
        if turned < 0.5 or card not in album.rarities:
            draw_back(edge_on)
        elif turned < 1:
            edge_on.fill("surface")
            edge_on.box("gold")
        else:
            is_rare = album.rarities[card] == Rarity.RARE
            if is_rare:
                _sparkle(place, card)
            draw_any_card(slot, album, card, edge=DOUBLE if is_rare else ROUND, ink="gold" if is_rare else "")
            label.centre(1, *rarity_of(album, card))
            if copies == 1:
                label.centre(2, Message("{mark} New! {mark}", mark=" "), "bold background", "green")
            else:
                label.centre(2, Message("A double: you have {copies}", copies=copies), "muted")


def _tear(canvas: Canvas, opened: float) -> None:
    scale = 2 if canvas.height >= _HEIGHT + 4 else 1
    place = canvas.middle(_WIDTH * scale, _HEIGHT * scale // 2)
    strip, body = place.split_y(_STRIP * scale // 2)
    body.part(round(sin(20 * opened)), 0, body.width, body.height).paint(_WRAPPER[_STRIP:], scale)
    x, y = round(opened**2 * canvas.width / 2), -round(opened * 3)
    torn = canvas.part(
        (canvas.width - place.width) // 2 + x,
        (canvas.height - place.height) // 2 + y,
        strip.width,
        strip.height,
    )
    torn.paint(_WRAPPER[:_STRIP], scale)


def _sparkle(canvas: Canvas, card: str) -> None:
    for x in 1, canvas.width - 2:
        canvas.write(x, canvas.height - 2 - noise(card, x) % 2, "✦", "gold")


def draw_completion(canvas: Canvas, album: Album) -> None:
    landscape(canvas, "gold", album.name)
    fireworks(canvas)
    tall = canvas.height >= 30
    page = canvas.middle(canvas.width - 2, FACE_HEIGHT + (18 if tall else 11))
    title, page = page.split_y(8 if tall else 4)
    headline(title, Message("Complete"), "gold")
    text, rivals = page.split_y(-FACE_HEIGHT - 1)
    y = text.paragraph(1, words.completion(album), "bold foreground", centred=True)
    champion = [*RIVALS.values()][-1]
    line = Message("Every last one. Nobody here has ever done that. Now keep hold of them.")
    text.paragraph(y + 1, champion.says(line), centred=True)
    draw_line_up(rivals)
