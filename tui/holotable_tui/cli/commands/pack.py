from pathlib import Path

import click

from holotable_core.engine.game import Game
from holotable_saves.packs import as_toml, export_pack, read_pack, seating
from holotable_saves.sheets import read_sheet
from holotable_tui.cli import parameters
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import notice, print_file, say

_EXPORT = "pack export defi > mine.toml"
_CHECK = "pack check mine.toml"
_FROM_CSV = "pack from-csv cards.csv > mine.toml"


@click.group("pack", epilog=examples(_EXPORT, _FROM_CSV, _CHECK, "play defi --pack mine.toml"))
def command() -> None:
    """Make and check your own cards or board."""


@command.command("export", epilog=examples(_EXPORT))
@parameters.game
def export(game: Game) -> None:
    """Print a game's built-in pack as TOML, ready to edit."""
    print_file(export_pack(game).encode())


@command.command("check", epilog=examples(_CHECK))
@click.argument("file", type=parameters.FILE)
def check(file: Path) -> None:
    """List a pack's problems, or say how many can play it."""
    say(seating(read_pack(file)))


@command.command("from-csv", epilog=examples(_FROM_CSV))
@click.argument("file", type=parameters.FILE)
def from_csv(file: Path) -> None:
    """Print a spreadsheet of fighters as a pack, in TOML.

    The sheet has one fighter a row, and the columns name, family, bn, die, optionally copies, and one for
    each planet.
    """
    pack = read_sheet(file)
    print_file(as_toml(pack).encode())
    for problem in pack.problems():
        notice(f"The pack can't be played yet: {problem.advice}")
