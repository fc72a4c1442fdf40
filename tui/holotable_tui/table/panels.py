"""What every table has around and on it: the story, a note, the prompt."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from holotable_core.engine.messages import Message
from holotable_play.art.colours import seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import shorten, width_of, wrap
from holotable_tui.table.frame import Frame, Note

_ROOM_FOR_A_BOX = 28


def draw_story(canvas: Canvas, scene: Frame[Any]) -> None:
    """The latest lines, down to only the last. In a replay, a click on one jumps there."""
    canvas.on_click("story")
    canvas = canvas.panel(Message("Story")) if canvas.height >= 6 else canvas.inset(1)
    lines = list(islice(_backwards(scene, canvas.width, canvas.height), canvas.height))
    for y, (position, spans) in enumerate(reversed(lines)):
        canvas.spans(0, y, *spans)
        if scene.replay:
            canvas.row(y).on_click("jump", position)


def _backwards(scene: Frame[Any], width: int, height: int) -> Iterator[tuple[int, list[Span]]]:
    newest = True
    for position, line in reversed(scene.story):
        if line.text and (line.weight != "aside" or scene.replay):
            moment = line.weight == "moment"
            ink = f"bold {seat_colour(line.seat)}" if moment else "foreground" if newest else "muted"
            texts = wrap(line.text, width - 2, height)
            for index in reversed(range(len(texts))):
                mark = " " if index else "◆" if moment else "•"
                yield position, [(f"{mark} ", seat_colour(line.seat)), (texts[index], ink)]
            newest = False
        if line.chapter and height > 4:
            title = shorten(line.chapter, width - 4)
            yield (
                position,
                [("─ ", "line"), (title, "muted"), (" " + "─" * (width - width_of(title) - 3), "line")],
            )


def last_words(scene: Frame[Any]) -> Span:
    """The latest line of the story."""
    for _, line in reversed(scene.story):
        if text := line.text or line.chapter:
            return text, "bold foreground" if line.weight == "moment" else "foreground"
    return Message("The table is set."), "muted"


def draw_note(canvas: Canvas, note: Note | None) -> Canvas:
    """Draws it at the bottom, and returns the room above. A small table can't spare the rows for a box."""
    if note is None:
        return canvas
    boxed = canvas.height >= _ROOM_FOR_A_BOX
    margin = 4 if boxed else width_of(note.title) + 4
    lines = [each for line in note.lines for each in _wrapped(line, canvas.width - margin)]
    above, place = canvas.split_y(-min(len(lines) + 2 if boxed else max(2, len(lines)), canvas.height // 2))
    place.fill(f"{note.colour}/14")
    if boxed:
        place = place.panel(note.title, note.colour)
    else:
        tag, place = place.split_x(margin - 2)
        tag.fill(note.colour)
        tag.write(1, 0, note.title, "bold background")
        place = place.inset(1)
    for y, line in enumerate(lines):
        place.spans(0, y, *line)
    return above


def _wrapped(line: Sequence[Span], width: int) -> list[Sequence[Span]]:
    """A line in one ink is a paragraph. One in several breaks only between them."""
    if len(line) == 1:
        return [[(text, line[0][1])] for text in wrap(line[0][0], width)]
    lines: list[list[Span]] = [[]]
    for text, ink in line:
        if lines[-1] and sum(width_of(each) for each, _ in lines[-1]) + width_of(text) > width:
            lines.append([])
        lines[-1].append((text, ink))
    return [*lines]


def draw_prompt(canvas: Canvas, prompt: Sequence[Span]) -> Canvas:
    """Draws it at the bottom, on a second line if it must, and returns the room above."""
    width = canvas.width - 2
    if sum(width_of(text) for text, _ in prompt) <= width:
        above, line = canvas.split_y(-1)
        line.inset(1).spans(0, 0, *prompt)
        return above
    above, lines = canvas.split_y(-2)
    *head, last = prompt
    if head:
        lines.inset(1).spans(0, 0, *head)
        lines.inset(1).spans(0, 1, last)
    else:
        lines.inset(1).paragraph(0, *last)
    return above
