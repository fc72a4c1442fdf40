"""Le défi du Jedi on screen."""

from holotable_core.defi import DEFI
from holotable_tui.defi.catalogue import catalogue
from holotable_tui.defi.guide import GUIDE
from holotable_tui.defi.prompts import ask, pace, prompt
from holotable_tui.defi.table import draw, poster, spoils, stage, totals
from holotable_tui.table.look import Look

DEFI_LOOK = Look(
    game=DEFI,
    pitch="Take tricks, take prisoners, and keep them.",
    arrows="left",
    secrets=True,
    guide=GUIDE,
    draw=draw,
    poster=poster,
    stage=stage,
    prompt=prompt,
    pace=pace,
    totals=totals,
    spoils=spoils,
    catalogue=catalogue,
    is_done=lambda view, seat: seat not in view.seats,
    ask=ask,
)
