"""The review: how the chances rose and fell, and how much of that was luck."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from holotable_core.bots import hindsight
from holotable_core.bots.mistakes import Slip
from holotable_core.bots.reasons import explained
from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message, plural, sentences
from holotable_replays.analysis.costs import find_slips, rounded, steps_for
from holotable_replays.playback.timeline import Timeline
from holotable_replays.workers import Progress, no_progress

_PROGRESS = 1_000
_TURNING_POINTS = 5
_SMALLEST_SWING = 0.08


class Verdict(Struct, frozen=True):
    """`luck` is all that rolls and draws did to a player's chance, and `loss` the sum of their mistakes."""

    name: str
    luck: float
    loss: float
    sentence: Message


class Point(Struct, frozen=True):
    """Each seat's chance of winning after record `n`, with all cards face up."""

    n: int
    chances: tuple[float, ...]


class TurningPoint(Struct, frozen=True):
    """Record `n` raised this seat's chance by `swing`."""

    n: int
    seat: int
    swing: float
    text: Message


class Mistake(Struct, frozen=True):
    """The choice in record `n`, with its `chance` on what the seat knew. Another was better by `loss`."""

    n: int
    seat: int
    loss: float
    played: Message
    better: Message
    chance: float
    reason: Message
    best: Event  # The better option, as a log would write it.


class Review(Struct, frozen=True):
    """Chances run from 0 to 1. Turning points are in the order of play, and mistakes worst first."""

    players: list[Verdict]
    curve: list[Point]
    turning_points: list[TurningPoint]
    mistakes: list[Mistake]


def review(
    timeline: Timeline,
    progress: Progress = no_progress,
    preview: Callable[[hindsight.Curve], object] | None = None,
) -> Review:
    """Review the game, without what was taken back.

    `preview` is shown the curve at once, and as it sharpens.
    """
    if not timeline.revealed:
        raise timeline.secrecy(Message("The game is unfinished, and a review shows every hand."))

    def report(share: float) -> None:
        progress(int(share * _PROGRESS), _PROGRESS)

    if preview:
        preview(hindsight.sketch(timeline.table))
    curve = chances_through(timeline, lambda share: report(share / 3), preview)
    found, mistakes = find_slips(timeline, lambda share: report((1 + share) / 3)), []
    for done, slip in enumerate(found):
        report((2 + done / len(found)) / 3)
        mistakes.append(_mistake(timeline, slip))
    report(1)
    players = [
        _verdict(name, luck_of(timeline, curve, seat), [each.loss for each in mistakes if each.seat == seat])
        for seat, name in enumerate(timeline.names)
    ]
    return Review(players, curve, _turning_points(timeline, curve), mistakes)


def people_first(timeline: Timeline, mistakes: Sequence[Mistake]) -> list[Mistake]:
    """Those that a person made, and then those of bots, each in the order given.

    Several picks of one army may point to the same swap, which is listed once.
    """
    lessons: dict[tuple[object, ...], Mistake] = {}
    for mistake in mistakes:
        lessons.setdefault((timeline.start_of_move(mistake.n), mistake.played, mistake.better), mistake)
    return sorted(lessons.values(), key=lambda mistake: not timeline.is_by_a_person(mistake.n))


def chances_through(
    timeline: Timeline,
    progress: hindsight.Progress = lambda share: None,
    preview: Callable[[hindsight.Curve], object] | None = None,
) -> list[Point]:
    steps = int(steps_for(timeline) * timeline.game.curve_share)
    for chances in hindsight.chances(timeline.table, steps, progress):
        if preview:
            preview(chances)
    return [
        Point(n, tuple(map(rounded, each))) for n, each in zip(timeline.table.in_effect, chances, strict=True)
    ]


def luck_of(timeline: Timeline, curve: Sequence[Point], seat: int) -> float:
    draws = [position for position in range(len(curve)) if timeline.record(position).by == "chance"]
    return sum(curve[position].chances[seat] - curve[position - 1].chances[seat] for position in draws)


def _mistake(timeline: Timeline, slip: Slip) -> Mistake:
    game, (position, view, finding) = timeline.game, slip
    return Mistake(
        n=timeline.table.in_effect[position],
        seat=view.rule.seat,
        loss=rounded(finding.loss),
        played=game.label(view, finding.played[0]),
        better=game.label(view, finding.better[0]),
        chance=rounded(finding.chance),
        reason=explained(game, view, finding).reason,
        best=finding.better[0],
    )


def _verdict(name: str, luck: float, losses: Sequence[float]) -> Verdict:
    loss = sum(losses, 0.0)
    play = Message("There was no clear mistake.")
    if losses:
        play = plural(
            "{count} mistake cost {loss:.0%}.", "{count} mistakes cost {loss:.0%}.", len(losses), loss=loss
        )
    sentence = sentences(how_lucky(name, luck), _effect_of(luck), play)
    return Verdict(name, rounded(luck), rounded(loss), sentence)


def _effect_of(luck: float) -> Message:
    if (points := round(luck * 100)) < 0:
        return plural(
            "In all, rolls and draws lowered their chance of winning by {count} percentage point.",
            "In all, rolls and draws lowered their chance of winning by {count} percentage points.",
            -points,
        )
    return plural(
        "In all, rolls and draws raised their chance of winning by {count} percentage point.",
        "In all, rolls and draws raised their chance of winning by {count} percentage points.",
        points,
    )


def how_lucky(name: str, luck: float) -> Message:
    if luck >= 0.35:
        return Message("{player} was very lucky.", player=name)
    if luck >= 0.1:
        return Message("{player} was lucky.", player=name)
    if luck >= -0.1:
        return Message("{player} had average luck.", player=name)
    if luck >= -0.35:
        return Message("{player} was unlucky.", player=name)
    return Message("{player} was very unlucky.", player=name)


def _turning_points(timeline: Timeline, curve: Sequence[Point]) -> list[TurningPoint]:
    told: dict[int, Message] = {}
    for position, line in timeline.story():
        told.setdefault(position, line.text)
    points = []
    for position, text in told.items():
        if timeline.record(position).by in ("chance", "player"):
            before, after = curve[position - 1 : position + 1]
            gains = [now - then for then, now in zip(before.chances, after.chances, strict=True)]
            if (swing := max(gains)) >= _SMALLEST_SWING:
                # A bare "spins 9" says little without what it led to.
                forced = position < timeline.end and timeline.record(position + 1).by == "rules"
                words = sentences(text, told.get(position + 1)) if forced else text
                points.append(TurningPoint(after.n, gains.index(swing), rounded(swing), words))
    greatest = sorted(points, key=lambda point: -point.swing)[:_TURNING_POINTS]
    return sorted(greatest, key=lambda point: point.n)
