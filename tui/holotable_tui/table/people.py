"""Who is at a game across machines, and what they have said."""

from collections.abc import Iterator

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_play.art.colours import seat_colour
from holotable_play.network.session import Session
from holotable_play.people import Remark
from holotable_play.words.people import spectators
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import first_that_fits, shorten, width_of, wrap
from holotable_tui.language import translated

MARKS = {"here": "●", "away": "○", "bot": "◇"}

_LONGEST_NAME = 16


def draw_people(canvas: Canvas, session: Session) -> Canvas:
    """Who is connected and the last line of chat, at the top. Returns the room below."""
    row, below = canvas.split_y(1)
    x = row.spans(1, 0, *_everyone(session, canvas.width - 2))
    if session.chat:
        said = _in_one_line(session.chat[-1])
        if sum(width_of(text) for text, _ in said) < canvas.width - x - 2:
            x = row.write(x, 0, "│ ", "line")
        else:
            (row, below), x = below.split_y(1), 1
        row.spans(x, 0, *said)
    return below


def draw_chat(canvas: Canvas, session: Session, key: str) -> None:
    inside = canvas.panel(Message("Chat"))
    lines: list[list[Span]] = []
    for remark in list(session.chat)[-inside.height :]:
        name, (text, ink) = _in_one_line(remark)
        indent = width_of(name[0])
        for index, part in enumerate(wrap(text, inside.width - indent)):
            lines.append([(" " * indent, ink) if index else name, (part, ink)])
    if not lines:
        inside.paragraph(0, Message("Press {key} to send a message.", key=key), "muted")
    for y, line in enumerate(lines[-inside.height :]):
        inside.spans(0, y, *line)


def _in_one_line(remark: Remark) -> list[Span]:
    name = f"{shorten(remark.name, _LONGEST_NAME)} » "
    return [(name, f"bold {seat_colour(remark.seat)}"), (remark.text, "foreground")]


def _everyone(session: Session, width: int) -> Iterator[Span]:
    """Bots are left out."""
    people = [(seat, each) for seat, each in enumerate(session.attendance.seats) if each != "bot"]
    watching = [spectators(session)] * bool(session.attendance.spectators)
    room = (width - sum(map(width_of, watching))) // max(1, len(people)) - 4
    for seat, presence in people:
        name = shorten(shown_name(session.names[seat]), min(room, _LONGEST_NAME))
        if session.seats == (seat,):
            name = first_that_fits(room, Message("{player} (you)", player=name), name)
        yield f"{MARKS[presence]} ", "green" if presence == "here" else "red"
        yield f"{translated(name)}  ", f"bold {seat_colour(seat)}" if presence == "here" else "muted"
    for text in watching:
        yield from [(text, "muted"), ("  ", "muted")]
