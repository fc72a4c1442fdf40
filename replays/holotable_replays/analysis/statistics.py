"""What many games add up to: wins by player, game and opponent, streaks, mistakes, and the dice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from holotable_core.engine.messages import Message
from holotable_core.engine.text import normalized
from holotable_replays.analysis.costs import Cost, costs_of, known_costs, loss_of
from holotable_replays.auditing.dice import Dice, DiceCount, Thrown, thrown_at
from holotable_replays.playback.timeline import Timeline
from holotable_replays.workers import Progress, no_progress, results_of
from holotable_saves.errors import FileError
from holotable_saves.log.reader import read_log


class Score(Struct, frozen=True):
    """A player's finished games of one kind, or at a table with one opponent, and how many they won."""

    name: str
    games: int
    wins: int


class Reviewed(Struct, frozen=True):
    """What a person's mistakes cost in one game, in all and by the kind of choice."""

    game: str  # The log's id, or else its file's name.
    kind: str
    loss: float
    by_choice: dict[str, float]


class Career(Struct, frozen=True):
    """One player's finished games. Names that differ only in case or accents are one player."""

    name: str
    games: int
    wins: int
    streak: int  # Wins in a row until now, or losses if it is below zero.
    best_streak: int
    by_game: tuple[Score, ...]
    by_opponent: tuple[Score, ...]
    progress: tuple[Reviewed, ...]  # In the order of play. A bot has none.
    person: bool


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
    unreviewed: int  # Finished games that a person played, and that `progress` lacks.


class _Outcome(NamedTuple):
    order: tuple[str, str]  # When it began, or else its file's name.
    game: str
    names: tuple[str, ...]
    winner: int | None
    hashes: bytes  # Eight bytes for each record, to recognize a shorter copy.
    people: tuple[int, ...]
    measured: tuple[int, ...]  # Those of them for whom it is a measure of progress.
    path: Path
    id: str
    fingerprint: str


_Costs = Mapping[Path, Sequence[Cost] | None]


class Archive:
    """Many logs, read once. Each is audited, and one that fails is listed as damaged."""

    def __init__(self, paths: Sequence[Path], progress: Progress = no_progress, jobs: int = 1) -> None:
        by_start: dict[bytes, list[_Outcome]] = {}
        self._files, self._damaged, self._dice = len(paths), list[Damaged](), DiceCount()
        for found in results_of(_examined, paths, jobs, progress):
            if isinstance(found, Damaged):
                self._damaged.append(found)
            else:
                outcome, thrown = found
                self._dice.add(thrown)
                _keep_longest(by_start.setdefault(outcome.hashes[:8], []), outcome)
        self._outcomes = [outcome for copies in by_start.values() for outcome in copies]
        finished = [each for each in self._outcomes if each.winner is not None]
        self._finished = sorted(finished, key=lambda each: each.order)
        self._costs = {each.path: known_costs(each.fingerprint) for each in self._finished if each.measured}

    @property
    def unreviewed(self) -> list[Path]:
        """The finished games that a person played, latest first."""
        return [path for path, costs in reversed(self._costs.items()) if costs is None]

    def review(self, path: Path, progress: Progress = no_progress) -> None:
        """One that can't be opened stays unreviewed."""
        with suppress(FileError):
            self._costs[path] = costs_of(Timeline.open(path), progress)

    def statistics(self) -> Statistics:
        return Statistics(
            games=len(self._outcomes),
            finished=len(self._finished),
            by_game=dict(sorted(Counter(outcome.game for outcome in self._outcomes).items())),
            players=_careers(self._finished, self._costs),
            dice=self._dice.dice(),
            duplicates=self._files - len(self._outcomes) - len(self._damaged),
            damaged=tuple(self._damaged),
            unreviewed=len(self.unreviewed),
        )


def _examined(path: Path) -> tuple[_Outcome, Thrown] | Damaged:
    try:
        log = read_log(path)
    except FileError as error:
        return Damaged(str(path), error.problem)
    table, fault = log.fold()
    if fault:
        return Damaged(str(path), fault.message)
    started = log.started
    order = (started.date, "") if started.date else ("", path.name)
    hashes = bytes.fromhex("".join([record.hash for record in log.records]))
    # Each person must have made all of their own moves, in a game that was new to them.
    is_a_repeat = started.parent or (started.daily and not started.daily.counts)
    outcome = _Outcome(
        order,
        log.game.name,
        started.names,
        table.winner,
        hashes,
        started.people,
        measured=() if is_a_repeat else tuple(table.people),
        path=path,
        id=started.id or path.stem,
        fingerprint=log.fingerprint,
    )
    return outcome, thrown_at(table)


def _keep_longest(copies: list[_Outcome], new: _Outcome) -> None:
    """Copies of one game with different moves all count."""
    if not any(copy.hashes.startswith(new.hashes) for copy in copies):
        copies[:] = [*(copy for copy in copies if not new.hashes.startswith(copy.hashes)), new]


def _careers(finished: list[_Outcome], costs: _Costs) -> tuple[Career, ...]:
    seats: dict[str, list[tuple[_Outcome, int]]] = {}
    for outcome in finished:
        for seat, name in enumerate(outcome.names):
            seats.setdefault(normalized(name), []).append((outcome, seat))
    careers = [_career(each, costs) for each in seats.values()]
    return tuple(sorted(careers, key=lambda career: (-career.games, -career.wins, career.name)))


def _career(seats: list[tuple[_Outcome, int]], costs: _Costs) -> Career:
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
        progress=tuple(
            _reviewed(outcome, seat, known)
            for outcome, seat in seats
            if seat in outcome.measured and (known := costs[outcome.path]) is not None
        ),
        person=any(seat in outcome.people for outcome, seat in seats),
    )


def _reviewed(outcome: _Outcome, seat: int, costs: Sequence[Cost]) -> Reviewed:
    choices = dict.fromkeys([cost.choice for cost in costs if cost.seat == seat])
    by_choice = {each: loss_of(seat, [cost for cost in costs if cost.choice == each]) for each in choices}
    return Reviewed(outcome.id, outcome.game, loss_of(seat, costs), by_choice)


def _scores(results: Iterable[tuple[str, bool]]) -> tuple[Score, ...]:
    scores: dict[str, Score] = {}
    for (name, won), games in Counter(results).items():
        score = scores.get(key := normalized(name), Score(name, 0, 0))
        scores[key] = Score(score.name, score.games + games, score.wins + games * won)
    return tuple(sorted(scores.values(), key=lambda score: (-score.games, score.name)))
