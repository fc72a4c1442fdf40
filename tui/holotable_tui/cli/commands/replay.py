import sys
from pathlib import Path

import click

from holotable_core.engine.messages import Message
from holotable_replays.playback.timeline import Timeline
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.help import A_NAME, SAVE, examples
from holotable_tui.cli.saves import name_of
from holotable_tui.cli.streams import need_terminal


@declare.command(
    "replay",
    help=Message("Step through a game on the table, and play on from any point."),
    epilog=examples("replay stolen-trick", "replay game.jsonl --at 40 --seat Ana", note=SAVE),
)
@parameters.save()
@declare.option("--at", type=int, metavar="N", help=Message("Open just after record N, counted from 0."))
@declare.option(
    "--seat", metavar=A_NAME, callback=parameters.text, help=Message("See it as this player saw it.")
)
@parameters.reveal
def command(path: Path, at: int | None, seat: str | None, reveal: bool) -> None:
    timeline = Timeline.open(path, reveal=reveal)
    last = len(timeline.table.history) - 1
    if at is not None and not 0 <= at <= last:
        problem = Message("there is no record {n}. Use 0 to {last}.", n=at, last=last)
        raise click.BadParameter(problem, param_hint="--at")
    position = None if at is None else timeline.position_of(at)
    viewers = None if seat is None else timeline.seat_named(seat)
    need_terminal(Message("Read the game with: holotable show {save}", save=name_of(path)))
    from holotable_tui.launch import open_replay

    sys.exit(open_replay(timeline, position, viewers))
