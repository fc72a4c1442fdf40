"""What each player's mistakes cost in a game: the part of a review that the statistics use, and its cache."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from holotable_core.bots.mistakes import ANALYSIS, Slip, slips
from holotable_replays.playback.timeline import Timeline
from holotable_replays.workers import Progress, no_progress
from holotable_saves.files.cache import read_cache, write_cache

STEPS = 1_000_000
"""The thinking that goes into the search for mistakes, and again into a review's curve."""

_STEPS_A_RECORD = 1_000  # A very long game gets this much, and so takes longer.


class Cost(Struct, frozen=True):
    """One mistake, with the game's name for that kind of choice."""

    seat: int
    choice: Annotated[str, Meta(pattern=r"\A[a-z]+( [a-z]+){0,11}\Z")]
    loss: Annotated[float, Meta(gt=0, le=1)]


class _Cached(Struct):
    analysis: int
    costs: list[Cost]


def steps_for(timeline: Timeline) -> int:
    return max(STEPS, _STEPS_A_RECORD * timeline.end)


def find_slips(timeline: Timeline, progress: Callable[[float], object]) -> list[Slip]:
    """Worst first. What they cost a finished game's people is remembered."""
    found = sorted(slips(timeline.table, steps_for(timeline), progress), key=lambda slip: -slip.finding.loss)
    if timeline.finished and timeline.started.people and not timeline.fault:
        write_cache("cache/reviews", timeline.log.fingerprint, _Cached(ANALYSIS, _costs(timeline, found)))
    return found


def known_costs(fingerprint: str) -> list[Cost] | None:
    cached = read_cache("cache/reviews", fingerprint, _Cached)
    return cached.costs if cached and cached.analysis == ANALYSIS else None


def costs_of(timeline: Timeline, progress: Progress = no_progress) -> list[Cost]:
    if (known := known_costs(timeline.log.fingerprint)) is not None:
        return known
    return _costs(timeline, find_slips(timeline, lambda share: progress(int(100 * share), 100)))


def loss_of(seat: int, costs: Sequence[Cost]) -> float:
    """The same as in the review."""
    return rounded(sum([cost.loss for cost in costs if cost.seat == seat], 0.0))


def rounded(chance: float) -> float:
    return round(chance, 8) + 0.0  # Never -0.0.


def _costs(timeline: Timeline, found: Sequence[Slip]) -> list[Cost]:
    kind = timeline.game.kind_of_choice
    return [Cost(view.rule.seat, str(kind(view)), rounded(finding.loss)) for _, view, finding in found]
