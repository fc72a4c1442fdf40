"""Moves that are clearly not the best, judged only on what their seat can know.

The best of many noisy figures flatters itself. So a first look only names a rival, and a second, in fresh
worlds and as far ahead as the master sees, measures it. Either stops as soon as its answer is plain.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from holotable_core.bots.hindsight import Progress, events_of
from holotable_core.bots.moves import Move, choice_in, completed, difference, different_moves, is_same
from holotable_core.bots.playout import Playouts, any_state, never
from holotable_core.bots.reasons import Finding, measured
from holotable_core.bots.search import SHORTLIST, compare, shortlist
from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.state import View
from holotable_core.engine.steps import Choice
from holotable_core.engine.table import Table

ANALYSIS = 2
"""Raise it when the search changes, so that the reviews and puzzles in a cache are worked out again."""

TRIFLE = 0.02
"""A smaller loss is no mistake, however sure: padawans and judges are not that exact."""

_LONGEST_RUN = 10
_WORTH_FINDING = 0.035  # A look stops once a loss of this size is unlikely.
_GRAVE = 0.05  # A puzzle's answer leads the move that was played by this much,
_APART = 0.03  # and every other move by this much.
# Each of these is in standard errors.
_SUSPECT = 0.5  # A lead worth a second look.
_UNLIKELY = 1.5
_CLEARLY = 2.0  # Beyond the noise.
_BEYOND_DOUBT = 3.0  # For the answer to a puzzle.
_SURELY = 4.0  # So far beyond it that looking on would change nothing.


class Slip(NamedTuple):
    """What was found of the choice at a position, and what its seat knew."""

    position: int
    view: View
    finding: Finding


class Scrutiny(NamedTuple):
    """The steps for each of the two looks, and the least loss that counts."""

    first: int
    second: int
    least: float = TRIFLE


def own_choices(table: Table) -> Iterator[tuple[int, View, Choice, Event]]:
    """Those that a player answers for. What was suggested to a person is never held against them."""
    game, advised = table.game, table.started.people if table.started.hints else ()
    suggested: list[Event] = []  # What is left of the whole move that was suggested.
    last = None
    for position, before, event in events_of(table):
        step, begins_a_move, last = before.step(), not (last and last.is_like(event)), event
        if not isinstance(step, Choice) or len(step.options) == 1:
            continue
        if begins_a_move:
            suggested = list(completed(before, [], game.padawan)) if step.seat in advised else []
        if event in suggested:
            suggested.remove(event)
        elif step.seat not in advised or event != game.padawan(before, step):
            yield position, before.view((step.seat,)), step, event


def slips(table: Table, steps: int, progress: Progress) -> list[Slip]:
    """Every mistake of a game. In a run of like choices, each is judged as if a padawan made the rest."""
    game = table.game
    choices = list(own_choices(table))
    suspects, found = [], []
    for index, (position, view, choice, played) in enumerate(choices):
        playouts, later = Playouts(game, seed=position), _rest_of_run(table, position)
        options = list(dict.fromkeys([played, *shortlist(playouts, view, choice)]))
        # Options that come to the same army are tried once, by one that the seat didn't take next.
        _, *alike = different_moves(game, any_state(view), options).values()
        rivals = [(min(group, key=later.__contains__),) for group in alike]
        share = steps // 2 // len(choices) * (1 + len(rivals)) // len(options)
        if rival := _first_look(playouts, view, (played,), rivals, share, later):
            suspects.append((position, view, (played,), rival))
        progress((index + 1) / len(choices) / 2)
    for index, (position, view, move, rival) in enumerate(suspects):
        playouts = Playouts(game, seed=len(table.in_effect) + position, farsighted=True)
        finding = _second_look(playouts, view, move, rival, steps // 2 // len(suspects), TRIFLE)
        if finding and (finding := _as_a_swap(game, view, finding, _rest_of_run(table, position))):
            found.append(Slip(position, view, finding))
        progress((1 + (index + 1) / len(suspects)) / 2)
    return found


def assess(
    game: Game, view: View, move: Move, scrutiny: Scrutiny, cancelled: Callable[[], bool] = never
) -> Finding | None:
    """What is wrong with a move that is due, if anything. The same view always gives the same answer."""
    playouts, state = Playouts(game, seed=0, cancelled=cancelled), any_state(view)
    moves = different_moves(game, state, shortlist(playouts, view, choice_in(state)))
    rivals = [each for each in moves if not is_same(each, move)]
    if not (rival := _first_look(playouts, view, move, rivals, scrutiny.first)):
        return None
    playouts = Playouts(game, seed=1, farsighted=True, cancelled=cancelled)
    return _second_look(playouts, view, move, rival, scrutiny.second, scrutiny.least)


def only_best(game: Game, view: View, played: Event, steps: int) -> Finding | None:
    """If one option is clearly better than every other, and far better than the one that was played."""
    options = choice_in(any_state(view)).options
    found = assess(game, view, (played,), Scrutiny(steps // 4, steps, _GRAVE))
    if not found or len(options) > SHORTLIST:
        return None
    for seed, option in enumerate(options, 2):
        if (option,) != found.better:
            playouts = Playouts(game, seed, farsighted=True)
            least = _GRAVE if option == played else _APART
            if not (
                rival := _second_look(playouts, view, (option,), found.better, steps, least, _BEYOND_DOUBT)
            ):
                return None
            found = rival if option == played else found  # These figures played no part in picking the best.
    return found


def _first_look(
    playouts: Playouts,
    view: View,
    move: Move,
    rivals: Sequence[Move],
    steps: int,
    later: Sequence[Event] = (),
) -> Move | None:
    if not rivals:
        return None
    own, *others = compare(playouts, view, [move, *rivals], steps, _is_harmless)
    best, rival = max(
        zip(others, rivals, strict=True),
        key=lambda pair: pair[0].chance - (pair[0].noise if pair[0].event in later else 0),
    )
    return rival if best.chance - own.chance > max(TRIFLE, _SUSPECT * best.noise) else None


def _second_look(
    playouts: Playouts,
    view: View,
    move: Move,
    rival: Move,
    steps: int,
    least: float,
    errors: float = _CLEARLY,
) -> Finding | None:
    def is_settled(lead: float, noise: float) -> bool:
        return _is_harmless(lead, noise) or lead > max(_SURELY * noise, least + _CLEARLY * noise)

    found = measured(playouts, view, move, rival, steps, is_settled)
    return found if found.loss > max(least, errors * found.noise) else None


def _as_a_swap(game: Game, view: View, finding: Finding, later: Sequence[Event]) -> Finding | None:
    """In a run, the rest as it was really played, and the same with the one change that the search points to.

    Both moves begin with that change. There is none if the seat went on to make the better move after all.
    """
    state = any_state(view)
    if (length := state.rule.choices_in_run(state)) == 1:
        return finding
    real = (*finding.played, *later)[:length]
    tried, better = (completed(state, move, game.padawan) for move in (finding.played, finding.better))
    if not (unwanted := difference(real, better)):
        return None
    out = max(unwanted, key=difference(tried, better).__contains__)
    instead = max(difference(better, real), key=difference(better, tried).__contains__)
    rest = difference(real, (out,))
    return finding._replace(played=(out, *rest), better=(instead, *rest))


def _is_harmless(lead: float, noise: float) -> bool:
    return lead + _UNLIKELY * noise < _WORTH_FINDING


def _rest_of_run(table: Table, position: int) -> list[Event]:
    return table.run_from(position)[1:_LONGEST_RUN]
