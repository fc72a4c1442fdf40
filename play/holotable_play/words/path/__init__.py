"""A Jedi's Path in words."""

from holotable_core.engine.messages import Message
from holotable_core.path import PATH
from holotable_play.words.game_words import GameWords
from holotable_play.words.path import prompts, table

PATH_WORDS = GameWords(
    game=PATH,
    goal=Message(
        "To win, reach the end with the most skill points. If a Jedi and a Sith get there, they duel."
    ),
    secrets=False,
    order=prompts.order,
    options=prompts.options,
    throw=prompts.throw,
    pace=prompts.pace,
    detail=table.detail,
    context=table.context,
    table=table.table,
    stage=table.stage,
    is_done=lambda view, seat: view.pawns[seat].place is not None,
    is_finale=lambda view: bool(view.champions),
    totals=table.totals,
)
