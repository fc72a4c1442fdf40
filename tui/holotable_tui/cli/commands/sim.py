from pathlib import Path

import click

from holotable_core.bots.match import DEFAULT_SEED, Tally
from holotable_core.engine.game import Game
from holotable_core.engine.text import counted
from holotable_replays.simulation.matches import simulate
from holotable_tui.cli import parameters
from holotable_tui.cli.charts import bar
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import (
    FAINT,
    HEADING,
    STRONG,
    Part,
    columns,
    header,
    print_json,
    say,
    seat_style,
)
from holotable_tui.cli.paths import FOLDER
from holotable_tui.cli.progress import progress_bar


@click.command(
    "sim",
    epilog=examples(
        "sim defi --players bot:padawan,bot:random --games 2000",
        "sim path --players bot:master,bot:padawan --games 20 --jobs 2 --out logs",
    ),
)
@parameters.game
@parameters.players("Bots ({bots}), with commas between. Seats rotate from game to game.", required=True)
@click.option("--games", type=int, metavar="N", required=True, help="How many games to play.")
@click.option(
    "--seed",
    default=DEFAULT_SEED,
    show_default=True,
    callback=parameters.text,
    help="Game i has the seed TEXT:i.",
)
@parameters.options
@parameters.pack
@click.option("--out", type=FOLDER, metavar="FOLDER", help="Write each game's log here.")
@click.option("--jobs", type=int, metavar="N", default=1, help="Processes to use. No result depends on it.")
@parameters.as_json
def command(
    game: Game,
    players: list[str],
    games: int,
    seed: str,
    options: dict[str, str],
    pack: Path | None,
    out: Path | None,
    jobs: int,
    as_json: bool,
) -> None:
    """Play many games between bots, and count the wins."""
    cards = parameters.pack_in(pack, game)
    with progress_bar("Playing") as progress:
        tally = simulate(
            game.name,
            players,
            games,
            seed=seed,
            options=options,
            pack=cards,
            out=out,
            jobs=jobs,
            progress=progress,
        )
    if as_json:
        print_json(tally._asdict() | {"intervals": [tally.interval(each) for each in range(len(players))]})
        return
    say((game.title, HEADING), f": {counted(tally.games, 'game')}, {counted(tally.events, 'record')}")
    say()
    rows = [_row(tally, index, name.strip()) for index, name in enumerate(players)]
    columns([header("Player", "Wins", "Share", "95% interval", ""), *rows], right=(1, 2, 3), indent=2)
    if out:
        say()
        say(f"The logs are in {out}")


def _row(tally: Tally, index: int, name: str) -> list[Part]:
    low, high = tally.interval(index)
    return [
        (name, seat_style(index)),
        f"{tally.wins[index]:,}",
        (f"{tally.share(index):.1%}", STRONG),
        (f"{low:.1%} to {high:.1%}", FAINT),
        (bar(tally.share(index), 24), seat_style(index)),
    ]
