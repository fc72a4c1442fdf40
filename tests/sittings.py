"""Saved games for the tests that read them."""

import json

from holotable_core import BOTS, new_table
from holotable_saves.records import seal
from holotable_saves.sitting import Sitting


def played(game="defi", players=("Ana", "bot:padawan"), seed="hoth", **setup):
    """A table at the end of a game in which every seat chose at random."""
    table = new_table(game, players, seed=seed, **setup)
    table.run([BOTS["random"]] * len(players))
    return table


def saved(table, records=None):
    """The path of a new saved game with the table's first records, or all of them."""
    sitting = Sitting.begin(table.game, table.started, [event for _, event in table.history[1:records]])
    sitting.close()
    return sitting.path


def written(path, table, records=None):
    """A log outside the saved games, with no id or date, as `sim` writes it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(seal(table.history[:records])[0])
    return path


def tampered(path):
    """Changes the first throw in a log, and returns its line."""
    records = [json.loads(line) for line in path.read_bytes().splitlines()]
    record = next(record for record in records if "value" in record["event"])
    record["event"]["value"] = record["event"]["value"] % 6 + 1
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return record["n"] + 1


def first_choice(table):
    """How many records come before the first that a player makes."""
    return [by for by, _ in table.history].index("player")


def contents(folder):
    """Everything in a folder, to compare before and after."""
    return {
        path: (path.is_file() and path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")
    }
