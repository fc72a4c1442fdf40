"""How each game looks."""

from holotable_tui.games.defi import DEFI_UI
from holotable_tui.games.path import PATH_UI
from holotable_tui.table.game_ui import GameUI

GAME_UIS: dict[str, GameUI] = {ui.game.name: ui for ui in (DEFI_UI, PATH_UI)}
