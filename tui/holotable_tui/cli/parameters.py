"""The arguments and options that several commands take, and how the shell completes them."""

from collections.abc import Iterator
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import normalized, quoted
from holotable_core.games import GAMES, game_named
from holotable_saves.packs.pack_files import read_pack_with_note
from holotable_saves.preferences.settings import SPEEDS
from holotable_tui.cli import declare
from holotable_tui.cli.help import A_FILE, A_FOLDER, A_LIST, A_SAVE
from holotable_tui.cli.output import notice
from holotable_tui.cli.paths import FILE, FOLDER
from holotable_tui.cli.saves import complete_save, find_save
from holotable_tui.cli.streams import as_typed
from holotable_tui.language import translated


def pack_in(file: Path | None, game: Game) -> Pack | None:
    if file is None:
        return None
    pack, note = read_pack_with_note(file, game)
    notice(note)
    return pack


def collection_in(file: str, pack: Pack) -> tuple[str, ...]:
    from holotable_saves.packs.collections import read_collection_with_note  # Few commands read a sheet.

    cards, note = read_collection_with_note(file, pack)
    notice(note)
    return cards


def _complete_game(context: click.Context, parameter: click.Parameter, start: str) -> list[CompletionItem]:
    return [
        CompletionItem(name, help=translated(game.title))
        for name, game in GAMES.items()
        if name.startswith(start)
    ]


def _complete_option(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    options = [option for game in GAMES.values() for option in game.options]
    if "=" not in start:
        return [f"{option.key}=" for option in options if option.key.startswith(start)]
    pairs = [f"{option.key}={value}" for option in options for value in option.values]
    return [pair for pair in pairs if pair.startswith(start)]


def _game(context: click.Context, parameter: click.Parameter, name: str) -> Game:
    return game_named(as_typed(name))


def text(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    return value and as_typed(value)


def names(context: click.Context, parameter: click.Parameter, value: str | None) -> list[str] | None:
    return None if value is None else as_typed(value).split(",")


def pairs(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in values:
        key, _, value = pair.partition("=")
        key = as_typed(key).strip()
        if not key or not value:
            raise click.BadParameter(
                Message("{text} isn't of the form {form}.", text=quoted(pair), form=str(parameter.metavar))
            )
        if normalized(key) in map(normalized, found):
            raise click.BadParameter(Message("{key} is given twice. Give it once.", key=quoted(key)))
        found[key] = value
    return found


def _known_options() -> Iterator[Message]:
    for name, game in GAMES.items():
        if defaults := tuple(f"{option.key}={option.default}" for option in game.options):
            yield Message("The defaults for {game} are {options}.", game=name, options=defaults)


def save(*, required: bool = True) -> declare.Decorator:
    return declare.argument(
        "path",
        metavar=A_SAVE if required else Message("[{word}]", word=A_SAVE),
        required=required,
        callback=lambda context, parameter, text: None if text is None else find_save(text),
        shell_complete=complete_save,
    )


def players(meaning: Message, *, required: bool = False) -> declare.Decorator:
    return declare.option("--players", metavar=A_LIST, required=required, callback=names, help=meaning)


# Translators: in a line of usage, this stands for defi or path.
game = declare.argument("game", metavar=Message("GAME"), callback=_game, shell_complete=_complete_game)
folder = declare.argument("folder", type=FOLDER, metavar=Message("[{word}]", word=A_FOLDER), required=False)
options = declare.option(
    "--option",
    "options",
    metavar=Message("KEY=VALUE"),
    multiple=True,
    callback=pairs,
    shell_complete=_complete_option,
    help=sentences(Message("A rule option; may be repeated."), *_known_options()),
)
pack = declare.option(
    "--pack", type=FILE, metavar=A_FILE, help=Message("Your own cards or board, as TOML or a spreadsheet.")
)
speed = declare.option(
    "--speed",
    type=click.Choice(SPEEDS, case_sensitive=False),
    help=Message("How fast things move. The default is in the settings."),
)
reveal = declare.option(
    "--reveal",
    is_flag=True,
    help=Message(
        "Show the secrets of an unfinished game, unless it is a daily challenge or played across machines."
    ),
)
words_only = declare.option(
    "--plain", is_flag=True, help=Message("Give words only, with no charts or tables, for a screen reader.")
)
force = declare.option(
    "--force", is_flag=True, help=Message("Replace the file if it exists, unless it is a log.")
)
as_json = declare.option(
    "--json", "as_json", is_flag=True, help=Message("Print one JSON value, for scripts.")
)
