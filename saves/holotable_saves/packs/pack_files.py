"""Packs as people write them: TOML files, or sheets."""

from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from holotable_core.engine.errors import PackError
from holotable_core.engine.game import Game
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import printable, quoted
from holotable_core.games import GAMES
from holotable_saves.errors import FileError, Reading, unless_problems
from holotable_saves.files.toml_files import read_toml
from holotable_saves.files.validation import Validator, keyword
from holotable_saves.packs.sheet_files import is_sheet
from holotable_saves.packs.sheets import read_sheet


def read_pack(path: str | PathLike[str], game: Game | None = None) -> Pack:
    """The pack in a TOML file or a sheet, for either game unless one is given.

    Raises `FileError` if the file is no such pack, and `PackError` with every problem if it has any.
    """
    return read_pack_with_note(Path(path), game)[0]


def read_pack_with_note(path: Path, game: Game | None = None) -> tuple[Pack, str]:
    """The same, with what a person should hear about how a sheet was understood."""
    try:
        data = read_toml(path, "pack")
    except FileError:
        if not is_sheet(path):
            raise
    else:
        return _from_toml(path, data, game), ""
    pack, note = read_sheet(path)
    _check_game(path, game_of(pack), game)
    if problems := list(pack.problems()):
        raise PackError(printable(str(path)), problems)
    return pack, note


def _check_game(path: Path, meant: Game, game: Game | None) -> None:
    if game and meant is not game:
        raise FileError(f"{path} is a pack for {meant.title}, not {game.title}. Play {meant.name} with it.")


def _from_toml(path: Path, data: dict[str, Any], game: Game | None) -> Pack:
    meant = max([game, *GAMES.values()] if game else GAMES.values(), key=lambda each: _likeness(data, each))
    if not _likeness(data, meant):
        what = "has none of a pack's keys" if data else "is empty, so it is no pack"
        raise FileError(f"{path} {what}. Start from a copy of ours: holotable pack export {meant.name}")
    _check_game(path, meant, game)
    return unless_problems(path, _pack(data, meant))


def _pack(data: dict[str, Any], game: Game) -> Reading[Pack]:
    reader = Validator()
    pack: Pack = yield from reader.read(data, msgspec.inspect.type_info(game.pack_type))
    if reader.whole:
        pack = pack.tidied()
        yield from (problem for problem in pack.problems() if not reader.caused(problem))
    return pack


def game_of(pack: Pack) -> Game:
    return next(game for game in GAMES.values() if isinstance(pack, game.pack_type))


def seating(pack: Pack) -> str:
    """The largest table that a pack can deal, with the usual options and with the most sparing one."""
    game = game_of(pack)
    usual = pack.largest_table(game.default_options)
    tables = {
        f"{option.key}={value}": pack.largest_table(game.default_options | {option.key: value})
        for option in game.options
        for value in option.values
    }
    opening = f"{quoted(pack.name)} is a sound pack for {game.title}. It deals to at most"
    if (most := max(tables.values(), default=0)) <= usual:
        return f"{opening} {usual} players."
    option = [option for option, players in tables.items() if players == most][-1]
    if usual not in game.seats:
        return f"{opening} {most} players, and only with --option {option}, as it has so few cards."
    return f"{opening} {usual} players, or {most} with --option {option}."


def export_pack(game: Game) -> str:
    """The built-in pack, with the comments that explain it."""
    return game.read("pack.toml")


def as_toml(pack: Pack) -> str:
    game = game_of(pack)
    return (
        f"# A pack for {game.title}. `holotable pack export {game.name}` explains every key.\n"
        f"# Try it with `holotable pack check FILE`, and play it with `--pack FILE`.\n"
        f"\n{tomli_w.dumps(msgspec.to_builtins(pack))}"
    )


def _likeness(data: dict[str, Any], game: Game) -> int:
    """How many of the game's keys a file has."""
    return len(set(game.pack_type.__struct_fields__).intersection(map(keyword, data)))
