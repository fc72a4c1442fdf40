"""Games and logs for the tests, and a reading of the log format that shares no code with ours."""

import json
import os
import random
from functools import cache
from hashlib import sha256

from holotable_core import BOTS, new_table
from holotable_core.engine.steps import Chance
from holotable_core.games import GAMES
from holotable_play.host.new_game import begin_game
from holotable_play.host.open_game import OpenGame
from holotable_saves.log.records import seal

PLAYERS = ("Zoé", "bot:random")


# Games played in memory, and then put on disk.


def played(game="defi", players=("Ana", "bot:padawan"), seed="hoth", **setup):
    """A table at the end of a game in which every seat chose at random."""
    table = new_table(game, players, seed=seed, **setup)
    table.run([BOTS["random"]] * len(table.bots))
    return table


def first_choice(table):
    """How many records come before the first that a player makes."""
    return [by for by, _ in table.history].index("player")


def saved(table, records=None):
    """The path of a new saved game with the table's first records, or all of them."""
    open_game = OpenGame.begin(table.game, table.started, [event for _, event in table.history[1:records]])
    open_game.close()
    return open_game.path


def written(path, table, records=None):
    """A log outside the saved games, with no id or date, as `sim` writes it."""
    return file_with(path, seal(table.history[:records])[0])


@cache
def whole_log(game="defi", seed="hoth"):
    """The bytes of a finished game."""
    return seal(played(game, PLAYERS, seed).history)[0]


# Games begun and played as the screens do it.


def begin(game="defi", players=PLAYERS, seed="hoth", **request):
    return begin_game(GAMES[game], players, seed=seed, **request)


def next_event(table):
    return table.due() or BOTS["random"](table.turn())


def play(open_game, records=None):
    """Add so many records, or play to the end."""
    trial, events = open_game.table.copy(), []
    while trial.winner is None and len(events) != records:
        events.append(next_event(trial))
        trial.play(events[-1])
    if events:
        open_game.play(*events)
    return open_game


def type_throws(open_game, records=None, luck=1, among=None):
    """Like `play`, for a game with real dice. Games with the same `luck` get the same throws."""
    trial, events, dice = open_game.table.copy(), [], random.Random(luck)
    while trial.winner is None and len(events) != records:
        step = trial.step
        is_typed = isinstance(step, Chance) and not trial.due()
        events.append(
            step.kind(step.seat, dice.choice(among or step.among)) if is_typed else next_event(trial)
        )
        trial.play(events[-1])
    open_game.play(*events)
    return open_game


def saved_game(records=None, **request):
    """The path of a game that was begun, played for so many records, and left."""
    open_game = play(begin(**request), records)
    open_game.close()
    return open_game.path


# Logs as another program reads and alters them.


def records_of(data):
    return [json.loads(line) for line in data.splitlines()]


def spelled(records):
    return b"".join(_canonical(record) + b"\n" for record in records)


def rehashed(records):
    """The log that a careful cheat would write."""
    previous, sealed = "", []
    for n, record in enumerate(records):
        bare = {key: value for key, value in record.items() if key != "hash"} | {"n": n}
        previous = sha256(previous.encode() + _canonical(bare)).hexdigest()[:16]
        sealed.append(bare | {"hash": previous})
    return spelled(sealed)


def tampered(path):
    """Changes the first throw in a log, and returns its line."""
    records = records_of(path.read_bytes())
    record = next(record for record in records if "value" in record["event"])
    record["event"]["value"] = record["event"]["value"] % 6 + 1
    file_with(path, spelled(records))
    return record["n"] + 1


def _canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


# Files.


def file_with(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def contents(folder):
    """Everything in a folder, to compare before and after."""
    return {
        path: (path.is_file() and path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")
    }


def refusing(code):
    """Stands in for a call that the system refuses."""

    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    return refuse
