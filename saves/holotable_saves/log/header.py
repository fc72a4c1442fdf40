"""Record 0: is this a log at all, and can this version of Holotable play it?"""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import FORMAT, Started
from holotable_core.engine.game import Game
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import check_setup
from holotable_core.engine.text import quoted
from holotable_core.games import GAMES
from holotable_saves.errors import FileError
from holotable_saves.log.records import Record

_UPGRADE = "Upgrade Holotable to open it."


def read_header(data: dict[str, Any]) -> tuple[Game, Record[Started]]:
    """The game and record 0, from its plain JSON. The error completes "This file ..."."""
    game = _game_of(data)
    try:
        record = msgspec.convert(data, Record[Started])
        started = replace(record.event, pack=_valid_pack(game, msgspec.json.encode(record.event.pack)))
        check_setup(game, started)
    except (msgspec.ValidationError, SetupError) as error:
        raise _unusable(_explain(error)) from None
    if (record.n, record.by) != (0, "table"):
        raise _unusable('its n must be 0 and its by "table".')
    return game, replace(record, event=started)


def _game_of(data: dict[str, Any]) -> Game:
    event = data.get("event")
    if not isinstance(event, dict) or "hash" not in data:
        raise FileError("is JSON from another program, not a Holotable log. Name a .jsonl file of a game.")
    if event.get("type") != "started":
        raise FileError("is a log that has lost its first record. Get a whole copy of it.")
    version, name, rules = event.get("format"), str(event.get("game")), event.get("rules")
    if type(version) is int and version > FORMAT:
        raise FileError(
            f"is a log of the later format {version}; this version reads up to format {FORMAT}. {_UPGRADE}"
        )
    if type(version) is not int or version < 1 or type(rules) is not int or rules < 1:
        raise _unusable("its format and rules must be numbers of versions, such as 1.")
    if (game := GAMES.get(name)) is None:
        raise FileError(f"is a log of the game {quoted(name)}, which this version doesn't have. {_UPGRADE}")
    if rules > game.rules_version:
        known = f"this version has rules up to {game.rules_version}"
        raise FileError(f"was played by version {rules} of the rules; {known}. {_UPGRADE}")
    return game


@lru_cache(maxsize=8)  # A folder of logs holds the same pack again and again.
def _valid_pack(game: Game, data: bytes) -> Pack:
    try:
        pack = msgspec.json.decode(data, type=game.pack_type)
    except msgspec.ValidationError as error:
        raise _unusable(f"in its pack, {_explain(error)}") from None
    if problem := next(pack.problems(), None):
        raise _unusable(f"in its pack, {problem}")
    return pack


def _unusable(reason: str) -> FileError:
    return FileError(f"has an unusable first record: {reason} Get a fresh copy of it.")


def _explain(error: Exception) -> str:
    text = str(error)
    if "matching regex" in text:
        text = f"a name or id holds a character that isn't allowed{text[text.rfind(' - at ') :]}"
    return f"{text[:300].rstrip('.')}."
