"""The suggestion that a choice starts on, and the master's hint. Both use the seat's view alone."""

from holotable_core.bots.search import Rating, hint
from holotable_core.engine.events import Event
from holotable_core.engine.state import View
from holotable_core.engine.steps import Choice
from holotable_core.engine.table import Table
from holotable_tui.drawing.words import percent
from holotable_tui.table.game_ui import GameUI
from holotable_tui.table.scene import Note, Selection

_RATINGS_SHOWN = 3


def suggested(ui: GameUI, view: View, choice: Choice) -> Selection:
    """The choice, with what the padawan would do highlighted, or ticked."""
    selection = ui.selection(view, choice)
    left, liked = list(selection.options), []
    for _ in range(selection.wanted or 1):
        liked.append(ui.game.padawan(view, Choice(choice.seat, left)))
        left.remove(liked[-1])
    places = selection.places(liked)
    selection.cursor, selection.ticked = places[0], places if selection.wanted else []
    return selection


def think(table: Table, moves: int) -> tuple[list[Rating], list[Event]]:
    """The master's ratings of the next choice, and its run of so many moves. It plays them on the table."""
    ratings = hint(table.turn())
    plan = [ratings[0].event]
    while len(plan) < moves:
        table.play(plan[-1])
        plan.append(hint(table.turn())[0].event)
    return ratings, plan


def hint_note(ui: GameUI, view: View, ratings: list[Rating], selection: Selection) -> Note:
    """The master's move and its reason, then the runners-up, each with the chance of winning."""
    best, *others = ratings[:_RATINGS_SHOWN]
    game = ui.game
    move = [
        (f"◆ {game.label(view, best.event)}: ", "bold teal"),
        (f"{percent(best.chance)} to win", "bold foreground"),
    ]
    if selection.wanted:
        move.append((". Its whole pick is marked ◆.", "foreground"))
    elif digit := selection.digit(selection.hinted[0]):
        move.append((f". Press {digit} to do so.", "foreground"))
    rivals = [(f"  {game.label(view, each.event)} {percent(each.chance)}", "muted") for each in others]
    lines: list[list[tuple[str, str]]] = [
        move,
        [(game.reason(view, best.event), "foreground")],
        [("Next best:", "muted"), *rivals],
    ]
    return Note("Hint", lines[: 2 + bool(others)])
