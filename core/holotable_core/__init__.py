"""Rules and bots. The names here are the public API; every module below is private."""

from holotable_core.bots.match import Tally
from holotable_core.bots.roster import BOTS
from holotable_core.engine.errors import HolotableError, IllegalMoveError, PackError, SetupError
from holotable_core.engine.events import Event
from holotable_core.engine.table import Table
from holotable_core.engine.turn import Bot, Turn
from holotable_core.games import new_table, play_match

__all__ = [
    "BOTS",
    "Bot",
    "Event",
    "HolotableError",
    "IllegalMoveError",
    "PackError",
    "SetupError",
    "Table",
    "Tally",
    "Turn",
    "new_table",
    "play_match",
]
