"""The master's hint, and the tutor's doubt about a move. Both use the seat's view alone."""

from collections import Counter
from collections.abc import Callable, Iterable

from holotable_core.bots.mistakes import Scrutiny, assess
from holotable_core.bots.moves import Move, choice_in, difference
from holotable_core.bots.playout import any_state
from holotable_core.bots.reasons import Finding, explained, weighed
from holotable_core.bots.search import search, usual_budget
from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, listed
from holotable_core.engine.state import View
from holotable_play.host.background import in_background
from holotable_play.scene import Advice, Prompt
from holotable_play.words.phrases import percent, with_chance

AT_THE_TABLE = Scrutiny(first=30_000, second=120_000, least=0.04)
"""A good move seldom gets past the first look, so that is all that it waits for."""

_RATINGS_SHOWN = 3


async def ask_the_master(game: Game, view: View, prompt: Prompt) -> Advice:
    """About the options to add to those that are picked already."""

    def think(cancelled: Callable[[], bool]) -> Advice:
        state, searches = any_state(view), []
        for event in prompt.events(prompt.picked):
            state.apply(event)
        for number in range(len(prompt.picked), prompt.count):
            budget = usual_budget(cancelled)
            searches.append(search(game, state.view((prompt.seat,)), choice_in(state), number, budget))
            state.apply(searches[-1][0].event)
        (best, chance), *others = [
            (game.label(view, each.event), each.chance) for each in searches[0][:_RATINGS_SHOWN]
        ]
        rivals = tuple(
            [Message("{move} {chance}", move=label, chance=percent(each)) for label, each in others]
        )
        move = [ratings[0].event for ratings in searches]
        return Advice(
            "hint", prompt.indexes(move), with_chance(best, chance), game.reason(view, move[0]), rivals
        )

    return await in_background(think)


async def ask_the_tutor(
    game: Game, view: View, move: Move, scrutiny: Scrutiny = AT_THE_TABLE
) -> Finding | None:
    def think(cancelled: Callable[[], bool]) -> Finding | None:
        finding = assess(game, view, move, scrutiny, cancelled)
        return explained(game, view, finding, cancelled) if finding else None

    return await in_background(think)


async def ask_why(game: Game, view: View, finding: Finding, move: Move) -> Finding:
    """Why the finding's better move beats this one."""

    def think(cancelled: Callable[[], bool]) -> Finding:
        own = finding if move == finding.played else weighed(game, view, move, finding.better, cancelled)
        return explained(game, view, own, cancelled)

    return await in_background(think)


def doubt(game: Game, view: View, prompt: Prompt, finding: Finding) -> Advice:
    played, better = both_moves(game, view, finding)
    return Advice("doubt", prompt.indexes(finding.better), better, finding.reason, (played,))


def both_moves(game: Game, view: View, finding: Finding) -> tuple[Message, Message]:
    """The move that was played and the better one, each with its worth. Of a run, it names what differs."""
    played, better, chance, loss, *_ = finding
    return (
        with_chance(labels(game, view, difference(played, better)), chance),
        with_chance(labels(game, view, difference(better, played)), chance + loss),
    )


def labels(game: Game, view: View, picks: Iterable[Event]) -> Message:
    counted = [(game.label(view, event), times) for event, times in Counter(picks).items()]
    return listed(
        label if times == 1 else Message("{move} ×{times}", move=label, times=times)
        for label, times in counted
    )
