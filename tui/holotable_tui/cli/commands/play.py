from contextlib import closing

import click

from holotable_core.bots.players import read_players
from holotable_core.engine.game import Game
from holotable_core.engine.setup import set_up
from holotable_saves.settings import load_settings
from holotable_saves.sitting import Sitting, fresh_seed
from holotable_tui.cli import parameters
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import notice
from holotable_tui.cli.screens import screens


@click.command("play", epilog=examples("play defi"))
@parameters.game
@parameters.players("Names and bots ({bots}), with commas between. The default is you and one bot.")
@click.option("--seed", callback=parameters.text, help="Any text. The same seed gives the same dice.")
@parameters.options
@parameters.speed
@click.option("--take-backs/--no-take-backs", default=None, help="The default is on for one person alone.")
@click.pass_context
def command(
    context: click.Context,
    game: Game,
    players: list[str] | None,
    seed: str | None,
    options: dict[str, str],
    speed: str | None,
    take_backs: bool | None,
) -> None:
    """Start a game: defi, the card game, or path, the board game."""
    settings, problem = load_settings()
    notice(problem)
    started = set_up(
        game,
        read_players(players or [settings.name, "bot:padawan"]),
        fresh_seed() if seed is None else seed,
        seed_chosen=seed is not None,
        options=options,
        take_backs=take_backs,
    )
    launch = screens("Bots can play without one: holotable sim --help")
    with closing(Sitting.begin(game, started)) as sitting:
        context.exit(launch.open_table(sitting, speed))
