"""The board game's table: the board above; the card, the spinner, the players and the story below."""

from holotable_core.engine.events import Spun
from holotable_core.engine.messages import Message
from holotable_core.path.short_pack import short_pack
from holotable_core.path.state import PathView
from holotable_core.path.words import space_name
from holotable_play.words.path.ahead import next_stop
from holotable_play.words.path.drama import fall
from holotable_play.words.path.event_card import enough, event_card, needle
from holotable_play.words.phrases import padded
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.throws import draw_spinner, draw_spinner_strip, spinning
from holotable_tui.drawing.words import width_of
from holotable_tui.games.path.ahead import draw_ahead
from holotable_tui.games.path.board import NEXT_STOP, draw_board, draw_legend, draw_pawns
from holotable_tui.games.path.card_panel import draw_event_card
from holotable_tui.games.path.drama import draw_duel, draw_fall
from holotable_tui.games.path.layout import lay_out
from holotable_tui.games.path.scenery import scenery
from holotable_tui.games.path.scores import draw_scores
from holotable_tui.table.frame import Frame
from holotable_tui.table.panels import draw_story

_WIDE = 120  # From here the spinner has a place of its own.


def draw(canvas: Canvas, scene: Frame[PathView]) -> None:
    view, motion = scene.view, scene.motion
    if text := fall(scene):
        draw_fall(canvas, text, motion.progress if motion else 1)
        return
    # At 80x24 a second line of prompt comes out of the lower half, so that the board stays as it is.
    lower = max(9 if canvas.height >= 21 else 8, min(14, canvas.height * 3 // 8), canvas.height - 38)
    layout = lay_out(view.pack.board, canvas.width - 2, canvas.height - lower - 2)
    # In a small window, the card needs spare rows more than the sky does.
    board, below = canvas.split_y(-lower - (0 if layout.scale.paved else min(3, layout.spare)))
    if len(view.champions) == 2:
        draw_duel(board, scene)
    else:
        board.panel(view.pack.shown(view.pack.name))
        _name_the_next_stop(board.inset(2), view)
        draw_legend(board.row(board.height - 1).inset(1))
        draw_board(board.inset(1, 1), scene)
    _below(below, scene)


def _name_the_next_stop(edge: Canvas, view: PathView) -> None:
    if stop := next_stop(view):
        text = padded(Message("next stop: {space}", space=space_name(view.pack.board.spaces[stop])))
        if width_of(text) + width_of(view.pack.shown(view.pack.name)) + 6 <= edge.width:
            x = edge.right(0, text, "muted")
            edge.write(x - 2, 0, " ")
            edge.write(x - 1, 0, *NEXT_STOP)


def _below(canvas: Canvas, scene: Frame[PathView]) -> None:
    view, card, players = (
        scene.view,
        event_card(scene, scene.selection.ticked if scene.selection else ()),
        len(scene.view.names),
    )
    wide = canvas.width >= _WIDE
    left, right = canvas.split_x(-max(34, canvas.width * (45 if canvas.width >= 150 else 39) // 100))
    if wide or not card:
        wheel, left = left.split_x(min(2 * canvas.height + 2, 28))
        draw_spinner(wheel.panel(Message("Spinner")), _needle(scene), enough(view))
    if not (wide or card):
        draw_story(left, scene)
        draw_scores(right, view)
        return
    scores, story = right.split_y(2 + players * (2 if right.height >= 2 * players + 7 + wide * 2 else 1))
    draw_scores(scores, view)
    draw_story(story, scene)
    if card:
        draw_event_card(left, card, scene)
    else:
        draw_ahead(left, view)
    if not wide and not scene.selection:
        draw_spinner_strip(left.row(left.height - 1), _needle(scene), enough(view))


def _needle(scene: Frame[PathView]) -> int | None:
    event, progress = scene.motion or (None, 1)
    return spinning(event.value, progress) if isinstance(event, Spun) else needle(scene)


def poster(canvas: Canvas) -> None:
    """A small board, and the spinner."""
    canvas = canvas.middle(min(canvas.width, 100), 20)
    place, wheel = canvas.split_x(-2 * min(canvas.height, canvas.width // 6, 13) - 1)
    layout, still = scenery(short_pack(), place.width, place.height)
    place.paste(still)
    draw_pawns(place, layout, (4, 17, 26))
    draw_spinner(wheel.split_x(1)[1], 7)
