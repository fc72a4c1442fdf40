"""Everyone's skills, dark tiles and gifts."""

from holotable_core.path import words
from holotable_core.path.events import SKILLS, Skill
from holotable_core.path.state import PathView
from holotable_core.path.words import SIDE_NAMES
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import width_of

SKILL_COLOURS: dict[Skill, str] = {
    "logic": "blue",
    "intuition": "green",
    "fighting": "orange",
    "energy": "pink",
}


def draw_scores(canvas: Canvas, view: PathView) -> None:
    """A line for each player. Their gifts go under it if there is room, or else the mover's alone."""
    canvas.panel("Players" if canvas.width >= 44 else "")
    inside = canvas.inset(1, 1)
    letters = 9 if canvas.width >= 68 else 3 if canvas.width >= 44 else 2
    headings = [(skill.title()[:letters], SKILL_COLOURS[skill]) for skill in SKILLS]
    headings += [
        ("points" if letters > 3 else "pts", "foreground"),
        ("dark" if letters > 2 else " ▼", "violet"),
    ]
    widths = [len(text) + 1 for text, _ in headings]
    left = inside.width - sum(widths) - 1
    canvas.spans(left + 1, 0, *[(f" {text}", ink) for text, ink in headings], (" ", "line"))
    depth = min(3, inside.height // len(view.names))
    for seat, name in enumerate(view.names):
        lines = inside.part(0, seat * depth, inside.width, depth)
        pawn, colour = view.pawns[seat], seat_colour(seat)
        lines.write(0, 0, "▸" if seat == view.rule.seat else "", "bold foreground")
        lines.write(1, 0, str(seat + 1), "bold background", colour)
        master = f"  {pawn.master}" if pawn.master and depth == 1 and left >= width_of(name) + 14 else ""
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


def _standing(view: PathView, seat: int, rows: int) -> list[list[Span]]:
    pawn = view.pawns[seat]
    rank: Span = (f"clan {pawn.clan}" if pawn.clan else "youngling", "muted")
    if pawn.side:
        title = words.rank(pawn.side, pawn.place) if pawn.place else SIDE_NAMES[pawn.side]
        rank = title, "bold red" if pawn.side == "sith" else "bold blue"
    gifts = " · ".join(gift for gift in (pawn.master, pawn.lightsaber) if gift)
    if rows > 1:
        return [[rank], [(gifts, "muted")]]
    return [
        [rank, (f" · {gifts}" if gifts else "", "muted")] if pawn.side or not gifts else [(gifts, "muted")]
    ]
