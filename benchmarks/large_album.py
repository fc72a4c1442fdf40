"""The time and memory that an album of many games takes, beside the same command with no album.

python benchmarks/large_album.py [GAMES]

It exits with 1 if the audit goes over its budget of memory. It needs Linux or macOS.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from holotable_core import BOTS, Table
from holotable_core.albums import results
from holotable_core.albums.album import Album
from holotable_core.defi import DEFI
from holotable_core.engine.events import Player, Stake
from holotable_core.engine.setup import set_up
from holotable_saves.albums.album_file import AlbumFile, album_path, write_album_file
from holotable_saves.albums.game_logs import checksum
from holotable_saves.log.records import now, seal

BUDGET = 80  # MB
OPTIONS_OF_1_0 = {key: value for key, value in DEFI.default_options.items() if key != "smallest"}


def make(home: Path, games: int, *, as_in_1_0: bool) -> None:
    """Version 1.0 had only logs, and its opponent was dealt new cards."""
    (home / "games").mkdir(parents=True)
    album = Album.start("Ana", DEFI.pack, "0")
    for number in range(games):
        rival = album.next_rival
        other = replace(results.seat_for(rival), collection=album.collection(rival.key))
        ana = Player("Ana", None, album.collection(), Stake("Ana", album.fingerprint))
        started = set_up(DEFI, [ana, Player("Padawan", "padawan") if as_in_1_0 else other], str(number))
        started = replace(started, format=1, options=OPTIONS_OF_1_0) if as_in_1_0 else started
        table = Table(DEFI, replace(started, id=f"{number:012x}", date=now()))
        table.run([BOTS["padawan"]] * 2)
        content, fingerprint = seal(table.history)
        (home / "games" / f"{table.started.id}.jsonl").write_bytes(content)
        results.record_beginning(album, table.started, 0)
        end = results.ending(table, fingerprint, checksum(content))
        results.record_end(album, table.started, replace(end, earns_packets=not as_in_1_0))
    if not as_in_1_0:
        write_album_file(AlbumFile(album_path("Ana", DEFI.pack.name)), album.events)


def cost(*arguments: str) -> tuple[float, float]:
    """A command's CPU seconds, and its peak of resident memory in MB."""
    command = [sys.executable, "-m", "holotable", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0, command
    return used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main(games: int) -> bool:
    # On Linux a command's peak starts from its parent's size, so another process makes the albums.
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
        os.environ["HOLOTABLE_HOME"] = str(home := Path(folder, "home"))

        def measure(label: str, *arguments: str, runs: int = 1) -> float:
            seconds, memory = min(cost(*arguments) for _ in range(runs))
            print(f"{label:48} {seconds:5.2f} s {seconds / empty:5.1f}× {memory:4.0f} MB", flush=True)
            return memory

        empty, memory = min(cost("album", "--json") for _ in range(5))
        print(f"With no album, album --json takes {empty:.2f} s and {memory:.0f} MB.")
        maker.submit(make, home, games, as_in_1_0=False).result()
        measure(f"album --json, {games:,} games", "album", "--json", runs=5)
        peak = measure("audit --album", "audit", "--album", "Ana")
        shutil.rmtree(home / "albums")
        measure("album --json, once the album's file is lost", "album", "--json")
        shutil.rmtree(home)
        maker.submit(make, home, games, as_in_1_0=True).result()
        measure("album --json, from version 1.0, the first time", "album", "--json")
        measure("album --json, from version 1.0, afterwards", "album", "--json", runs=5)
    print(f"The audit's budget for 1,000 games is {BUDGET} MB.")
    return peak < BUDGET or games > 1_000


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 1_000) else 1)
