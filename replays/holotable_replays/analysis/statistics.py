"""What many games add up to: wins by player, game and opponent, streaks, and the dice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from holotable_core.engine.messages import Message
from holotable_core.engine.text import normalized
from holotable_replays.auditing.dice import Dice, DiceCount, Thrown, thrown_at
from holotable_replays.workers import Progress, no_progress, results_of
from holotable_saves.errors import FileError
from holotable_saves.log.reader import read_log


class Score(Struct, frozen=True):
    """A player's finished games of one kind, or at a table with one opponent, and how many they won."""

    name: str
    games: int
    wins: int


class Career(Struct, frozen=True):
    """One player's finished games. Names that differ only in case or accents are one player."""

    name: str
    games: int
    wins: int
    streak: int  # Wins in a row until now, or losses if it is below zero.
    best_streak: int
    by_game: tuple[Score, ...]
    by_opponent: tuple[Score, ...]


class Damaged(Struct, frozen=True):
    path: str
    problem: Message


class Statistics(Struct, frozen=True):
    games: int
    finished: int
    by_game: dict[str, int]
    players: tuple[Career, ...]  # From the one with the most games.
    dice: Dice
    duplicates: int  # Files that only repeat all or the start of another.
    damaged: tuple[Damaged, ...]


class _Outcome(NamedTuple):
    order: tuple[str, str]  # When it began, or else its file's name.
    game: str
    names: tuple[str, ...]
    winner: int | None
    hashes: bytes  # Eight bytes for each record, to recognize a shorter copy.


def statistics(paths: Sequence[Path], progress: Progress = no_progress, jobs: int = 1) -> Statistics:
    """Each log is audited, and one that fails is listed as damaged."""
    by_start: dict[bytes, list[_Outcome]] = {}
    damaged = []
    dice = DiceCount()
    for found in results_of(_examined, paths, jobs, progress):
        if isinstance(found, Damaged):
            damaged.append(found)
        else:
            outcome, thrown = found
            dice.add(thrown)
            _keep_longest(by_start.setdefault(outcome.hashes[:8], []), outcome)
    outcomes = [outcome for copies in by_start.values() for outcome in copies]
    finished = sorted((each for each in outcomes if each.winner is not None), key=lambda each: each.order)
    return Statistics(
        games=len(outcomes),
        finished=len(finished),
        by_game=dict(sorted(Counter(outcome.game for outcome in outcomes).items())),
        players=_careers(finished),
        dice=dice.dice(),
        duplicates=len(paths) - len(outcomes) - len(damaged),
        damaged=tuple(damaged),
    )


def _examined(path: Path) -> tuple[_Outcome, Thrown] | Damaged:
    try:
        log = read_log(path)
    except FileError as error:
        return Damaged(str(path), error.problem)
    table, fault = log.fold()
    if fault:
        return Damaged(str(path), fault.message)
    date = log.started.date
    order = (date, "") if date else ("", path.name)
    hashes = bytes.fromhex("".join([record.hash for record in log.records]))
    return _Outcome(order, log.game.name, log.started.names, table.winner, hashes), thrown_at(table)


def _keep_longest(copies: list[_Outcome], new: _Outcome) -> None:
    """Copies of one game with different moves all count."""
    if not any(copy.hashes.startswith(new.hashes) for copy in copies):
        copies[:] = [*(copy for copy in copies if not new.hashes.startswith(copy.hashes)), new]


def _careers(finished: list[_Outcome]) -> tuple[Career, ...]:
    seats: dict[str, list[tuple[_Outcome, int]]] = {}
    for outcome in finished:
        for seat, name in enumerate(outcome.names):
            seats.setdefault(normalized(name), []).append((outcome, seat))
    careers = map(_career, seats.values())
    return tuple(sorted(careers, key=lambda career: (-career.games, -career.wins, career.name)))


def _career(seats: list[tuple[_Outcome, int]]) -> Career:
    results = [outcome.winner == seat for outcome, seat in seats]
    runs = [len(list(run)) * (1 if won else -1) for won, run in groupby(results)]
    first, first_seat = seats[0]
    return Career(
        name=first.names[first_seat],
        games=len(results),
        wins=sum(results),
        streak=runs[-1],
        best_streak=max(0, *runs),
        by_game=_scores((outcome.game, outcome.winner == seat) for outcome, seat in seats),
        by_opponent=_scores(
            (name, outcome.winner == seat)
            for outcome, seat in seats
            for other, name in enumerate(outcome.names)
            if other != seat
        ),
    )


def _scores(results: Iterable[tuple[str, bool]]) -> tuple[Score, ...]:
    scores: dict[str, Score] = {}
    for (name, won), games in Counter(results).items():
        score = scores.get(key := normalized(name), Score(name, 0, 0))
        scores[key] = Score(score.name, score.games + games, score.wins + games * won)
    return tuple(sorted(scores.values(), key=lambda score: (-score.games, score.name)))
