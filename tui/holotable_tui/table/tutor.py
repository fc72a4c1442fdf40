"""The notes that give advice: a hint, the tutor's doubt, a mistake in a review or a puzzle."""

from typing import TYPE_CHECKING

from holotable_core.bots.reasons import Finding
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.state import View
from holotable_play.scene import Advice
from holotable_play.seat.advice import both_moves
from holotable_play.selection import Selection
from holotable_play.words.phrases import with_chance
from holotable_tui.drawing.canvas import Span
from holotable_tui.language import translated
from holotable_tui.table.frame import Note

if TYPE_CHECKING:
    from holotable_replays.analysis.review import Mistake


def advice_note(advice: Advice, selection: Selection) -> Note:
    if advice.kind == "doubt":
        return lesson_note(Message("Tutor"), advice.others[0], advice.best, advice.reason)
    if advice.kind == "thinking":
        return Note(Message("Hint"), [[(Message("The master is thinking…"), "muted")]])
    move: list[Span] = [("◆ ", "bold teal"), (advice.best, "bold foreground")]
    if selection.wanted:
        move += [(" ", "foreground"), (Message("Its whole pick is marked ◆."), "teal")]
    elif digit := selection.digit(advice.options[0]):
        move += [(" ", "foreground"), (Message("Press {key} to do so.", key=digit), "teal")]
    lines: list[list[Span]] = [move, [(advice.reason, "foreground")]]
    if advice.others:
        lines.append(
            [
                (Message("Next best:"), "muted"),
                *[(f"  {translated(each)}", "muted") for each in advice.others],
            ]
        )
    return Note(Message("Hint"), lines)


def finding_note(title: Message, game: Game, view: View, finding: Finding) -> Note:
    return lesson_note(title, *both_moves(game, view, finding), finding.reason)


def mistake_note(title: Message, mistake: "Mistake") -> Note:
    played = with_chance(mistake.played, mistake.chance)
    return lesson_note(
        title, played, with_chance(mistake.better, mistake.chance + mistake.loss), mistake.reason
    )


def lesson_note(title: Message, played: Message, better: Message, reason: Message) -> Note:
    moves = [(f"✗ {translated(played)}  ", "bold red"), (f"◆ {translated(better)}", "bold teal")]
    return Note(title, [moves, [(reason, "foreground")]], "orange")
