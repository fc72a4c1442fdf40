"""Where each spin would take the pawn whose turn it is."""

from holotable_core.engine.messages import Message
from holotable_core.path.rules.turn import Walk
from holotable_core.path.state import PathView
from holotable_core.path.words import space_name
from holotable_play.art.board import SYMBOLS, space_colour
from holotable_play.art.colours import seat_colour
from holotable_play.words.path.ahead import halt, landings
from holotable_play.words.phrases import padded
from holotable_tui.drawing.bars import HIGHLIGHT
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.language import translated


def draw_ahead(canvas: Canvas, view: PathView) -> None:
    seat, steps = view.rule.seat, view.rule.steps if isinstance(view.rule, Walk) else None
    inside = canvas.panel(Message("Ahead of {player}", player=view.names[seat]), seat_colour(seat))
    if reason := halt(view, seat):
        inside.centre(inside.height // 2, reason, "muted")
        return
    rows = [*landings(view, seat)]
    depth = len(rows) if inside.height >= len(rows) else -(-len(rows) // 2)
    columns = inside.middle(inside.width, depth).columns(-(-len(rows) // depth), inside.width)
    for index, (spins, spaces) in enumerate(rows):
        line = columns[index // depth].row(index % depth)
        if steps in spins:
            line.fill(HIGHLIGHT)
            line.write(0, 0, "▸", "bold primary")
        spans: list[Span] = []
        for space in spaces:
            spans += [
                (padded(Message("or")) if spans else "", "line"),
                (f"{SYMBOLS[space.kind]} ", f"bold {space_colour(space.kind)}"),
                (space_name(space), "muted"),
            ]
        line.spans(1, 0, (f"{translated(rows[index].label):>2}  ", "bold foreground"), *spans)
