"""How long an album of many games takes to open, beside the same command with no album.

python benchmarks/large_album.py [GAMES]
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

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


def make(home: Path, games: int, *, as_in_1_0: bool) -> None:
    """Version 1.0 had only logs, and its opponent was dealt new cards."""
    (home / "games").mkdir(parents=True)
    album = Album.start("Ana", DEFI.pack, "0")
    for number in range(games):
        rival = album.next_rival
        other = replace(results.seat_for(rival), collection=album.collection(rival.key))
        ana = Player("Ana", None, album.collection(), Stake("Ana", album.fingerprint))
        started = set_up(DEFI, [ana, Player("Padawan", "padawan") if as_in_1_0 else other], str(number))
        table = Table(DEFI, replace(started, id=f"{number:012x}", date=now()))
        table.run([BOTS["padawan"]] * 2)
        content, fingerprint = seal(table.history)
        (home / "games" / f"{table.started.id}.jsonl").write_bytes(content)
        results.record_beginning(album, table.started, 0)
        results.record_end(album, table, fingerprint, checksum(content), earns_packets=not as_in_1_0)
    if not as_in_1_0:
        write_album_file(AlbumFile(album_path("Ana", DEFI.pack.name)), album.events)


def seconds(*arguments: str) -> float:
    start = perf_counter()
    done = subprocess.run([sys.executable, "-m", "holotable", *arguments], capture_output=True, check=True)
    assert not done.stderr, done.stderr
    return perf_counter() - start


def main(games: int) -> None:
    with TemporaryDirectory() as folder:
        os.environ["HOLOTABLE_HOME"] = str(home := Path(folder, "home"))
        empty = min(seconds("album", "--json") for _ in range(5))

        def show(label: str, taken: float) -> None:
            print(f"{label:48} {taken:.2f} s, {taken / empty:.1f} times as long as with no album")

        make(home, games, as_in_1_0=False)
        show(f"album --json, {games:,} games", min(seconds("album", "--json") for _ in range(5)))
        show("audit --album", seconds("audit", "--album", "Ana"))
        shutil.rmtree(home)
        make(home, games, as_in_1_0=True)
        show("album --json, from version 1.0, the first time", seconds("album", "--json"))
        show("album --json, from version 1.0, afterwards", min(seconds("album", "--json") for _ in range(5)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
