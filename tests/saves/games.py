"""Games and logs for the tests, and a reading of the log format that shares no code with ours."""

import json
from functools import cache
from hashlib import sha256

from holotable_core import BOTS, new_table
from holotable_core.games import GAMES
from holotable_saves.new_game import begin_game
from holotable_saves.records import seal

PLAYERS = ("Zoé", "bot:random")


def next_event(table):
    return table.due() or BOTS["random"](table.turn())


def begin(game="defi", players=PLAYERS, seed="hoth", **wishes):
    return begin_game(GAMES[game], players, seed=seed, **wishes)


def play(sitting, records=None):
    """Add so many records, or play to the end."""
    trial, events = sitting.table.copy(), []
    while trial.winner is None and len(events) != records:
        events.append(next_event(trial))
        trial.play(events[-1])
    if events:
        sitting.play(*events)
    return sitting


def saved(records=None, **setup):
    """The path of a saved game that nobody has open."""
    sitting = play(begin(**setup), records)
    sitting.close()
    return sitting.path


@cache
def whole_log(game="defi", seed="hoth"):
    """The bytes of a finished game."""
    table = new_table(game, PLAYERS, seed=seed)
    table.run([BOTS["random"]] * 2)
    return seal(table.history)[0]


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


def written(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def files_in(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def _canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
