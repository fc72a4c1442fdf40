"""Puzzles: choices in finished games where one option was clearly best, and another was taken."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Union

import msgspec

from holotable_core.bots.mistakes import ANALYSIS, only_best, own_choices
from holotable_core.bots.reasons import Finding, main_reason
from holotable_core.engine.events import Event
from holotable_core.engine.steps import Choice
from holotable_replays.auditing.folders import logs_in, saved_logs
from holotable_replays.examples import example_games
from holotable_replays.playback.timeline import Timeline
from holotable_replays.workers import Progress, no_progress
from holotable_saves.errors import FileError
from holotable_saves.files.cache import read_cache, write_cache
from holotable_saves.files.home import folder
from holotable_saves.library.remote_files import seat_marker
from holotable_saves.library.saved_games import latest_first
from holotable_saves.log.reader import Log, read_log

STEPS = 120_000
"""The thinking that goes into one comparison of two options."""

_PROGRESS = 100  # For each game.


class Puzzle(NamedTuple):
    """The choice in record `n` of the log at `path`."""

    path: Path
    game: str
    fingerprint: str
    n: int
    seat: int
    finding: Finding

    @property
    def key(self) -> str:
        return f"{self.fingerprint}:{self.n}"

    def fits(self, timeline: Timeline) -> bool:
        """Whether this is still its game, and its answer is one of the options there."""
        if timeline.log.fingerprint != self.fingerprint or timeline.fault:
            return False
        if self.n not in timeline.table.in_effect or timeline.log.records[self.n].by != "player":
            return False
        step = timeline.before_choice(self.n).step()
        (played,), (best,) = self.finding.played, self.finding.better
        return isinstance(step, Choice) and played != best and {played, best} <= set(step.options)

    def as_json(self) -> dict[str, object]:
        (played,), (best,), _, loss, *_ = self.finding
        return {
            "game": self.game,
            "n": self.n,
            "seat": self.seat,
            "best": best,
            "played": played,
            "loss": loss,
        }


class Source(NamedTuple):
    """A finished game, and the seats whose choices count."""

    path: Path
    seats: tuple[int, ...]


class _Found(msgspec.Struct):
    n: int
    seat: int
    best: Any  # An event, whose type depends on the game.
    chance: float
    loss: float


class _Cached(msgspec.Struct):
    analysis: int
    seats: tuple[int, ...]
    found: list[_Found]


def own_games(within: Path | None = None, progress: Progress = no_progress) -> list[Source]:
    """The finished games that people played on this machine: the saved ones, latest first, or a folder's."""
    sources: dict[str, Source] = {}
    for path in logs_in(within) if within else latest_first(saved_logs()):
        progress(0, 1)
        with suppress(FileError):
            log = read_log(path)
            is_a_friends = within is None and path.parent == folder("games/imported")
            if log.has_an_end and not log.fault and (seats := _seats_played_here(log, is_a_friends)):
                sources.setdefault(log.fingerprint, Source(path, seats))
    return list(sources.values())


def _seats_played_here(log: Log, is_a_friends: bool) -> tuple[int, ...]:
    started = log.started
    elsewhere = started.people if is_a_friends or started.hosted else started.guests
    return tuple(
        [seat for seat in started.people if seat not in elsewhere or _was_played_here(started.id, seat)]
    )


def _was_played_here(game_id: str | None, seat: int) -> bool:
    with suppress(OSError):
        return seat_marker(game_id, seat).exists()
    return False


def examples() -> list[Source]:
    """For someone who has no games yet. Every seat counts, though bots played them."""
    paths = [example.path for example in reversed(example_games())]  # The beginner's game comes first.
    return [Source(path, tuple(range(len(read_log(path).started.players)))) for path in paths]


def puzzles_in(sources: Sequence[Source], progress: Progress = no_progress) -> Iterator[Puzzle]:
    """Game by game, in the order of play. `progress` may raise to cancel, and what is done stays cached."""
    for index, (path, seats) in enumerate(sources):

        def report(share: float, index: int = index) -> None:
            progress(int((index + share) * _PROGRESS), len(sources) * _PROGRESS)

        report(0)
        with suppress(FileError):  # It may have gone since it was listed.
            yield from _puzzles_of(read_log(path), seats, report)


def _puzzles_of(log: Log, seats: tuple[int, ...], progress: Callable[[float], object]) -> list[Puzzle]:
    cached = read_cache("cache/puzzles", log.fingerprint, _Cached)
    if cached and (cached.analysis, cached.seats) == (ANALYSIS, seats):
        with suppress(ValueError, IndexError):
            return [_puzzle(log, each) for each in cached.found]
    found = list(_analyse(Timeline(log), seats, progress))
    write_cache("cache/puzzles", log.fingerprint, _Cached(ANALYSIS, seats, found))
    return [_puzzle(log, each) for each in found]


def _puzzle(log: Log, found: _Found) -> Puzzle:
    best: Event = msgspec.convert(found.best, Union[log.game.events])  # noqa: UP007 - it is made at run time
    finding = Finding((log.records[found.n].event,), (best,), found.chance, found.loss)
    return Puzzle(log.path, log.started.id or log.path.stem, log.fingerprint, found.n, found.seat, finding)


def _analyse(
    timeline: Timeline, seats: Collection[int], progress: Callable[[float], object]
) -> Iterator[_Found]:
    """Of an army or several tiles, at most one pick becomes a puzzle."""
    game, started = timeline.game, timeline.started
    inherited = started.parent.records if started.parent else 0
    posed = None
    for position, _, choice, event in own_choices(timeline.table) if timeline.finished else ():
        progress(position / timeline.end)
        n, seat = timeline.record(position).n, choice.seat
        is_own = n > inherited and (seat not in started.people or timeline.is_by_a_person(n))
        if seat not in seats or not is_own or timeline.start_of_move(n) == posed:
            continue
        view = timeline.before_choice(n).view((seat,))
        if found := only_best(game, view, event, STEPS):
            found = found._replace(chance=round(found.chance, 8), loss=round(found.loss, 8))
            # Where the options differ in nothing but their odds, they show the answer themselves.
            if (reason := main_reason(game, view, found)) and reason.without:
                posed = timeline.start_of_move(n)
                yield _Found(n, seat, msgspec.to_builtins(found.better[0]), found.chance, found.loss)
