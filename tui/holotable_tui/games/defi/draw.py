"""The card table: the middle, the players, the story and a hand."""

from collections.abc import Callable
from itertools import accumulate

from holotable_core.defi import DEFI
from holotable_core.defi.pack import DefiPack, Fighter
from holotable_core.defi.state import DefiView
from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.engine.pack import Pack
from holotable_core.engine.rules import Finished
from holotable_play.art.colours import seat_colour
from holotable_play.art.planets import planet_colour
from holotable_play.words.defi.middle import Showing, showing
from holotable_play.words.defi.table import held
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.sky import landscape, stars
from holotable_tui.drawing.throws import draw_die
from holotable_tui.drawing.words import width_of
from holotable_tui.games.defi.battle import draw_prisoners, draw_trick
from holotable_tui.games.defi.cards import CARD_HEIGHT, card_width, draw_card
from holotable_tui.games.defi.challenge import draw_muster, draw_planets, draw_roll_off
from holotable_tui.games.defi.hand import draw_hand
from holotable_tui.table.frame import Frame
from holotable_tui.table.panels import draw_story


def draw(canvas: Canvas, scene: Frame[DefiView]) -> None:
    view = scene.view
    hand_height = min(18, max(CARD_HEIGHT + 2, canvas.height * 5 // 12))
    if scene.seat is not None:  # One hand can shrink to lines, so the middle comes first.
        hand_height = min(hand_height, max(6, canvas.height - len(view.names) - 4))
    is_public = scene.seat is None and not scene.replay  # As on a television: every hand is elsewhere.
    top, hand = canvas.split_y(canvas.height if is_public else -hand_height)
    middle, side = top.split_x(-max(24, min(46, canvas.width * 29 // 100 + 1)))
    players, story = side.split_y(len(view.names) + 2)
    _middle(middle, scene)
    _players(players, view)
    draw_story(story, scene)
    if not is_public:
        draw_hand(hand, scene)


def _middle(canvas: Canvas, scene: Frame[DefiView]) -> None:
    view = scene.view
    inside = canvas.inset(1, 1)
    if view.planet:
        canvas.panel(view.pack.shown(view.planet), planet_colour(view.planet))
        landscape(inside, planet_colour(view.planet), view.planet)
    else:
        canvas.panel(Message("In orbit"))
        stars(inside)
    drawings: dict[Showing, Callable[[Canvas, Frame[DefiView]], None]] = {
        "roll_off": draw_roll_off,
        "planets": draw_planets,
        "deal": lambda inside, scene: poster(inside, view.pack),
        "muster": draw_muster,
        "trick": draw_trick,
        "prisoners": draw_prisoners,
    }
    drawings[showing(scene)](inside, scene)


def _players(canvas: Canvas, view: DefiView) -> None:
    inside = canvas.panel(Message("Players"))
    campaign, roomy = view.options.battles > 1, canvas.width >= 34
    # Translators: column headings. The fighters won has room for 4 characters, and BN for 2.
    headings = [*[Message("won")] * campaign, Message("BN"), Message("cards") if roomy else "▮"]
    widths = [4] * campaign + [3, 11 if roomy else 3]
    names, figures = inside.split_x(-sum(widths))
    edge = canvas.part(2 + names.width, 0, figures.width + 1, 1)
    edge.fill("background")
    for heading, end in zip(headings, accumulate(widths), strict=True):
        edge.split_x(end)[0].right(0, heading, "muted")
    for seat, name in enumerate(view.names):
        count = len(held(view, seat))
        cards = (
            Message("out") if seat not in view.seats else "▮" * count if roomy and count <= 10 else str(count)
        )
        if seat == view.rule.seat and not isinstance(view.rule, Finished):
            canvas.write(1, seat + 1, "▸", "bold foreground")
        names.spans(
            0, seat, (shown_name(name), f"bold {seat_colour(seat)}" if seat in view.seats else "muted")
        )
        x = figures.write(0, seat, f"{view.gains[seat]:>+4}" if campaign else "")
        figures.write(x, seat, str(view.points[seat]).rjust(3), "bold foreground")
        figures.right(seat, cards, "muted")


def poster(canvas: Canvas, pack: Pack | None = None) -> None:
    """A few cards and the die."""
    pack = pack or DEFI.pack
    assert isinstance(pack, DefiPack)
    height = max(CARD_HEIGHT, min(canvas.height - 1, canvas.width // 4, 15))
    width = card_width(height)
    # The first of each family, if possible with a name on one line, which leaves room for a portrait.
    by_family: dict[str, Fighter] = {}
    for fighter in sorted(pack.fighters, key=lambda fighter: width_of(pack.shown(fighter.name)) > width - 2):
        by_family.setdefault(fighter.family, fighter)
    fighters = list(by_family.values())[: max(1, (canvas.width - 11) // (width - 1))]
    fan = canvas.middle((width - 1) * len(fighters) + 12, height + 1)
    for index, fighter in enumerate(fighters):
        draw_card(
            fan.part(index * (width - 1), (index + 1) % 2, width, height), pack, fighter.name, pack.planets[0]
        )
    draw_die(fan.split_x(-10)[1], 5)
