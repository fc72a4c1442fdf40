"""How each game looks."""

from holotable_tui.defi import DEFI_LOOK
from holotable_tui.path import PATH_LOOK
from holotable_tui.table.look import Look

LOOKS: dict[str, Look] = {look.game.name: look for look in (DEFI_LOOK, PATH_LOOK)}
