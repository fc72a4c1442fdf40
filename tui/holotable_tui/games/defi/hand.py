"""The cards at the near edge of the table: a hand, or before the battle a whole collection."""

from holotable_core.defi.events import CardPlayed, Enlisted, PlanetChosen
from holotable_core.defi.rules import Enlist
from holotable_core.defi.state import HIDDEN, DefiView
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_tui.drawing.bars import HIGHLIGHT, seat_colour, window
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
from holotable_tui.games.spacing import padded
from holotable_tui.table.scene import Scene, Selection

_LINE_WIDTH = 34


def strongest_first(view: DefiView, cards: list[str], planet: str) -> list[str]:
    """Equals go by the pack's own names, so that each key makes the same move in every language."""

    def rank(card: str) -> tuple[int, int, str]:
        if card == HIDDEN:
            return 1, 0, card
        fighter = view.pack.cards[card]
        return -fighter.force.get(planet, 0), -fighter.bn, card

    return sorted(cards, key=rank)


def draw_hand(canvas: Canvas, scene: Scene[DefiView]) -> None:
    view, selection, seat = scene.view, scene.selection, scene.seat
    if seat is None:
        _all_hands(canvas, view)
        return
    if scene.covered:
        _cover(canvas, view.names[seat], seat, scene.keys["uncover"])
        return
    cards = held(view, seat)
    offered = (
        [option.card for option in selection.options if isinstance(option, Enlisted | CardPlayed)]
        if selection
        else []
    )
    canvas.panel(_title(view, seat, selection), "primary" if offered else "line")
    if not cards:
        canvas.centre(canvas.height // 2, Message("Every card has been played."), "muted")
    planet = (
        selection.highlighted.planet
        if selection and isinstance(selection.highlighted, PlanetChosen)
        else view.planet
    )
    cards, selection = offered or cards, selection if offered else None
    if _fit(inside := canvas.inset(1, 1), cards):
        _spread(inside, view, cards, planet, selection)
    else:
        _lines(canvas, view, cards, planet, selection)


def _title(view: DefiView, seat: int, selection: Selection | None) -> Message:
    title = Message("{player}'s collection", player=view.names[seat])
    if _has_army(view, seat):
        title = Message("{player}'s hand", player=view.names[seat])
    if selection and selection.wanted:
        return Message(
            "{title}: {ticked} of {wanted} ticked",
            title=title,
            ticked=len(selection.ticked),
            wanted=selection.wanted,
        )
    return title


def _has_army(view: DefiView, seat: int) -> bool:
    choosing = isinstance(view.rule, Enlist) and not view.hands[seat]
    return bool(view.size) and view.victor is None and seat in view.seats and not choosing


def held(view: DefiView, seat: int) -> list[str]:
    return strongest_first(
        view, (view.hands if _has_army(view, seat) else view.collections)[seat], view.planet
    )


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
        if _fit(strip, cards):
            _spread(strip, view, cards, view.planet, None)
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


def _fit(canvas: Canvas, cards: list[str]) -> bool:
    """Whether whole cards do, if need be with shared edges."""
    return canvas.height >= CARD_HEIGHT and len(cards) * (CARD_WIDTH - 1) < canvas.width


def _spread(
    canvas: Canvas, view: DefiView, cards: list[str], planet: str, selection: Selection | None
) -> None:
    width = min(card_width(canvas.height), (canvas.width - 1) // max(1, len(cards)) + 1)
    step = min(width + 1, (canvas.width - width) // max(1, len(cards) - 1))
    left = (canvas.width - width - step * (len(cards) - 1)) // 2
    cursor = selection.cursor if selection else None
    for index in sorted(range(len(cards)), key=lambda index: index == cursor):
        place = canvas.part(left + index * step, 0, width, canvas.height)
        if cards[index] == HIDDEN:
            draw_back(place)
            continue
        here, left_out = (
            index == cursor,
            selection is not None and selection.wanted > 0 and index not in selection.ticked,
        )
        ink = "primary" if here else "line" if left_out else ""
        draw_card(place, view.pack, cards[index], planet, edge=HEAVY if here else ROUND, ink=ink)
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


def _lines(frame: Canvas, view: DefiView, cards: list[str], planet: str, selection: Selection | None) -> None:
    canvas = frame.inset(1, 1)
    columns = canvas.columns(max(1, canvas.width // _LINE_WIDTH), canvas.width)
    shown = window(len(cards), len(columns) * canvas.height, selection.cursor if selection else 0)
    depth = max(1, -(-len(shown) // len(columns)))
    if len(shown) < len(cards):
        frame.part(0, 0, frame.width - 2, frame.height).right(
            frame.height - 1,
            padded(
                Message(
                    "{first} to {last} of {total} cards",
                    first=shown.start + 1,
                    last=shown.stop,
                    total=len(cards),
                )
            ),
            "bold foreground",
        )
    for place, index in enumerate(shown):
        line = columns[place // depth].row(place % depth)
        if selection:
            line.on_click("pick", index)
            if index == selection.cursor:
                line.fill(HIGHLIGHT)
            line.spans(
                0,
                0,
                ("▸" if index == selection.cursor else " ", "primary"),
                (_tag(selection, index), "bold green"),
            )
        line = line.split_x(4 if selection else 1)[1]
        if cards[index] == HIDDEN:
            line.write(0, 0, Message("▮ face down"), "muted")
        else:
            draw_card_line(line, view.pack, cards[index], planet)
