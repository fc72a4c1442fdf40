"""The running score between the players of a game."""

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path

import msgspec

from holotable_core.engine.events import Stake, Started
from holotable_core.engine.messages import Message, plural
from holotable_core.engine.text import normalized
from holotable_saves.errors import FileError
from holotable_saves.files.home import BIN, LIBRARY
from holotable_saves.library.saved_games import log_files
from holotable_saves.log.reader import read_log
from holotable_saves.log.records import id_of
from holotable_saves.log.strict_json import MAX_RECORD

_TAIL = 400  # Bytes, enough for a record that ends a game.


class _Player(msgspec.Struct):
    name: str
    album: Stake | None = None


class _Event(msgspec.Struct):
    """The little that a score needs of a first or last event. Packs and collections are skipped."""

    game: str = ""
    id: str | None = None
    players: tuple[_Player, ...] = ()
    winner: int | None = None


class _Line(msgspec.Struct):
    event: _Event


_decode = msgspec.json.Decoder(_Line).decode


def running_score(started: Started, winner: int) -> list[int]:
    """By seat, the wins in this game and in all saved games of its kind between exactly these players.

    A game in the bin counts only if it was for keeps.
    """
    names = [normalized(name) for name in started.names]
    winners = {id_of(started): names[winner]}
    for folders in LIBRARY, BIN:
        for path in log_files(*folders):
            with suppress(OSError, FileError, IndexError):
                first, last = _first_and_last(path)
                players = [normalized(player.name) for player in first.players]
                counts = folders == LIBRARY or any(player.album for player in first.players)
                if (
                    counts
                    and last.winner is not None
                    and (first.game, {*players}) == (started.game, {*names})
                ):
                    winners.setdefault(first.id or path.stem, players[last.winner])  # Copies count once.
    wins = Counter(winners.values())
    return [wins[name] for name in names]


def _first_and_last(path: Path) -> tuple[_Event, _Event]:
    """Only a log in another encoding or formatting is read in full."""
    with path.open("rb") as file:
        first = file.readline(MAX_RECORD)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
        last = file.read().rstrip().rpartition(b"\n")[2]
    try:
        return _decode(first).event, _decode(last).event
    except (ValueError, RecursionError):
        lines = read_log(path).lines
        return _decode(lines[0]).event, _decode(lines[-1]).event


def score_in_words(started: Started, winner: int) -> Message:
    wins = running_score(started, winner)
    scores = [
        Message("{player} {wins:,}", player=name, wins=count)
        for name, count in zip(started.names, wins, strict=True)
    ]
    return plural(
        "The score after {count} game together: {scores}.",
        "The score after {count} games together: {scores}.",
        sum(wins),
        scores=tuple(scores),
    )
