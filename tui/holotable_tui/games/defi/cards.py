"""A fighter, drawn as large as there is room for: with its portrait and every Force, or on one line."""

from holotable_core.defi.pack import DefiPack
from holotable_core.defi.words import FAMILY_NAMES
from holotable_core.engine.messages import Message
from holotable_play.art.planets import planet_colour
from holotable_play.art.portraits import FAMILY_COLOURS
from holotable_play.words.phrases import padded
from holotable_tui.drawing.canvas import ROUND, Canvas
from holotable_tui.drawing.sky import globe
from holotable_tui.drawing.words import first_that_fits, shorten, width_of, wrap
from holotable_tui.games.defi.portraits import PORTRAIT_HEIGHT, draw_portrait
from holotable_tui.language import translated

CARD_HEIGHT = 6  # The least, like the width.
CARD_WIDTH = 10

DIE_SYMBOL = "⚄"

_DIE = f" {DIE_SYMBOL} "


def card_width(height: int) -> int:
    """The width that suits a card of this height."""
    return min(22, max(14, height + 5))


def force_stars(force: int, width: int) -> str:
    stars = ("★" * force).ljust(6, "·")
    return f"{stars} {force}" if len(stars) + 2 <= width else f"★ {force}"


def draw_card(
    canvas: Canvas,
    pack: DefiPack,
    card: str,
    planet: str,
    *,
    edge: str = ROUND,
    ink: str = "",
    variation: bool = False,
) -> None:
    """With no planet chosen, it shows the range of its Force. A `variation` is printed back to front."""
    fighter = pack.cards[card]
    colour = FAMILY_COLOURS[fighter.family]
    canvas.fill("surface")
    canvas.box(ink or colour, edge)
    family = Message("Variation") if variation else FAMILY_NAMES[fighter.family]
    if width_of(family) + 2 < canvas.width:
        canvas.centre(canvas.height - 1, first_that_fits(canvas.width - 2, padded(family), family), colour)
    face = canvas.inset(2 if canvas.width >= 14 else 1, 1)
    points = _points(str(fighter.bn))
    face.write(face.width - width_of(points) if variation else 0, 0, points, "bold foreground")
    if fighter.die:
        face.write(0 if variation else face.width - width_of(_DIE), 0, _DIE, "bold background", "foreground")
    weakest, strongest = min(fighter.force.values()), max(fighter.force.values())
    force = force_stars(fighter.force[planet], face.width) if planet else f"★ {weakest}–{strongest}"
    face.centre(face.height - 1, force, "bold gold")
    _middle(canvas.part(1, 2, canvas.width - 2, canvas.height - 4), pack, card, planet, variation)


def _points(number: str) -> Message:
    return Message("{points} BN", points=number)


def _middle(canvas: Canvas, pack: DefiPack, card: str, planet: str, variation: bool) -> None:
    fighter, name = pack.cards[card], translated(pack.shown(card))
    lines = wrap(name, canvas.width)
    upright = len(fighter.force) + PORTRAIT_HEIGHT + min(2, len(lines))
    columns = 2 if canvas.width >= 12 and canvas.height < upright else 1
    rows = -(-len(fighter.force) // columns)
    if canvas.height >= rows + 2 + (PORTRAIT_HEIGHT if canvas.height < 9 else 0):
        canvas, table = canvas.split_y(-rows - (canvas.height > rows + PORTRAIT_HEIGHT + 2))
        draw_forces(table.inset(table.width > 13), pack, card, planet, columns)
    if canvas.height >= PORTRAIT_HEIGHT + min(2, len(lines)):
        picture, canvas = canvas.split_y(-min(2, canvas.height - PORTRAIT_HEIGHT))
        draw_portrait(picture, fighter, variation=variation)
    if len(lines) > canvas.height:
        lines = _short_name(pack, name, canvas)
    for y, line in enumerate(lines, (canvas.height - len(lines)) // 2):
        canvas.centre(y, line, "bold foreground")


def _short_name(pack: DefiPack, name: str, canvas: Canvas) -> tuple[str, ...]:
    """Whole words that no other card has, such as "Moff Tarkin" or "Luke", if there are any."""
    first, _, rest = name.partition(" ")
    for words in rest, first:
        lines = wrap(words, canvas.width)
        fits = len(lines) <= canvas.height and " ".join(lines) == words
        if fits and sum(words in translated(pack.shown(card)) for card in pack.cards) == 1:
            return lines
    return first, rest


def draw_forces(canvas: Canvas, pack: DefiPack, card: str, planet: str, columns: int) -> None:
    parts = canvas.columns(columns, canvas.width)
    forces = [(translated(pack.shown(each)), each, force) for each, force in pack.cards[card].force.items()]
    for index, (name, each, force) in enumerate(sorted(forces)):
        line = parts[index % columns].row(index // columns)
        here = each == planet
        room = line.right(0, str(force), "bold gold" if here else "foreground") - 1
        if room >= 17:
            room = line.part(0, 0, room, 1).right(0, "★" * force, "gold" if here else "muted") - 1
        label = name[:room] if columns > 1 else name
        line.write(0, 0, shorten(label, room), f"bold {planet_colour(each)}" if here else "muted")


def draw_planet_card(
    canvas: Canvas, pack: DefiPack, planet: str, *, edge: str = ROUND, ink: str = ""
) -> None:
    colour = planet_colour(planet)
    canvas.fill("surface")
    canvas.box(ink or colour, edge)
    canvas.centre(canvas.height - 1, padded(Message("Planet")), colour)
    disc, name = canvas.inset(1, 1).split_y(-2)
    globe(disc.inset(1, disc.height > 7), colour, planet)
    name.paragraph(
        len(wrap(pack.shown(planet), name.width)) < 2, pack.shown(planet), "bold foreground", centred=True
    )


def draw_card_line(canvas: Canvas, pack: DefiPack, card: str, planet: str) -> None:
    fighter = pack.cards[card]
    force = f"★{fighter.force[planet]}" if planet else "  "
    name, figures = canvas.split_x(-13)
    name.spans(0, 0, (pack.shown(card), f"bold {FAMILY_COLOURS[fighter.family]}"))
    figures.spans(1, 0, (force, "bold gold"), (_points(f"{fighter.bn:>3}"), "foreground"))
    if fighter.die:
        figures.write(10, 0, _DIE, "bold background", "foreground")


def draw_back(canvas: Canvas) -> None:
    canvas.fill("surface")
    canvas.box("line")
    face = canvas.inset(1, 1)
    for y in range(face.height):
        face.write(-(y % 2), y, "╱╲" * (face.width // 2 + 1), "violet/45")
    face.centre((face.height - 1) // 2, " ◆ ", "violet")
