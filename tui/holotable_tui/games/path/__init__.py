"""A Jedi's Path on screen."""

from holotable_core.engine.messages import Message
from holotable_core.path import PATH
from holotable_tui.games.path.catalogue import catalogue
from holotable_tui.games.path.draw import draw, poster, stage, totals
from holotable_tui.games.path.guide import GOAL, GUIDE
from holotable_tui.games.path.plain import PLAIN
from holotable_tui.games.path.prompts import pace, prompt, selection
from holotable_tui.table.game_ui import GameUI

PATH_UI = GameUI(
    game=PATH,
    pitch=Message("Spin, train, and resist the dark side. Or don't."),
    goal=GOAL,
    arrows="up",
    secrets=False,
    guide=GUIDE,
    plain=PLAIN,
    draw=draw,
    poster=poster,
    stage=stage,
    prompt=prompt,
    pace=pace,
    totals=totals,
    catalogue=catalogue,
    is_done=lambda view, seat: view.pawns[seat].place is not None,
    is_finale=lambda view: bool(view.champions),
    selection=selection,
)
