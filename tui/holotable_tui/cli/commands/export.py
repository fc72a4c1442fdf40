from pathlib import Path

import click

from holotable_replays.exports import FORMATS, export, exported
from holotable_replays.timeline import Timeline
from holotable_tui.cli import parameters
from holotable_tui.cli.help import SAVE, examples
from holotable_tui.cli.output import notice, print_file, tell


@click.command(
    "export",
    epilog=examples(
        "export stolen-trick --format html --output trick.html",
        'export "Ana vs" --format jsonl --output for-ben.jsonl',
        note=SAVE,
    ),
)
@parameters.save()
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    required=True,
    help="The log itself, its records for a spreadsheet, its story, or a web page.",
)
@click.option(
    "--output", "-o", type=parameters.FILE, metavar="FILE", required=True, help="Or - for standard output."
)
@parameters.reveal
def command(path: Path, format: str, output: Path, reveal: bool) -> None:
    """Write a game to a file, to pass on."""
    timeline = Timeline.open(path, reveal=reveal)
    if output == Path("-"):
        print_file(exported(timeline, format))
    else:
        export(timeline, format, output)
        tell(f"Wrote {output}")
    if not timeline.revealed and format == "jsonl":
        notice("The game is unfinished, and its log holds every hand and the seed.")
    elif not timeline.revealed:
        notice("The game is unfinished, so its secrets are left out. Add --reveal to include them.")
