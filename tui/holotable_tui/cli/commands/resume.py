from contextlib import closing
from pathlib import Path

import click

from holotable_core.engine.errors import HolotableError
from holotable_saves.library import saved_games
from holotable_saves.live.open_game import OpenGame
from holotable_saves.log.reader import read_log
from holotable_saves.preferences.settings import load_settings
from holotable_tui.cli import parameters
from holotable_tui.cli.help import SAVE, examples
from holotable_tui.cli.output import notice
from holotable_tui.cli.saves import name_of
from holotable_tui.cli.streams import need_terminal


@click.command("resume", epilog=examples("resume", 'resume "Ana vs" --speed fast', note=SAVE))
@parameters.save(required=False)
@parameters.speed
@click.pass_context
def command(context: click.Context, path: Path | None, speed: str | None) -> None:
    """Go on with a game: by default, the unfinished one played last."""
    path = path or _played_last()
    name = name_of(path)
    if read_log(path).valid_table().winner is not None:
        raise HolotableError(
            f"That game is over. Watch it, or play on from any point: holotable replay {name}"
        )
    notice(load_settings()[1])
    need_terminal(f"Read the game so far with: holotable show {name}")
    from holotable_tui.launch import open_table

    with closing(OpenGame.resume(path)) as open_game:
        context.exit(open_table(open_game, speed))


def _played_last() -> Path:
    saved_games.check_readable()
    if (save := saved_games.last_unfinished()) is None:
        raise HolotableError("There is no unfinished game to resume. Start one with: holotable play defi")
    return save.path
