from pathlib import Path

import click

from holotable_replays.account import account_of, split_name
from holotable_replays.timeline import Timeline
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
    account = account_of(timeline)
    say((account.game, HEADING), ": ", (account.title, STRONG))
    for chapter in account.chapters:
        heading(chapter.title)
        for _, line in chapter.lines:
            name, rest = split_name(line, timeline.names)
            style = _STYLES[line.weight]
            say((name, f"{style} {seat_style(line.seat)}"), (rest, style), indent=2)
    heading(account.outcome)
    facts(account.facts)
    if account.secrets:
        say()
        say((f"{account.secrets} Add --reveal to see them.", FAINT))
    timeline.check_sound()
