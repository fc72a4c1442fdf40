from pathlib import Path

from holotable_core.engine.messages import Message
from holotable_core.engine.names import shown_name
from holotable_replays.analysis.review import Mistake, Review, people_first, review
from holotable_replays.playback.timeline import Timeline
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.charts import print_chances
from holotable_tui.cli.help import SAVE, examples
from holotable_tui.cli.output import (
    FAINT,
    HEADING,
    STRONG,
    Part,
    heading,
    print_json,
    say,
    seat_style,
    styled,
)
from holotable_tui.cli.progress import progress_bar
from holotable_tui.cli.saves import name_of

_MISTAKES = 5


@declare.command(
    "review",
    help=Message("Separate luck from skill in a game, and find its mistakes."),
    epilog=examples("review stolen-trick", "review game.jsonl --json", note=SAVE),
)
@parameters.save()
@parameters.reveal
@parameters.words_only
@parameters.as_json
def command(path: Path, reveal: bool, plain: bool, as_json: bool) -> None:
    timeline = Timeline.open(path, reveal=reveal)
    timeline.check_valid()
    with progress_bar(Message("Reviewing"), counted=False, hidden=plain) as progress:
        reviewed = review(timeline, progress)
    if as_json:
        print_json(reviewed)
        return
    mistakes = people_first(timeline, reviewed.mistakes)[:_MISTAKES]
    _print_chances(reviewed, plain=plain)
    _print_moments(reviewed, mistakes)
    if records := [each.n for each in mistakes] or [each.n for each in reviewed.turning_points]:
        call = f"holotable replay {name_of(path)} --at {records[0]}{' --reveal' * reveal}"
        say()
        say((Message("See one on the table:"), FAINT), f" {call}")


def _print_chances(reviewed: Review, *, plain: bool) -> None:
    say(
        (
            Message("Luck and mistakes") if plain else Message("The chance of winning, record by record"),
            HEADING,
        )
    )
    records = [point.n for point in reviewed.curve]
    for seat, player in enumerate(reviewed.players):
        say()
        say(*styled(player.sentence, player=f"{STRONG} {seat_style(seat)}"), indent=2)
        if not plain:
            print_chances(
                [point.chances[seat] for point in reviewed.curve], records, seat_style(seat), height=4
            )


def _print_moments(reviewed: Review, mistakes: list[Mistake]) -> None:
    names = [shown_name(player.name) for player in reviewed.players]
    if reviewed.turning_points:
        heading(Message("Turning points"))
    for point in reviewed.turning_points:
        text = Message(
            "{story} {gainer} {swing:+.0%}", story=point.text, gainer=names[point.seat], swing=point.swing
        )
        say(*_numbered(point.n), *styled(text, gainer=seat_style(point.seat), swing=STRONG), indent=2)
    if mistakes:
        heading(Message("The worst mistakes"))
    for mistake in mistakes:
        text = Message(
            '{chooser} chose "{played}", with {chance:.0%} to win. "{better}" was better by {loss:.0%}.',
            chance=mistake.chance,
            chooser=names[mistake.seat],
            played=mistake.played,
            better=mistake.better,
            loss=mistake.loss,
        )
        say(*_numbered(mistake.n), *styled(text, chooser=seat_style(mistake.seat), loss=STRONG), indent=2)
        say(mistake.reason, indent=4)


def _numbered(n: int) -> list[Part]:
    return [(Message("Record {n}:", n=n), FAINT), " "]
