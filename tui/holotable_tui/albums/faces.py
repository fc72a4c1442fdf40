"""The rivals' portraits."""

from holotable_core.albums.rivals import RIVALS, Rival
from holotable_play.art.albums import face
from holotable_tui.drawing.canvas import Canvas

FACE_WIDTH, FACE_HEIGHT = 14, 7
RIVAL_COLOURS = dict(zip(RIVALS, ("green", "red", "pink", "teal", "blue", "violet"), strict=True))


def draw_face(canvas: Canvas, rival: Rival) -> None:
    """Twice the size where there is room."""
    scale = 2 if canvas.width >= 2 * FACE_WIDTH and canvas.height >= 2 * FACE_HEIGHT else 1
    canvas.paint(face(rival), scale)


def draw_line_up(canvas: Canvas) -> None:
    """As many of the rivals as fit, side by side over their names."""
    rivals = list(RIVALS.values())[-max(1, canvas.width // (FACE_WIDTH + 1)) :]
    row = canvas.middle(canvas.width, FACE_HEIGHT + 1)
    for rival, place in zip(rivals, row.columns(len(rivals), FACE_WIDTH + 4), strict=True):
        draw_face(place.split_y(-1)[0], rival)
        place.centre(FACE_HEIGHT, rival.name, f"bold {RIVAL_COLOURS[rival.key]}")
