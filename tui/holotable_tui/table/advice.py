"""The suggestion that a choice starts on, and the master's hint. Both use the seat's view alone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from holotable_core.bots.moves import choice_in, completed
from holotable_core.bots.playout import any_state
from holotable_core.bots.search import Rating, search, usual_budget
from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.state import View
from holotable_core.engine.steps import Choice
from holotable_play.host.background import in_background
from holotable_tui.drawing.canvas import Span
from holotable_tui.drawing.words import percent
from holotable_tui.language import translated
from holotable_tui.table.game_ui import GameUI
from holotable_tui.table.scene import Note, Selection

_RATINGS_SHOWN = 3


class Hint(NamedTuple):
    """The master's best few options, best first, and where its whole pick is among the options."""

    ratings: list[Rating]
    places: list[int]


def suggested(ui: GameUI, view: View, options: Sequence[Event], *, hints: bool = True) -> Selection:
    """The choice, with what the padawan would do highlighted, or ticked. Without hints, the default is."""
    selection = ui.selection(view, Choice(view.rule.seat, options))
    selection.neutral = not hints
    places = suggested_places(ui.game, view, selection)
    selection.cursor, selection.ticked = places[0], places if selection.wanted else []
    if selection.neutral and selection.wanted and not selection.stock:
        selection.cursor = 0  # From there, a person ticks their own.
    return selection


def suggested_places(game: Game, view: View, selection: Selection, taken: Sequence[int] = ()) -> list[int]:
    """The options that Enter would add to those that are taken already."""
    begun = [selection.options[place] for place in taken]
    move = completed(any_state(view), begun, game.default_choice if selection.neutral else game.padawan)
    return selection.places(move[len(taken) :], taken)


async def ask_the_master(game: Game, view: View, selection: Selection, taken: Sequence[int] = ()) -> Hint:
    """About the options to add to those that are taken already. Cancelling this stops the search."""

    def think(cancelled: Callable[[], bool]) -> Hint:
        state, seat = any_state(view), selection.seat
        for place in taken:
            state.apply(selection.options[place])
        searches = []
        for number in range(len(taken), selection.wanted or 1):
            budget = usual_budget(cancelled)
            searches.append(search(game, state.view((seat,)), choice_in(state), number, budget))
            state.apply(searches[-1][0].event)
        return Hint(
            searches[0][:_RATINGS_SHOWN], selection.places([each[0].event for each in searches], taken)
        )

    return await in_background(think)


def hint_note(game: Game, view: View, hint: Hint, selection: Selection) -> Note:
    """The master's move and its reason, then the runners-up, each with the chance of winning."""
    best, *others = hint.ratings
    move: list[Span] = [("◆ ", "bold teal"), (rated(game, view, best), "bold foreground")]
    if selection.wanted:
        move += [(" ", "foreground"), (Message("Its whole pick is marked ◆."), "teal")]
    elif digit := selection.digit(selection.hinted[0]):
        move += [(" ", "foreground"), (Message("Press {key} to do so.", key=digit), "teal")]
    lines: list[list[Span]] = [move, [(game.reason(view, best.event), "foreground")]]
    if others:
        rivals = [
            (f"  {translated(game.label(view, each.event))} {translated(percent(each.chance))}", "muted")
            for each in others
        ]
        lines.append([(Message("Next best:"), "muted"), *rivals])
    return Note(Message("Hint"), lines)


def rated(game: Game, view: View, rating: Rating) -> Message:
    return with_chance(game.label(view, rating.event), rating.chance)


def with_chance(move: Message, chance: float) -> Message:
    return Message("{move}: {chance} to win.", move=move, chance=percent(chance))
