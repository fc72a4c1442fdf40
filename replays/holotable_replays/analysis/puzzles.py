"""Puzzles: choices in finished games where one option was clearly best, and another was taken."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Union

import msgspec

from holotable_core.bots.hindsight import events_of
from holotable_core.bots.mistakes import Finding, only_best
from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message
from holotable_core.engine.steps import Choice
from holotable_replays.auditing.folders import logs_in, saved_logs
from holotable_replays.examples import example_games
from holotable_replays.playback.timeline import Timeline
from holotable_replays.workers import Progress, no_progress
from holotable_saves.errors import FileError, SaveError
from holotable_saves.files.disk import write_whole
from holotable_saves.files.home import folder
from holotable_saves.files.text_files import MEGABYTE, read_bytes
from holotable_saves.library.remote_files import seat_marker
from holotable_saves.library.saved_games import latest_first
from holotable_saves.log.reader import Log, read_log

STEPS = 120_000
"""The thinking that goes into one comparison of two options."""

_ANALYSIS = 1  # Raise it when the search changes, so that what is cached is worked out again.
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
        step = timeline.state_at(max(0, timeline.position_of(self.n) - 1)).step()
        (played,), (best,) = self.finding.played, self.finding.better
        return isinstance(step, Choice) and played != best and {played, best} <= set(step.options)

    def as_json(self) -> dict[str, object]:
        (played,), (best,), _, loss = self.finding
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
    path = folder("cache") / "puzzles" / f"{log.fingerprint}.json"
    with suppress(FileError, ValueError, IndexError, RecursionError):
        cached = msgspec.json.decode(read_bytes(path, Message("a record of puzzles"), MEGABYTE), type=_Cached)
        if (cached.analysis, cached.seats) == (_ANALYSIS, seats):
            return [_puzzle(log, each) for each in cached.found]
    found = list(_analyse(Timeline(log), seats, progress))
    with suppress(SaveError):  # Then it takes as long again next time.
        write_whole(path, msgspec.json.encode(_Cached(_ANALYSIS, seats, found)))
    return [_puzzle(log, each) for each in found]


def _puzzle(log: Log, found: _Found) -> Puzzle:
    best: Event = msgspec.convert(found.best, Union[log.game.events])  # noqa: UP007 - it is made at run time
    finding = Finding((log.records[found.n].event,), (best,), found.chance, found.loss)
    return Puzzle(log.path, log.started.id or log.path.stem, log.fingerprint, found.n, found.seat, finding)


def _analyse(
    timeline: Timeline, seats: Collection[int], progress: Callable[[float], object]
) -> Iterator[_Found]:
    started = timeline.started
    inherited = started.parent.records if started.parent else 0
    for position, state, event in events_of(timeline.table) if timeline.finished else ():
        progress(position / timeline.end)
        n, step = timeline.record(position).n, state.step()
        if not isinstance(step, Choice) or step.seat not in seats or len(step.options) < 2:
            continue
        ends_a_run = event.is_like(timeline.record(position - 1).event)
        is_alone = not ends_a_run and state.rule.choices_in_run(state) == 1
        is_own = n > inherited and (step.seat not in started.people or timeline.is_by_a_person(n))
        if (
            is_alone
            and is_own
            and (found := only_best(timeline.game, state.view((step.seat,)), event, STEPS))
        ):
            best = msgspec.to_builtins(found.better[0])
            yield _Found(n, step.seat, best, round(found.chance, 8), round(found.loss, 8))
