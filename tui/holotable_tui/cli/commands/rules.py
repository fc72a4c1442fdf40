import click

from holotable_core.engine.game import Game
from holotable_tui.cli import parameters
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import print_markdown


@click.command("rules", epilog=examples("rules defi", "rules path | less"))
@parameters.game
def command(game: Game) -> None:
    """Print the rules of a game: defi or path."""
    print_markdown(game.rules_text())
