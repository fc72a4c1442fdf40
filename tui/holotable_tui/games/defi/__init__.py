"""Le défi du Jedi on screen."""

from holotable_core.defi import DEFI
from holotable_core.engine.messages import Message
from holotable_tui.games.defi.catalogue import catalogue
from holotable_tui.games.defi.draw import draw, poster, spoils, stage, totals
from holotable_tui.games.defi.guide import GOAL, GUIDE
from holotable_tui.games.defi.plain import PLAIN
from holotable_tui.games.defi.prompts import pace, prompt, selection
from holotable_tui.table.game_ui import GameUI

DEFI_UI = GameUI(
    game=DEFI,
    pitch=Message("Take tricks, take prisoners, and keep them."),
    goal=GOAL,
    arrows="left",
    secrets=True,
    guide=GUIDE,
    plain=PLAIN,
    draw=draw,
    poster=poster,
    stage=stage,
    prompt=prompt,
    pace=pace,
    totals=totals,
    spoils=spoils,
    catalogue=catalogue,
    is_done=lambda view, seat: seat not in view.seats,
    selection=selection,
)
