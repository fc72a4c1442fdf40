"""What is said of a move that is clearly not the best: by the tutor, in the review and in a puzzle."""

from collections import Counter
from typing import TYPE_CHECKING

from holotable_core.bots.mistakes import Finding, Scrutiny, assess
from holotable_core.bots.moves import Move, difference
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, listed
from holotable_core.engine.state import View
from holotable_play.host.background import in_background
from holotable_tui.language import translated
from holotable_tui.table.advice import with_chance
from holotable_tui.table.scene import Note

if TYPE_CHECKING:
    from holotable_replays.analysis.review import Mistake

AT_THE_TABLE = Scrutiny(first=30_000, second=120_000, least=0.04)
"""A good move seldom gets past the first look, so that is all that it waits for."""


async def ask_the_tutor(
    game: Game, view: View, move: Move, scrutiny: Scrutiny = AT_THE_TABLE
) -> Finding | None:
    return await in_background(lambda cancelled: assess(game, view, move, scrutiny, cancelled))


def both_moves(game: Game, view: View, finding: Finding) -> tuple[Message, Message]:
    """The move that was played and the better one, each with its worth. Of a run, it names what differs."""

    def worth(move: Move, other: Move, chance: float) -> Message:
        labels = [
            game.label(view, event)
            if times == 1
            else Message("{move} ×{times}", move=game.label(view, event), times=times)
            for event, times in Counter(difference(move, other)).items()
        ]
        return with_chance(listed(labels), chance)

    played, better, chance, loss = finding
    return worth(played, better, chance), worth(better, played, chance + loss)


def finding_note(title: Message, game: Game, view: View, finding: Finding) -> Note:
    return lesson_note(title, *both_moves(game, view, finding), finding.reason(game, view))


def mistake_note(title: Message, mistake: "Mistake") -> Note:
    played = with_chance(mistake.played, mistake.chance)
    return lesson_note(
        title, played, with_chance(mistake.better, mistake.chance + mistake.loss), mistake.reason
    )


def lesson_note(title: Message, played: Message, better: Message, reason: Message) -> Note:
    moves = [(f"✗ {translated(played)}  ", "bold red"), (f"◆ {translated(better)}", "bold teal")]
    return Note(title, [moves, [(reason, "foreground")]], "orange")
