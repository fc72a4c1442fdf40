"""Everyone's skills, dark tiles and gifts."""

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_core.path.events import SKILLS
from holotable_core.path.state import PathView
from holotable_core.path.words import SIDE_NAMES, SKILL_NAMES, rank
from holotable_play.art.colours import SKILL_COLOURS, seat_colour
from holotable_play.words.phrases import dotted
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import width_of
from holotable_tui.language import translated

# Translators: column headings for Logic, Intuition, Fighting and Energy, of exactly 3 letters each.
SKILLS_IN_THREE_LETTERS = Message("Log Int Fig Ene")
# Translators: column headings for Logic, Intuition, Fighting and Energy, of exactly 2 letters each.
_SKILLS_IN_TWO_LETTERS = Message("Lo In Fi En")


def draw_scores(canvas: Canvas, view: PathView) -> None:
    """A line for each player. Their gifts go under it if there is room, or else the mover's alone."""
    canvas.panel(Message("Players") if canvas.width >= 44 else "")
    inside = canvas.inset(1, 1)
    headings = _headings(canvas.width)
    widths = [width_of(text) + 1 for text, _ in headings]
    left = inside.width - sum(widths) - 1
    spaced = [span for text, ink in headings for span in ((" ", ink), (text, ink))]
    canvas.spans(left + 1, 0, *spaced, (" ", "line"))
    depth = min(3, inside.height // len(view.names))
    for seat, name in enumerate(map(shown_name, view.names)):
        lines = inside.part(0, seat * depth, inside.width, depth)
        pawn, colour = view.pawns[seat], seat_colour(seat)
        lines.write(0, 0, "▸" if seat == view.rule.seat else "", "bold foreground")
        lines.write(1, 0, str(seat + 1), "bold background", colour)
        has_room = depth == 1 and left >= width_of(name) + 14
        master = f"  {translated(view.pack.shown(pawn.master))}" if pawn.master and has_room else ""
        lines.part(3, 0, left - 3, 1).spans(0, 0, (name, f"bold {colour}"), (master, "muted"))
        figures = [*view.skills(seat), view.points(seat), f"▼{pawn.dark_tiles}" if pawn.dark_tiles else "·"]
        inks = [
            *["foreground"] * len(SKILLS),
            "bold foreground",
            "bold violet" if pawn.dark_tiles else "line",
        ]
        lines.spans(
            left, 0, *[(str(f).rjust(w), ink) for f, w, ink in zip(figures, widths, inks, strict=True)]
        )
        for y, spans in enumerate(_standing(view, seat, depth - 1), 1):
            lines.spans(3, y, *spans)
    if depth == 1 and inside.height >= len(view.names) + 3:
        _, foot = inside.split_y(-2)
        foot.write(1, 0, str(view.rule.seat + 1), "bold background", seat_colour(view.rule.seat))
        for y, spans in enumerate(_standing(view, view.rule.seat, 2)):
            foot.spans(3, y, *spans)


def _headings(width: int) -> list[Span]:
    skills = [SKILL_NAMES[skill] for skill in SKILLS]
    if width >= 68:
        texts: list[str] = [*skills, Message("points"), Message("dark")]
    elif width >= 44:
        texts = [*translated(SKILLS_IN_THREE_LETTERS).split(), Message("pts"), Message("dark")]
    else:
        texts = [*translated(_SKILLS_IN_TWO_LETTERS).split(), Message("pts"), " ▼"]
    return list(
        zip(texts, [*[SKILL_COLOURS[skill] for skill in SKILLS], "foreground", "violet"], strict=True)
    )


def _standing(view: PathView, seat: int, rows: int) -> list[list[Span]]:
    pawn, shown = view.pawns[seat], view.pack.shown
    title: Span = (
        Message("clan {clan}", clan=shown(pawn.clan)) if pawn.clan else Message("youngling"),
        "muted",
    )
    if pawn.side:
        side = rank(pawn.side, pawn.place) if pawn.place else SIDE_NAMES[pawn.side]
        title = side, "bold red" if pawn.side == "sith" else "bold blue"
    gifts = dotted(*[shown(gift) for gift in (pawn.master, pawn.lightsaber) if gift])
    if rows > 1:
        return [[title], [(gifts, "muted")]]
    if gifts and not pawn.side:
        return [[(gifts, "muted")]]
    return [[title, (f" · {translated(gifts)}" if gifts else "", "muted")]]
