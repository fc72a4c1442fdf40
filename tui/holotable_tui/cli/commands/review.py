from pathlib import Path

import click

from holotable_replays.analysis.review import Review, review
from holotable_replays.playback.timeline import Timeline
from holotable_tui.cli import parameters
from holotable_tui.cli.charts import print_chances
from holotable_tui.cli.help import SAVE, examples
from holotable_tui.cli.output import FAINT, HEADING, STRONG, heading, print_json, say, seat_style
from holotable_tui.cli.progress import progress_bar
from holotable_tui.cli.saves import name_of

_MISTAKES = 5


@click.command("review", epilog=examples("review stolen-trick", "review game.jsonl --json", note=SAVE))
@parameters.save()
@parameters.reveal
@parameters.as_json
def command(path: Path, reveal: bool, as_json: bool) -> None:
    """Tell luck from skill in a game, and find its mistakes."""
    timeline = Timeline.open(path, reveal=reveal)
    timeline.check_valid()
    with progress_bar("Reviewing", counted=False) as progress:
        reviewed = review(timeline, progress)
    if as_json:
        print_json(reviewed)
        return
    _print_chances(reviewed)
    _print_moments(reviewed)
    if records := [each.n for each in reviewed.mistakes] or [each.n for each in reviewed.turning_points]:
        call = f"holotable replay {name_of(path)} --at {records[0]}{' --reveal' * reveal}"
        say()
        say(("See one on the table: ", FAINT), call)


def _print_chances(reviewed: Review) -> None:
    say(("The chance of winning, record by record", HEADING))
    records = [point.n for point in reviewed.curve]
    for seat, player in enumerate(reviewed.players):
        say()
        name = (player.name, f"{STRONG} {seat_style(seat)}")
        say(name, player.sentence.removeprefix(player.name), indent=2)
        print_chances([point.chances[seat] for point in reviewed.curve], records, seat_style(seat), height=4)


def _print_moments(reviewed: Review) -> None:
    names = [(player.name, seat_style(seat)) for seat, player in enumerate(reviewed.players)]
    if reviewed.turning_points:
        heading("Turning points")
    for point in reviewed.turning_points:
        swing = (f" {point.swing:+.0%}", STRONG)
        say((f"Record {point.n}: ", FAINT), f"{point.text} ", names[point.seat], swing, indent=2)
    if reviewed.mistakes:
        heading("The worst mistakes")
    for mistake in reviewed.mistakes[:_MISTAKES]:
        text = f' chose "{mistake.played}". "{mistake.better}" was better by '
        loss = (f"{mistake.loss:.0%}", STRONG)
        say((f"Record {mistake.n}: ", FAINT), names[mistake.seat], text, loss, ".", indent=2)
