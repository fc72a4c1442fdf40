"""A Jedi's Path on screen."""

from holotable_core.path import PATH
from holotable_tui.path.catalogue import catalogue
from holotable_tui.path.guide import GUIDE
from holotable_tui.path.prompts import pace, prompt
from holotable_tui.path.table import draw, poster, stage, totals
from holotable_tui.table.look import Look

PATH_LOOK = Look(
    game=PATH,
    pitch="Spin, train, and resist the dark side. Or don't.",
    arrows="up",
    secrets=False,
    guide=GUIDE,
    draw=draw,
    poster=poster,
    stage=stage,
    prompt=prompt,
    pace=pace,
    totals=totals,
    catalogue=catalogue,
    is_done=lambda view, seat: view.pawns[seat].place is not None,
)
