"""A card as an album holds it, with its rarity and its copies, or the gap where it belongs."""

from holotable_core.albums.album import Album
from holotable_core.engine.messages import Message
from holotable_play.art.colours import RARITY_MARKS
from holotable_tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas, Span
from holotable_tui.drawing.sky import globe
from holotable_tui.drawing.words import wrap
from holotable_tui.games.defi.cards import draw_card, draw_planet_card
from holotable_tui.games.defi.portraits import PORTRAIT_HEIGHT, draw_portrait


def rarity_of(album: Album, card: str) -> Span:
    mark, ink = RARITY_MARKS[rarity := album.rarities[card]]
    return Message("{mark} {text}", mark=mark, text=rarity.label), ink


def draw_any_card(
    canvas: Canvas, album: Album, card: str, *, edge: str = ROUND, ink: str = "", variation: bool = False
) -> None:
    if card in album.pack.cards:
        draw_card(canvas, album.pack, card, "", edge=edge, ink=ink, variation=variation)
    else:
        draw_planet_card(canvas, album.pack, card, edge=edge, ink=ink)
    _mark(canvas, album, card)


def draw_pocket(canvas: Canvas, album: Album, card: str, note: str, *, here: bool, variation: bool) -> None:
    """In a gap, the `note` says how it could be filled."""
    if copies := card in album.variations if variation else album.cards[card]:
        edge, ink = (HEAVY, "primary") if here else (ROUND, "")
        draw_any_card(canvas, album, card, edge=edge, ink=ink, variation=variation)
        if copies > 1:
            canvas.write(
                canvas.width - len(tag := f" ×{copies} ") - 1, 0, tag, "bold background", "foreground"
            )
        return
    canvas.box("primary" if here else "line", HEAVY if here else DASHED)
    _mark(canvas, album, card)
    inside = canvas.inset(1, 1)
    name = wrap(album.pack.shown(card), inside.width, 2)
    top = (inside.height - 6) // 2
    shadow = inside.part(0, top, inside.width, PORTRAIT_HEIGHT)
    if fighter := album.pack.cards.get(card):
        draw_portrait(shadow, fighter, as_shadow=True)
    else:
        globe(shadow, "line")
    for y, line in enumerate(name, top + PORTRAIT_HEIGHT + (inside.height > 7)):
        inside.centre(y, line, "muted")
    if note:
        inside.centre(inside.height - 1, note, "teal")


def _mark(canvas: Canvas, album: Album, card: str) -> None:
    if rarity := album.rarities[card]:
        mark, ink = RARITY_MARKS[rarity]
        canvas.write(1, 0, f" {mark} ", ink)
