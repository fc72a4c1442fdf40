from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import get_args

import click
from click.shell_completion import CompletionItem

from holotable_core.albums.results import seat_for
from holotable_core.albums.rivals import RIVALS, rival_named
from holotable_core.bots.players import browser_named, guest_named
from holotable_core.bots.roster import BOT_NAMES
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import LocalDice, Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, either
from holotable_play.host.new_game import GameRequest, begin_game, plan_game
from holotable_saves.albums.seating import EditedPackError, which_albums
from holotable_saves.library.names import index_of_name
from holotable_saves.preferences.settings import load_settings
from holotable_tui.cli import declare, parameters, playing
from holotable_tui.cli.asking import agrees, can_ask
from holotable_tui.cli.help import A_NAME, A_TEXT, examples
from holotable_tui.cli.output import notice
from holotable_tui.cli.paths import one_path
from holotable_tui.cli.streams import as_typed, need_terminal


@declare.command(
    "play",
    help=Message("Start defi, the card game, or path, the board game."),
    epilog=examples(
        "play defi",
        "play path --players Ana,Ben,bot:master",
        "play defi --seed hoth --option battles=3 --speed fast",
        "play defi --album Ana --rival Moustique",
        "play defi --players Ana,Ben --album Ana --album Ben",
        "play path --pack mine.toml",
        "play path --players Ana,Ben --dice real",
        "play defi --plain",
        "play defi --players Ana,Ben --collection Ana=ana.txt",
    ),
)
@parameters.game
@parameters.players(
    Message("Names and bots ({bots}), separated by commas. The default is you and one bot.", bots=BOT_NAMES)
)
@declare.option(
    "--seed",
    metavar=A_TEXT,
    callback=parameters.text,
    help=Message("Any text. The same seed gives the same dice."),
)
@parameters.options
@parameters.pack
@declare.option(
    "--collection",
    "collections",
    metavar=Message("NAME=FILE"),
    multiple=True,
    callback=parameters.pairs,
    shell_complete=lambda context, parameter, start: [CompletionItem(start, type="file")] * ("=" in start),
    help=Message("Give a player the cards of a list or a spreadsheet, in place of the deal."),
)
@declare.option(
    "--album",
    "albums",
    metavar=A_NAME,
    multiple=True,
    help=Message(
        "This person plays for keeps, from their album. With --collection, it starts from those cards."
    ),
)
@declare.option(
    "--rival",
    "rivals",
    metavar=A_NAME,
    multiple=True,
    shell_complete=lambda context, parameter, start: [key for key in RIVALS if key.startswith(start.lower())],
    help=Message(
        "Seat the album's owner and this rival, with no --players: {rivals}. It may be repeated.",
        rivals=either([rival.name for rival in RIVALS.values()]),
    ),
)
@declare.option(
    "--accept-pack", is_flag=True, help=Message("Agree to what an edited pack changes in an album.")
)
@declare.option(
    "--take-backs/--no-take-backs", default=None, help=Message("The default is on when one person plays.")
)
@declare.option(
    "--hints/--no-hints",
    default=None,
    help=Message("Suggestions, hints and the tutor. The default is on, except with an album."),
)
@declare.option(
    "--dice",
    type=click.Choice(get_args(LocalDice), case_sensitive=False),
    default="seed",
    help=Message("With real, you throw your own die or spinner and type in each result."),
)
@playing.plain
@parameters.speed
@click.pass_context
def command(
    context: click.Context,
    game: Game,
    players: list[str] | None,
    seed: str | None,
    options: dict[str, str],
    pack: Path | None,
    collections: dict[str, str],
    albums: tuple[str, ...],
    rivals: tuple[str, ...],
    accept_pack: bool,
    take_backs: bool | None,
    hints: bool | None,
    dice: LocalDice,
    plain: bool,
    speed: str | None,
) -> None:
    settings, problem = load_settings()
    notice(problem)
    seated: Sequence[str | Player] = players or [Player(settings.name), "bot:padawan"]
    if any(guest_named(entry) is not None or browser_named(entry) is not None for entry in seated):
        raise SetupError(
            Message("Everyone plays at this keyboard. For a guest on another machine, use holotable host.")
        )
    if rivals:
        if players or not albums:
            raise click.UsageError(Message("--rival needs --album, and takes the place of --players."))
        seated = _with_rivals([as_typed(name) for name in albums], rivals, settings.name)
    cards = parameters.pack_in(pack, game) or game.pack
    request = GameRequest(
        seed=seed,
        options=options,
        pack=cards,
        collections={
            name: parameters.collection_in(one_path(file), cards) for name, file in collections.items()
        },
        albums=[as_typed(name) for name in albums],
        accept_pack=accept_pack,
        take_backs=take_backs,
        hints=hints,
        dice=dice,
    )
    try:
        plan_game(game, seated, **request)  # A wrong call is named first, and no terminal makes no file.
    except EditedPackError as error:
        _agree_to(error.message)
        request["accept_pack"] = True
    if not plain:
        need_terminal(playing.NO_TERMINAL)
    with closing(begin_game(game, seated, **request)) as open_game:
        open_game.tell(*which_albums(open_game.table.started))
        context.exit(playing.play_game(open_game, plain=plain, speed=speed))


def _agree_to(changes: Message) -> None:
    if not can_ask():
        advice = Message("Nothing was changed. To agree to this, add --accept-pack.")
        raise SetupError(Message("{lines:\n}", lines=(changes, advice)))
    if not agrees(Message("{lines:\n}", lines=(changes, Message("Change the album, and play?")))):
        raise SetupError(Message("The album stays as it was, and no game was started."))


def _with_rivals(owners: list[str], rivals: Sequence[str], own_name: str) -> list[Player]:
    """A default name may be typed as it is shown."""
    names = [name.strip() if index_of_name(name, [own_name]) is None else own_name for name in owners]
    return [*map(Player, names), *[seat_for(rival_named(as_typed(rival)), names) for rival in rivals]]
