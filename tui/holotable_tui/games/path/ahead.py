"""Where each spin would take the pawn whose turn it is."""

from itertools import groupby

from holotable_core.engine.events import Spun
from holotable_core.engine.messages import Message
from holotable_core.path.board import Track
from holotable_core.path.rules.turn import Walk
from holotable_core.path.state import PathView
from holotable_core.path.words import space_name
from holotable_play.words.path.table import spin_range
from holotable_tui.drawing.bars import HIGHLIGHT, seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.games.path.board import letter_of
from holotable_tui.games.spacing import padded
from holotable_tui.language import translated


def draw_ahead(canvas: Canvas, view: PathView) -> None:
    seat, board = view.rule.seat, view.pack.board
    inside = canvas.panel(Message("Ahead of {player}", player=view.names[seat]), seat_colour(seat))
    pawn, walk = view.pawns[seat], view.rule if isinstance(view.rule, Walk) else None
    lanes = (walk.lane,) if walk and walk.lane else view.lanes_ahead(seat)
    if halt := _halt(view, seat):
        inside.centre(inside.height // 2, halt, "muted")
        return
    runs = [
        (spaces, [*faces])
        for spaces, faces in groupby(
            Spun.faces, lambda face: [*dict.fromkeys(_landings(view, pawn.space, face, lanes))]
        )
    ]
    labels = [translated(spin_range(faces[0], faces[-1])) for _, faces in runs]
    depth = len(runs) if inside.height >= len(runs) else -(-len(runs) // 2)
    columns = inside.middle(inside.width, depth).columns(-(-len(runs) // depth), inside.width)
    for index, (spaces, faces) in enumerate(runs):
        column = index // depth
        line, widest = columns[column].row(index % depth), max(2, *map(len, labels[column * depth :][:depth]))
        if walk and walk.steps in faces:
            line.fill(HIGHLIGHT)
            line.write(0, 0, "▸", "bold primary")
        spans: list[Span] = []
        for space in [board.spaces[each] for each in spaces]:
            letter, colour = letter_of(space.kind)
            spans += [
                (padded(Message("or")) if spans else "", "line"),
                (f"{letter} ", f"bold {colour}"),
                (space_name(space), "muted"),
            ]
        line.spans(1, 0, (f"{labels[index]:>{widest}}  ", "bold foreground"), *spans)


def _halt(view: PathView, seat: int) -> Message | None:
    """Why no spin would move this pawn, if none would."""
    pawn = view.pawns[seat]
    match view.pack.board.spaces[pawn.space].kind:
        case "final_trial":
            return Message("This player has finished.")
        case "trials" if pawn.side is None:
            return Message("Jedi, or Sith?")
    return Message("The Jedi Trial must be tried again.") if pawn.failures else None


def _landings(view: PathView, start: int, steps: int, lanes: tuple[Track, ...]) -> list[int]:
    """One for each lane of a fork on the way. Past a second fork, they are that fork."""
    board = view.pack.board
    if lanes:
        return [board.walk(start, steps, lane)[-1] for lane in lanes]
    route = board.walk(start, steps)
    if len(route) == steps or board.is_red(route[-1]):
        return route[-1:]
    side = view.pawns[view.rule.seat].side
    onward = tuple(lane for lane in board.exits[route[-1]] if lane.side in (None, side))
    return _landings(view, route[-1], steps - len(route), onward)
