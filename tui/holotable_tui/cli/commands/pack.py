from pathlib import Path

import click

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_saves.packs.pack_files import as_toml, export_pack, read_pack_with_note, seating, starter_sheet
from holotable_saves.packs.sheets import read_sheet
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.deliver import deliver
from holotable_tui.cli.help import A_FILE, A_LIST, A_NAME, examples
from holotable_tui.cli.output import notice, say
from holotable_tui.cli.paths import FILE
from holotable_tui.language import language

_EXPORT = "pack export defi --output mine.toml"
_TEMPLATE = "pack template --output cards.csv"
_CHECK = "pack check mine.toml"
_FROM_CSV = "pack from-csv cards.xlsx --output mine.toml"

_output = declare.option(
    "--output",
    "-o",
    type=FILE,
    metavar=A_FILE,
    default="-",
    help=Message("Write it here, instead of printing it."),
)


@click.group(
    "pack",
    cls=declare.Group,
    subcommand_metavar=Message("COMMAND [ARGS]..."),
    help=Message("Make and check your own cards or board."),
    epilog=examples(_EXPORT, _TEMPLATE, _FROM_CSV, _CHECK, "play defi --pack mine.toml"),
)
def command() -> None:
    pass


@command.command(
    "export", help=Message("Print a game's built-in pack as TOML, ready to edit."), epilog=examples(_EXPORT)
)
@parameters.game
@_output
@parameters.force
def export(game: Game, output: Path, force: bool) -> None:
    deliver(export_pack(game).encode(), output, force=force)


@command.command(
    "template",
    help=Message("Print a sheet of fighters to start from, as CSV. Any spreadsheet program opens it."),
    epilog=examples(_TEMPLATE),
)
@_output
@parameters.force
def template(output: Path, force: bool) -> None:
    deliver(starter_sheet(language()), output, force=force)


@command.command(
    "check",
    help=Message("List the problems of a pack or a spreadsheet. If it has none, say how many can play it."),
    epilog=examples(_CHECK, "pack check cards.xlsx"),
)
@declare.argument("file", type=FILE, metavar=A_FILE)
def check(file: Path) -> None:
    pack, note = read_pack_with_note(file)
    notice(note)
    say(seating(pack))


@command.command(
    "from-csv",
    help=Message(
        "Turn a spreadsheet of fighters into a pack, in TOML.\n\n"
        "{file} is CSV, .xlsx, .xls or .ods. It has a row for each fighter, and the columns name, family, "
        "bn, die, optionally copies, and one for each planet.",
        file=A_FILE,
    ),
    epilog=examples(
        _FROM_CSV, 'pack from-csv cards.csv --planets "Hoth,Yavin 4"', "pack from-csv cards.ods --tab Cards"
    ),
)
@declare.argument("file", type=FILE, metavar=A_FILE)
@declare.option(
    "--planets",
    metavar=A_LIST,
    callback=parameters.names,
    help=Message(
        "The headings of all the planets' columns, separated by commas. By default, the well-known ones."
    ),
)
@declare.option(
    "--tab",
    metavar=A_NAME,
    callback=parameters.text,
    help=Message("The tab to read, in a workbook that has several."),
)
@_output
@parameters.force
def from_csv(file: Path, planets: list[str] | None, tab: str | None, output: Path, force: bool) -> None:
    pack, note = read_sheet(file, planets and [name.strip() for name in planets if name.strip()], tab or "")
    notice(note)
    deliver(as_toml(pack).encode(), output, file, force=force)
    for problem in pack.problems():
        notice(Message("The pack can't be played yet: {problem}", problem=problem.advice))
