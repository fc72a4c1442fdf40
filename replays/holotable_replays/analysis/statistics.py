"""What many games add up to: wins by player, game and opponent, streaks, and the dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.engine.text import normalized
from holotable_core.games import GAMES
from holotable_replays.auditing.dice import Dice, DiceCount
from holotable_saves.errors import FileError
from holotable_saves.files.home import LIBRARY
from holotable_saves.library import saved_games
from holotable_saves.log.reader import Log, read_log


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

    @property
    def form(self) -> Message:
        """The streak in words."""
        if self.streak > 0:
            return Message("won {games:,}", games=self.streak)
        return Message("lost {games:,}", games=-self.streak)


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

    @property
    def summary(self) -> Message:
        played = plural(
            "{count} game, {finished:,} finished: {kinds}.",
            "{count} games, {finished:,} finished: {kinds}.",
            self.games,
            finished=self.finished,
            kinds=listed(
                Message("{games:,} of {game}", games=games, game=GAMES[game].title)
                for game, games in self.by_game.items()
            ),
        )
        left_out = []
        if self.damaged:
            left_out.append(plural("{count} damaged file", "{count} damaged files", len(self.damaged)))
        if self.duplicates:
            left_out.append(plural("{count} duplicate", "{count} duplicates", self.duplicates))
        return sentences(
            played if self.games else Message("No games yet."),
            Message("Not counted: {files}.", files=listed(left_out)) if left_out else None,
        )


class _Outcome(NamedTuple):
    order: tuple[str, str]  # When it began, or else its file's name.
    game: str
    names: tuple[str, ...]
    winner: int | None
    hashes: bytes  # Of every record, to recognize a shorter copy.


def statistics(
    paths: Sequence[Path] | None = None, progress: Callable[[int, int], object] = lambda done, total: None
) -> Statistics:
    """Of these logs, or of the saved games. Each is audited, and one that fails is listed as damaged.

    `progress` is told how many files are done, and out of how many. It may raise, to cancel.
    """
    if paths is None:
        paths = saved_games.log_files(*LIBRARY)
    by_start: dict[str, list[_Outcome]] = {}
    damaged = []
    dice = DiceCount()
    for done, path in enumerate(paths):
        progress(done, len(paths))
        try:
            log = read_log(path)
        except FileError as error:
            damaged.append(Damaged(str(path), error.problem))
            continue
        table, fault = log.fold()
        if fault:
            damaged.append(Damaged(str(path), fault.message))
        else:
            dice.add(table)
            _keep_longest(by_start.setdefault(log.records[0].hash, []), _outcome(log, table.winner))
    progress(len(paths), len(paths))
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


def _outcome(log: Log, winner: int | None) -> _Outcome:
    date = log.started.date
    hashes = bytes.fromhex("".join([record.hash for record in log.records]))
    return _Outcome(
        (date or "", "" if date else log.path.name), log.game.name, log.started.names, winner, hashes
    )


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
    for name, won in results:
        score = scores.get(key := normalized(name), Score(name, 0, 0))
        scores[key] = Score(score.name, score.games + 1, score.wins + won)
    return tuple(sorted(scores.values(), key=lambda score: (-score.games, score.name)))
