"""Le défi du Jedi in words."""

from holotable_core.defi import DEFI
from holotable_core.engine.messages import Message
from holotable_play.words.defi import prompts, table
from holotable_play.words.game_words import GameWords

DEFI_WORDS = GameWords(
    game=DEFI,
    goal=Message("To win, take the tricks that hold the most BN points."),
    secrets=True,
    order=prompts.order,
    options=prompts.options,
    throw=prompts.throw,
    pace=prompts.pace,
    detail=table.detail,
    context=table.context,
    table=table.table,
    stage=table.stage,
    is_done=lambda view, seat: seat not in view.seats,
    totals=table.totals,
    spoils=table.spoils,
)
