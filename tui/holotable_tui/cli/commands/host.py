import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

import click

from holotable_core.bots.roster import BOT_NAMES
from holotable_core.engine.errors import SetupError
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_saves.preferences.settings import load_settings
from holotable_tui.cli import declare, parameters, playing
from holotable_tui.cli.asking import read_line
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import notice, tell
from holotable_tui.cli.streams import need_terminal

if TYPE_CHECKING:
    from holotable_play.network.session import Session


@declare.command(
    "host",
    help=Message("Host a game for friends on their phones or in their own terminals."),
    epilog=examples(
        "host defi --players Ana,browser:Ben,browser:Cy,bot:master",
        "host path --players browser:Ana,browser:Ben --url https://games.example.org",
        "host path --players Ana,guest:Ben,guest:Cy,bot:master --plain",
        "host defi --players Ana,guest:Ben --address 100.64.0.7",
        "host defi --players Ana,browser:Ben --server -",
        note=Message(
            "Browsers share one link, and each guest gets an invitation. "
            "The game starts when all have joined."
        ),
    ),
)
@parameters.game
@parameters.players(
    Message(
        "Names at this keyboard, browser:NAME for a phone, guest:NAME for a terminal, "
        "and bots ({bots}), separated by commas.",
        bots=BOT_NAMES,
    ),
    required=True,
)
@playing.listen
@playing.address
@playing.url
@declare.option(
    "--server",
    metavar=Message("LINK"),
    help=Message(
        "Open the table on the server whose club has this link, and sit there. With -, it asks for it."
    ),
)
@parameters.options
@parameters.pack
@declare.option("--seed", hidden=True)
@declare.option("--album", "albums", multiple=True, hidden=True)
@playing.plain
@parameters.speed
@click.pass_context
def command(
    context: click.Context,
    game: Game,
    players: list[str],
    listen: str | None,
    address: str | None,
    url: str | None,
    server: str | None,
    options: dict[str, str],
    pack: Path | None,
    seed: str | None,
    albums: tuple[str, ...],
    plain: bool,
    speed: str | None,
) -> None:
    # Slow to import, and the help of every command imports this module.
    from holotable_play.network.host_side.hosting import Hosting
    from holotable_play.network.host_side.room import plan_room

    if seed is not None:
        raise SetupError(Message("A hosted game takes no --seed, so that nobody can choose its dice."))
    if albums:
        raise SetupError(
            Message("A hosted game takes no --album: no guest could check an album on another machine.")
        )
    notice(load_settings()[1])
    if server is not None:
        for flag, value in {"--listen": listen, "--address": address, "--url": url, "--pack": pack}.items():
            if value is not None:
                raise SetupError(
                    Message(
                        "A table on a server has the server's address and the built-in pack. Drop {flag}.",
                        flag=flag,
                    )
                )
        if not plain:
            need_terminal(playing.NO_TERMINAL)
        context.exit(
            playing.play_remote(_at_a_server(server, game, players, options), plain=plain, speed=speed)
        )
    room = plan_room(
        game,
        players,
        options=options,
        pack=parameters.pack_in(pack, game),
        listen=listen,
        address=address,
        url=url,
    )
    if not plain:
        need_terminal(playing.NO_TERMINAL)
    context.exit(playing.play_remote(Hosting(room), plain=plain, speed=speed))


def _at_a_server(club: str, game: Game, players: list[str], options: dict[str, str]) -> "Session":
    from holotable_play.network.guest_side.calls import open_a_table
    from holotable_play.network.guest_side.linked import Linked
    from holotable_play.network.links import read_link

    if club == "-":
        tell(Message("Paste the club's link, and press Enter."))
        club = read_line()
    return Linked(asyncio.run(open_a_table(read_link(club), game, players, options)))
