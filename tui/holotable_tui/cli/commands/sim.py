from pathlib import Path
from typing import Any

from holotable_core.bots.match import DEFAULT_SEED, Tally
from holotable_core.bots.roster import BOT_NAMES
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, plural
from holotable_replays.simulation.matches import simulate
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.charts import bar
from holotable_tui.cli.help import A_FOLDER, A_TEXT, examples
from holotable_tui.cli.output import (
    FAINT,
    STRONG,
    Part,
    number,
    print_json,
    say,
    say_title,
    seat_style,
    table,
)
from holotable_tui.cli.paths import FOLDER
from holotable_tui.cli.progress import progress_bar


@declare.command(
    "sim",
    help=Message("Play many games between bots, and count the wins."),
    epilog=examples(
        "sim defi --players bot:padawan,bot:random --games 2000",
        "sim path --players bot:master,bot:padawan --games 20 --jobs 2 --out logs",
    ),
)
@parameters.game
@parameters.players(
    Message("Bots ({bots}), separated by commas. Seats rotate from game to game.", bots=BOT_NAMES),
    required=True,
)
@declare.option("--games", type=int, metavar="N", required=True, help=Message("How many games to play."))
@declare.option(
    "--seed",
    metavar=A_TEXT,
    default=DEFAULT_SEED,
    show_default=True,
    callback=parameters.text,
    help=Message("Game i has the seed {text}:i.", text=A_TEXT),
)
@parameters.options
@parameters.pack
@declare.option("--out", type=FOLDER, metavar=A_FOLDER, help=Message("Write each game's log here."))
@declare.option(
    "--jobs", type=int, metavar="N", default=1, help=Message("Processes to use. No result depends on it.")
)
@parameters.as_json
def command(
    game: Game, players: list[str], pack: Path | None, out: Path | None, as_json: bool, **match: Any
) -> None:
    cards = parameters.pack_in(pack, game)
    with progress_bar(Message("Playing")) as progress:
        tally = simulate(game.name, players, pack=cards, out=out, progress=progress, **match)
    if as_json:
        print_json(tally._asdict() | {"intervals": [tally.interval(each) for each in range(len(players))]})
        return
    totals = Message(
        "{games}, {records}",
        games=plural("{count} game", "{count} games", tally.games),
        records=plural("{count} record", "{count} records", tally.events),
    )
    say_title(game.title, totals)
    say()
    rows = [_row(tally, index, name.strip()) for index, name in enumerate(players)]
    headings = Message("Player"), Message("Wins"), Message("Share"), Message("95% interval"), ""
    table(headings, rows, right=(1, 2, 3), indent=2)
    if out:
        say()
        say(Message("The logs are in {path}", path=str(out)))


def _row(tally: Tally, index: int, name: str) -> list[Part]:
    low, high = tally.interval(index)
    return [
        (name, seat_style(index)),
        number(tally.wins[index]),
        (Message("{share:.1%}", share=tally.share(index)), STRONG),
        (Message("{low:.1%} to {high:.1%}", low=low, high=high), FAINT),
        (bar(tally.share(index), 24), seat_style(index)),
    ]
