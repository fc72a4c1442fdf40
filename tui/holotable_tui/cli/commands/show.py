from pathlib import Path

import click

from holotable_replays.exports.transcript import split_name, transcript_of
from holotable_replays.playback.timeline import Timeline
from holotable_tui.cli import parameters
from holotable_tui.cli.help import SAVE, examples
from holotable_tui.cli.output import FAINT, HEADING, STRONG, facts, heading, say, seat_style

_STYLES = {"aside": FAINT, "move": "", "moment": STRONG}


@click.command("show", epilog=examples("show stolen-trick", "show game.jsonl --reveal | less", note=SAVE))
@parameters.save()
@parameters.reveal
def command(path: Path, reveal: bool) -> None:
    """Tell a game in plain text."""
    timeline = Timeline.open(path, reveal=reveal)
    transcript = transcript_of(timeline)
    say((transcript.game, HEADING), ": ", (transcript.title, STRONG))
    for chapter in transcript.chapters:
        heading(chapter.title)
        for _, line in chapter.lines:
            name, rest = split_name(line, timeline.names)
            style = _STYLES[line.weight]
            say((name, f"{style} {seat_style(line.seat)}"), (rest, style), indent=2)
    heading(transcript.outcome)
    facts(transcript.facts)
    if transcript.secrets:
        say()
        say((f"{transcript.secrets} Add --reveal to see them.", FAINT))
    timeline.check_valid()
