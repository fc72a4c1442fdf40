"""Packs as people write them: TOML files, or sheets."""

from collections.abc import Sequence
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from holotable_core.engine.errors import PackError
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import printable
from holotable_core.games import GAMES
from holotable_saves.errors import FileError, Reading, unless_problems
from holotable_saves.files.text_files import read_text_with_note
from holotable_saves.files.toml_files import parse_toml
from holotable_saves.files.validation import Validator, keyword


def read_pack(path: str | PathLike[str], game: Game | None = None) -> Pack:
    """The pack in a TOML file or a sheet, for either game unless one is given.

    Raises `FileError` if the file is not such a pack, and `PackError` with every problem if it has any.
    """
    return read_pack_with_note(Path(path), game)[0]


def read_pack_with_note(
    path: Path, game: Game | None = None, tab: str = "", planets: Sequence[str] | None = None
) -> tuple[Pack, Message]:
    """The same, with a note on what was read. `tab` and `planets` are for a sheet."""
    try:
        text, note = read_text_with_note(path, Message("a pack"))
        data = parse_toml(text, path, Message("a pack"))
    except FileError:
        # Every command imports this module, and few read a sheet.
        from holotable_saves.packs.sheets import is_sheet, read_sheet

        if not is_sheet(path):
            raise
    else:
        return _from_toml(path, data, game), note
    pack, note = read_sheet(path, planets, tab)
    _check_game(path, game_of(pack), game)
    if problems := list(pack.problems()):
        raise PackError(printable(str(path)), problems)
    return pack, note


def _check_game(path: Path, meant: Game, game: Game | None) -> None:
    if game and meant is not game:
        problem = Message(
            "This is a pack for {meant}, not {game}. Play {name} with it.",
            meant=meant.title,
            game=game.title,
            name=meant.name,
        )
        raise FileError(problem, path)


def _from_toml(path: Path, data: dict[str, Any], game: Game | None) -> Pack:
    meant = max([game, *GAMES.values()] if game else GAMES.values(), key=lambda each: _likeness(data, each))
    if not _likeness(data, meant):
        problem = Message("This file has none of a pack's keys.") if data else Message("This file is empty.")
        advice = Message(
            "Start from a copy of the built-in pack: holotable pack export {name}", name=meant.name
        )
        raise FileError(sentences(problem, advice), path)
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


def seating(pack: Pack) -> Message:
    """How many players a pack can deal to, by default and with the option that uses the fewest cards."""
    game = game_of(pack)
    usual = pack.largest_table(game.default_options)
    tables = {
        f"{option.key}={value}": pack.largest_table(game.default_options | {option.key: value})
        for option in game.options
        for value in option.values
    }
    valid = Message("{pack} is a valid pack for {game}.", pack=pack.quoted_name, game=game.title)
    if (most := max(tables.values(), default=0)) <= usual:
        return sentences(valid, Message("It deals to at most {most} players.", most=usual))
    option = [option for option, players in tables.items() if players == most][-1]
    if usual in game.seats:
        limit = Message(
            "It deals to at most {usual} players, or {most} with --option {option}.",
            usual=usual,
            most=most,
            option=option,
        )
    else:
        limit = Message(
            "It deals to at most {most} players, and only with --option {option}, as it has so few cards.",
            most=most,
            option=option,
        )
    return sentences(valid, limit)


def export_pack(game: Game) -> str:
    """The built-in pack, with the comments that explain it."""
    return game.read("pack.toml")


def starter_sheet(language: str) -> bytes:
    """A CSV file to fill in. Excel needs the byte-order mark for accents."""
    name = "starter.fr.csv" if language == "fr" else "starter.csv"
    return files(__package__).joinpath(name).read_text("utf-8").encode("utf-8-sig")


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
