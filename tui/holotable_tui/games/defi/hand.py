"""The cards at the near edge of the table: a hand, or before the battle a whole collection."""

from holotable_core.albums.rarity import rarities
from holotable_core.defi.state import HIDDEN, DefiView
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import RARITY_MARKS, seat_colour
from holotable_play.art.portraits import FAMILY_COLOURS
from holotable_play.selection import Selection
from holotable_play.words.defi.cards import Stack, hand, stacks_of
from holotable_play.words.defi.table import held
from holotable_play.words.phrases import padded
from holotable_tui.drawing.bars import HIGHLIGHT, window
from holotable_tui.drawing.canvas import HEAVY, ROUND, Canvas
from holotable_tui.drawing.words import shorten, width_of, wrap
from holotable_tui.games.defi.cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    card_width,
    draw_back,
    draw_card,
    draw_card_line,
)
from holotable_tui.table.frame import Frame

_LINE_WIDTH = 34
_BESIDE_A_NAME = 22  # Columns in a row for its key, copies, rarity and figures.
_ONLY_COPY = "!"


def draw_hand(canvas: Canvas, scene: Frame[DefiView]) -> None:
    view, selection, seat = scene.view, scene.selection, scene.seat
    if seat is None:
        _all_hands(canvas, view)
        return
    if scene.covered:
        _cover(canvas, view.names[seat], seat, scene.keys["uncover"])
        return
    title, stacks, planet, is_offered = hand(scene, seat)
    offered = selection if is_offered else None
    if selection and selection.wanted:
        ticked, wanted = len(selection.ticked), selection.wanted
        title = Message("{title}: {ticked} of {wanted} ticked", title=title, ticked=ticked, wanted=wanted)
    canvas.panel(title, "primary" if offered else "line")
    if not stacks:
        canvas.centre(canvas.height // 2, Message("Every card has been played."), "muted")
    if _fit(inside := canvas.inset(1, 1), stacks):
        _spread(inside, view, stacks, planet, offered)
    else:
        _lines(canvas, view, stacks, planet, offered)
    if offered and any(option.is_only_copy for option in offered.prompt.options):
        legend = padded(Message("{mark} your only copy", mark=_ONLY_COPY))
        canvas.part(0, 0, canvas.width - 2, 1).right(0, legend, "bold orange")


def _all_hands(canvas: Canvas, view: DefiView) -> None:
    """For a spectator: a strip for each player, of whole cards if there is room."""
    inside = canvas.panel(Message("All hands"))
    height = max(1, inside.height // len(view.names))
    for seat, name in enumerate(view.names):
        who, strip = inside.part(0, seat * height, inside.width, height).split_x(
            min(16, inside.width // 8 + 1)
        )
        who.spans(0, 0, (shorten(shown_name(name), who.width - 1), f"bold {seat_colour(seat)}"))
        cards = held(view, seat)
        if _fit(strip, stacks := stacks_of(cards)):
            _spread(strip, view, stacks, view.planet, None)
            continue
        width = max(6, min(_LINE_WIDTH, strip.width // max(1, -(-len(cards) // height))))
        for index, card in enumerate(cards):
            row, column = divmod(index, strip.width // width)
            chip = strip.part(column * width, row, width - 1, 1)
            chip.fill(f"{seat_colour(seat)}/16")
            if card == HIDDEN:
                chip.write(0, 0, "╱╲" * width, "violet/45")
            elif width == _LINE_WIDTH:
                draw_card_line(chip, view.pack, card, view.planet)
            else:
                fighter = view.pack.cards[card]
                force = f"{'★' if width > 8 else ''}{fighter.force[view.planet]} " if view.planet else ""
                chip.spans(0, 0, (force, "bold gold"), (view.pack.shown(card), "foreground"))


def _cover(canvas: Canvas, name: str, seat: int, key: str) -> None:
    colour = seat_colour(seat)
    canvas.box(colour)
    cloth = canvas.inset(1, 1)
    for y in range(cloth.height):
        cloth.write(0, y, "░" * cloth.width, f"{colour}/30")
    advice = Message("When the others look away, press {key} or click here to lift the cover.", key=key)
    width = min(cloth.width, max(72, width_of(advice) + 2))
    button = cloth.middle(width, 3 + len(wrap(advice, width - 2)))
    button.on_click("uncover")
    button.fill("background")
    button.box(colour, HEAVY)
    words = button.inset(1, 1)
    words.centre(0, Message("For {player}'s eyes only", player=name), f"bold {colour}")
    words.paragraph(1, advice, centred=True)


def _fit(canvas: Canvas, stacks: list[Stack]) -> bool:
    """Whether whole cards do, if need be with shared edges."""
    return canvas.height >= CARD_HEIGHT and len(stacks) * (CARD_WIDTH - 1) < canvas.width


def _spread(
    canvas: Canvas, view: DefiView, stacks: list[Stack], planet: str, selection: Selection | None
) -> None:
    width = min(card_width(canvas.height), (canvas.width - 1) // max(1, len(stacks)) + 1)
    step = min(width + 1, (canvas.width - width) // max(1, len(stacks) - 1))
    left = (canvas.width - width - step * (len(stacks) - 1)) // 2
    cursor = selection.cursor if selection else None
    for index, (card, copies) in sorted(enumerate(stacks), key=lambda each: each[0] == cursor):
        place = canvas.part(left + index * step, 0, width, canvas.height)
        if card == HIDDEN:
            draw_back(place)
            continue
        is_left_out = selection and selection.wanted and index not in selection.ticked
        ink = "primary" if index == cursor else "line" if is_left_out else ""
        edge = HEAVY if index == cursor else ROUND
        draw_card(place, view.pack, card, planet, edge=edge, ink=ink)
        if count := _count(selection, index, copies):
            foot = place.row(place.height - 1).inset(1)  # In place of the family, which the colour shows too.
            foot.write(0, 0, edge[4] * foot.width, ink or FAMILY_COLOURS[view.pack.cards[card].family])
            foot.centre(0, f" {count} ", "bold background", "orange" if copies == 1 else "foreground")
        if selection:
            place.on_click("pick", index)
            paper = "green" if index in selection.ticked else ""
            place.centre(
                0,
                f" {_tag(selection, index).strip()} ",
                "bold background" if paper else "bold foreground",
                paper,
            )


def _tag(selection: Selection, index: int) -> str:
    tick, hint = "✓" if index in selection.ticked else " ", "◆" if index in selection.hinted else " "
    return f"{tick}{selection.digit(index) or ' '}{hint}"


def _count(selection: Selection | None, index: int, copies: int) -> str:
    """`×3`, or `2/3` once two of them are ticked."""
    if copies == 1:
        return _ONLY_COPY if selection and selection.prompt.options[index].is_only_copy else ""
    return (
        f"{selection.ticked.count(index)}/{copies}"
        if selection and index in selection.ticked
        else f"×{copies}"
    )


def _lines(
    frame: Canvas, view: DefiView, stacks: list[Stack], planet: str, selection: Selection | None
) -> None:
    canvas, rarity = frame.inset(1, 1), rarities(view.pack)
    longest = max(width_of(view.pack.shown(card)) for card in view.pack.cards)
    columns = canvas.columns(max(1, canvas.width // (longest + _BESIDE_A_NAME)), canvas.width, 0)
    shown = window(len(stacks), len(columns) * canvas.height, selection.cursor if selection else 0)
    depth = max(1, -(-len(shown) // len(columns)))
    legend = [
        (Message(" {mark} {text} ", mark=mark, text=each.label), ink)
        for each, (mark, ink) in RARITY_MARKS.items()
    ]
    frame.spans(2, frame.height - 1, *legend)
    if len(shown) < len(stacks):
        place = Message(
            "{first} to {last} of {total} cards", first=shown.start + 1, last=shown.stop, total=len(stacks)
        )
        frame.part(0, 0, frame.width - 2, frame.height).right(
            frame.height - 1, padded(place), "bold foreground"
        )
    for row, index in enumerate(shown):
        (card, copies), line = stacks[index], columns[row // depth].row(row % depth)
        if selection:
            line.on_click("pick", index)
            if index == selection.cursor:
                line.fill(HIGHLIGHT)
                line.write(0, 0, "▸", "primary")
            line.write(1, 0, _tag(selection, index), "bold green")
        line = line.split_x(4 if selection else 1)[1]
        if card == HIDDEN:
            line.write(0, 0, Message("▮ face down"), "muted")
            continue
        count = _count(selection, index, copies)
        line.write(0, 0, f"{count:>3}", "bold orange" if count == _ONLY_COPY else "bold foreground")
        line.write(line.width - 1, 0, *RARITY_MARKS[rarity[card]])
        draw_card_line(line.part(4, 0, line.width - 5, 1), view.pack, card, planet)
