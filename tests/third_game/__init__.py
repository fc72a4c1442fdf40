"""Kessel Run: a tiny third game, which shows all that the engine asks of one."""

from holotable_core.engine.game import Game, Option
from holotable_core.engine.messages import Message
from tests.third_game.rules import EVENTS, KesselPack, KesselView, start
from tests.third_game.story import label, padawan, reason, tell

KESSEL = Game(
    name="kessel",
    title="Kessel Run",
    package=__name__,
    seats=range(2, 5),
    events=EVENTS,
    pack_type=KesselPack,
    view_type=KesselView,
    options=(Option("limit", range(8, 21), 12, Message("The most parsecs that a ship survives.")),),
    start=start,
    tell=tell,
    label=label,
    padawan=padawan,
    reason=reason,
)
