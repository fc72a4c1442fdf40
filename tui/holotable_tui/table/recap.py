"""Where a saved game stands, as the last of its story."""

from functools import lru_cache
from typing import Any

from holotable_core.engine.messages import Message
from holotable_saves.errors import FileError
from holotable_saves.library.saved_games import Save
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.seating import draw_seating
from holotable_tui.table.frame import Frame
from holotable_tui.table.panels import draw_story

_LONGEST = 3_000  # Records. Reading more would hold up the cursor.


def draw_recap(canvas: Canvas, save: Save) -> None:
    if scene := _last_scene(save):
        draw_story(canvas, scene)
    elif save.has_no_log:
        draw_seating(canvas, save.players)
    else:
        canvas.panel(Message("Story"))
    canvas.on_click("choose")


@lru_cache(maxsize=8)
def _last_scene(save: Save) -> Frame[Any] | None:
    from holotable_replays.playback.timeline import Timeline  # The first frame seldom needs it.

    try:
        timeline = Timeline.open(save.path) if save.records <= _LONGEST else None
    except FileError:
        return None
    return Frame(timeline.table.state.view(()), timeline.story(())) if timeline else None
