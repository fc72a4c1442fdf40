"""Le défi du Jedi on screen."""

from holotable_core.engine.messages import Message
from holotable_play.words.defi import DEFI_WORDS
from holotable_tui.games.defi.catalogue import catalogue
from holotable_tui.games.defi.draw import draw, poster
from holotable_tui.games.defi.guide import GUIDE
from holotable_tui.table.game_ui import GameUI

DEFI_UI = GameUI(
    **vars(DEFI_WORDS),
    pitch=Message("Take tricks, take prisoners, and keep them."),
    arrows="left",
    guide=GUIDE,
    draw=draw,
    poster=poster,
    catalogue=catalogue,
)
