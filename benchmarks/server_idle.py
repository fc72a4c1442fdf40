"""What 10,000 idle tables cost a server, in time to start and in memory, beside an empty one. It needs Linux.

python benchmarks/server_idle.py [TABLES]
"""

import asyncio
import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from harness.club import Server
from usage import cpu_seconds, megabytes

from holotable_core.games import GAMES
from holotable_play.club.club import Club
from holotable_play.club.files import plan_table

STARTS = 5
SETTLING = 8  # Seconds, in which it looks over its tables for the first time.


async def fill(tables):
    """With games that have begun, and wait for a person."""
    club = Club(print)
    for number in range(tables):
        game = GAMES[("defi", "path")[number % 2]]
        room = plan_table(game, ["browser:Ana", "bot:padawan"], {}, 0, time.time()).saved()
        async with club.awake.holding(room.table_id) as table:
            await table.until(lambda: table.is_waiting)
    await club.close()


def start(home):
    with Server(home) as server:
        began = cpu_seconds(server.pid)
        time.sleep(SETTLING)
        return server.seconds_to_start, megabytes(server.pid), cpu_seconds(server.pid) - began


def main(tables=10_000):
    with TemporaryDirectory() as folder:
        empty, full = Path(folder, "empty"), Path(folder, "full")
        with patch.dict(os.environ, HOLOTABLE_HOME=str(full)), patch("os.fsync", lambda file: None):
            asyncio.run(fill(tables))
        runs = [(start(empty), start(full)) for _ in range(STARTS)]
    (quick, small, _), (slow, large, looking) = (
        map(median, zip(*each, strict=True)) for each in zip(*runs, strict=True)
    )
    print(f"Empty: {quick:.2f} s and {small:.0f} MB")
    print(f"{tables:,} tables: {slow:.2f} s ({slow / quick:.2f}x) and {large:.0f} MB ({large - small:+.1f})")
    print(f"Looking over them then took {looking:.1f} CPU-seconds, in the background.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
