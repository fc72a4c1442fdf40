"""A Jedi's Path on screen."""

from holotable_core.engine.messages import Message
from holotable_play.words.path import PATH_WORDS
from holotable_tui.games.path.catalogue import catalogue
from holotable_tui.games.path.draw import draw, poster
from holotable_tui.games.path.guide import GUIDE
from holotable_tui.table.game_ui import GameUI

PATH_UI = GameUI(
    **vars(PATH_WORDS),
    pitch=Message("Spin, train, and resist the dark side. Or don't."),
    arrows="up",
    guide=GUIDE,
    draw=draw,
    poster=poster,
    catalogue=catalogue,
)
