"""Record 0: is this a log at all, and can this version of Holotable play it?"""

import re
from datetime import date
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from holotable_core.engine.chance import seed_commitment
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import FORMAT, Started
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import check_setup
from holotable_core.engine.text import quoted
from holotable_core.games import GAMES
from holotable_saves.errors import FileError
from holotable_saves.log.records import Record

_UPGRADE = Message("Upgrade Holotable to open it.")


def read_header(data: dict[str, Any]) -> tuple[Game, Record[Started]]:
    """The game and record 0, from its plain JSON. Raises `FileError`, without the file's name."""
    game, record = _read(data)
    if record.event.commitment not in (None, seed_commitment(record.event.seed)):
        raise _unusable(Message("Its seed is not the one that the host committed to."))
    return game, record


def read_seedless_header(event: dict[str, Any]) -> tuple[Game, Started]:
    """The same checks, for the event of record 0 as a guest is sent it."""
    game, record = _read({"by": "table", "event": event | {"seed": "unknown"}, "hash": "", "n": 0})
    return game, record.event


def _read(data: dict[str, Any]) -> tuple[Game, Record[Started]]:
    game = _game_of(data)
    try:
        record = msgspec.convert(data, Record[Started])
        started = replace(record.event, pack=_valid_pack(game, msgspec.json.encode(record.event.pack)))
        check_setup(game, started)
    except msgspec.ValidationError as error:
        raise _unusable(_explain(error)) from None
    except SetupError as error:
        raise _unusable(error.message) from None
    try:
        if started.daily:
            date.fromisoformat(started.daily.date)
    except ValueError:
        raise _unusable(Message("The date of its daily challenge doesn't exist.")) from None
    if (record.n, record.by) != (0, "table"):
        raise _unusable(Message('Its "n" must be 0 and its "by" must be "table".'))
    return game, replace(record, event=started)


def _game_of(data: dict[str, Any]) -> Game:
    event = data.get("event")
    if "remote_format" in data:
        raise FileError(
            Message(
                "This game is played across machines, and this one has no log of it yet. "
                "Resume it: a guest gets the log at the end."
            )
        )
    if not isinstance(event, dict) or "hash" not in data:
        raise FileError(
            Message("This file is JSON from another program, not a Holotable log. Name a game's .jsonl file.")
        )
    if event.get("type") != "started":
        raise FileError(Message("This log has lost its first record. Get a complete copy of it."))
    version, name, rules = event.get("format"), str(event.get("game")), event.get("rules")
    if type(version) is int and version > FORMAT:
        problem = Message(
            "This log has the later format {format}, and this version reads up to format {known}.",
            format=version,
            known=FORMAT,
        )
    elif type(version) is not int or version < 1 or type(rules) is not int or rules < 1:
        raise _unusable(Message('Its "format" and "rules" must be version numbers, such as 1.'))
    elif (game := GAMES.get(name)) is None:
        problem = Message(
            "This is a log of the game {game}, which this version doesn't have.", game=quoted(name)
        )
    elif rules > game.rules_version:
        problem = Message(
            "This game was played by version {rules} of the rules, and this version has rules up to {known}.",
            rules=rules,
            known=game.rules_version,
        )
    else:
        return game
    raise FileError(sentences(problem, _UPGRADE))


@lru_cache(maxsize=8)  # A folder of logs has the same pack again and again.
def _valid_pack(game: Game, data: bytes) -> Pack:
    try:
        pack = msgspec.json.decode(data, type=game.pack_type)
    except msgspec.ValidationError as error:
        raise _unusable(Message("In its pack: {problem}", problem=_explain(error))) from None
    if pack == game.pack:  # So that all that is worked out from it is shared.
        return game.pack
    if problem := next(pack.problems(), None):
        raise _unusable(Message("In its pack, {problem}", problem=problem.message))
    return pack


def _unusable(reason: Message) -> FileError:
    return FileError(
        sentences(
            Message("This log's first record is unusable."), reason, Message("Get a fresh copy of the log.")
        )
    )


def _explain(error: msgspec.ValidationError) -> Message:
    # msgspec would print the whole pattern, and gives the kind of mistake and its place in no other way.
    if found := re.search("matching regex.* - at (.{,200})", str(error)):
        return Message("The name or id at {place} has a character that isn't allowed.", place=found[1])
    return Message("A value is missing or wrong: {reason}.", reason=quoted(str(error), 300))
