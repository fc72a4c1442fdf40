from pathlib import Path

import click

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.text import quoted
from holotable_replays.exports import FORMATS, exported
from holotable_replays.playback.timeline import Timeline
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.deliver import deliver
from holotable_tui.cli.help import A_FILE, SAVE, examples
from holotable_tui.cli.output import notice
from holotable_tui.cli.paths import FILE
from holotable_tui.language import language


def _separator(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    if typed.lower() in ("\t", "\\t", "tab"):
        return "\t"
    if len(typed) != 1 or typed.isalnum() or not typed.isprintable() or typed in "\"'=+-@":
        raise click.BadParameter(
            Message('{text} can\'t separate cells. Use one symbol, such as ";", or tab.', text=quoted(typed))
        )
    return typed


@declare.command(
    "export",
    help=Message("Write a game to a file, to share."),
    epilog=examples(
        "export stolen-trick --format html --output trick.html",
        'export "Ana vs" --format jsonl --output for-ben.jsonl',
        'export stolen-trick --format csv --separator ";" --output trick.csv',
        note=SAVE,
    ),
)
@parameters.save()
@declare.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    required=True,
    help=Message("The log itself, its records for a spreadsheet, its story, or a web page."),
)
@declare.option(
    "--output",
    "-o",
    type=FILE,
    metavar=A_FILE,
    required=True,
    help=Message("The file to write, or - for standard output."),
)
@declare.option(
    "--separator",
    metavar=Message("CHARACTER"),
    callback=_separator,
    help=Message('Between the cells of a CSV file. The default is a comma; French Excel expects ";".'),
)
@parameters.reveal
@parameters.force
def command(path: Path, format: str, output: Path, separator: str | None, reveal: bool, force: bool) -> None:
    if separator and format != "csv":
        raise click.UsageError(Message("--separator is only for --format csv."))
    timeline = Timeline.open(path, reveal=reveal)
    deliver(exported(timeline, format, separator or ",", language()), output, path, force=force)
    if not timeline.revealed and format == "jsonl":
        notice(Message("The game is unfinished, and its log contains every hand and the seed."))
    elif not timeline.revealed:
        left_out = Message("The game is unfinished, so its secrets are left out.")
        notice(sentences(left_out, timeline.log.how_to_reveal))
