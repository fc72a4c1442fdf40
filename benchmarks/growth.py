"""How time and memory grow: many saves, long logs, and files past each limit. All by CPU time.

python benchmarks/growth.py
"""

import os
import platform
import random
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace

from holotable_core import BOTS, new_table
from holotable_core.defi.events import SizeChosen
from holotable_core.engine.events import Player
from holotable_core.games import GAMES
from holotable_play.host.open_game import OpenGame
from holotable_replays import audit
from holotable_replays.playback.timeline import Timeline
from holotable_saves.albums.stored import Albums
from holotable_saves.files.text_files import MAX_TEXT, MEGABYTE
from holotable_saves.library import saved_games
from holotable_saves.log.reader import MAX_LOG
from holotable_saves.log.records import seal
from holotable_saves.log.strict_json import MAX_RECORD
from holotable_saves.packs.workbooks import MAX_WORKBOOK

SAVES = 5_000
JUMPS = 300

# Linux reports the peak of a process since its exec here; getrusage would count its parent's too.
COMMAND = """
import atexit, re, sys, time
from holotable_tui.cli import main
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print("\\n", time.process_time(), peak(), file=sys.stderr))
main()
"""


def seconds(job, rounds=5):
    times = []
    for _ in range(rounds):
        start = process_time()
        job()
        times.append(process_time() - start)
    return min(times)


def command(*arguments):
    """The exit status, seconds and peak megabytes of a whole command, with Python's start."""
    done = subprocess.run([sys.executable, "-c", COMMAND, *arguments], capture_output=True, check=False)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    time, kilobytes = done.stderr.split()[-2:]
    return done.returncode, float(time), int(kilobytes) / 1024


def log_of(table):
    return seal(table.history)[0]


def usual_game(game, seed="hoth"):
    table = new_table(game, ["Ana", "Bo"], seed=seed, take_backs=True)
    table.run([BOTS["random"]] * 2)
    return table


def campaign(battles, seats=2, pack=GAMES["defi"].pack):
    """Each brings the whole deck, so that nobody is knocked out, and armies are as large as can be."""

    def bot(turn):
        return turn.options[-1] if isinstance(turn.options[0], SizeChosen) else BOTS["random"](turn)

    players = [Player(f"Player {seat}", collection=pack.deck) for seat in range(seats)]
    table = new_table("defi", players, seed="hoth", options={"battles": battles}, pack=pack)
    table.run([bot] * seats)
    return table


def hesitant_game(game, times):
    """A usual game, in which everything is taken back until the log is so many times as long."""
    usual = usual_game(game)
    table = new_table(game, ["Ana", "Bo"], seed="hoth", take_backs=True)
    for n, (_, event) in enumerate(usual.history[1:]):
        while len(table.history) < times * n and (take_back := table.event_to_take_back([0, 1])):
            undone = [table.history[each][1] for each in table.in_effect if each > take_back.to]
            for again in take_back, *undone:
                table.play(again)
        table.play(event)
    return table


def many_saves(home):
    logs = [log_of(usual_game(game, str(seed))) for game in GAMES for seed in range(10)]
    (home / "games").mkdir()
    for number in range(SAVES):
        (home / "games" / f"{number:012x}.jsonl").write_bytes(logs[number % len(logs)])
    assert len(saved_games.all_saves()) == SAVES
    print(f"\n{SAVES:,} saves, half of each game")
    print(f"  reading the list  {seconds(saved_games.all_saves, 3):.2f} s")
    print(f"  finding albums    {seconds(Albums, 3):.2f} s")
    for arguments in ["list"], ["list", "--json"]:
        print(f"  {' '.join(arguments):17} {min(command(*arguments)[1] for _ in range(3)):.2f} s")


def long_logs(home):
    jobs = {
        "audit": audit,
        "resume": lambda path: OpenGame.resume(path).close(),
        "replay": lambda path: Timeline.open(path).story(),
    }
    pairs = {
        "defi, 1 and 10 battles": (campaign(1), campaign(10)),
        "defi, 5 and 50 battles": (campaign(5), campaign(50)),
        "path, usual and full of take-backs": (usual_game("path"), hesitant_game("path", 10)),
        "path, both full of take-backs": (hesitant_game("path", 10), hesitant_game("path", 100)),
    }
    print("\nA log ten times as long")
    for name, tables in pairs.items():
        paths = home / "short.jsonl", home / "long.jsonl"
        for path, table in zip(paths, tables, strict=True):
            path.write_bytes(log_of(table))
            assert audit(path).ok
        short, long = (len(table.history) for table in tables)
        print(f"  {name}: {short:,} and {long:,} records, {long / short:.1f}x")
        for job, run in jobs.items():
            short, long = (seconds(lambda run=run, path=path: run(path), 15) for path in paths)
            print(f"    {job:7} {short * 1000:5.1f} ms and {long * 1000:5.1f} ms, {long / short:.1f}x")


def longest_log(home):
    pack = GAMES["defi"].pack
    # Equal Force makes every trick a roll-off, and so the log longer.
    equals = tuple(replace(each, force=dict.fromkeys(pack.planets, 3)) for each in pack.fighters)
    (path := home / "longest.jsonl").write_bytes(log_of(campaign(50, 6, replace(pack, fighters=equals))))
    return path


def jumps(home):
    timeline = Timeline.open(longest_log(home))

    def jump(position):
        return seconds(
            lambda: (timeline.state_at(position).view(timeline.viewers), timeline.draw_at(position)), 1
        )

    first = jump(timeline.end)
    later = [jump(position) for position in random.Random(0).sample(range(timeline.end), JUMPS)]
    print(f"\nJumps in a log of {timeline.end + 1:,} records")
    print(f"  the first, to the end   {first * 1000:.1f} ms")
    print(f"  the slowest of {JUMPS} more {max(later) * 1000:.1f} ms")


def archive(content):
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", content)
    return packed.getvalue()


def refusals(home):
    header = log_of(usual_game("defi")).split(b"\n")[0] + b"\n"
    marks = ("\u0301" * 100_000 + "\u0316" * 100_000).encode()
    sheet = b"name,family,bn,die,Hoth\n"
    log, pack, csv = ["audit"], ["pack", "check"], ["pack", "from-csv"]
    collection = ["play", "defi", "--players", "Ana,Bo", "--collection"]
    files = [
        ("log: too large", log, b" " * (4 * MAX_LOG)),
        ("log: a line too long", log, header + b'{"a":[' + b'"",' * MAX_RECORD + b"]}\n"),
        ("log: nested too deep", log, header + b'{"a":' + b"[" * 8 * MEGABYTE),
        (
            "log: UTF-16, a line too long",
            log,
            (header.decode() + '{"' + "李" * 7 * MEGABYTE).encode("utf-16"),
        ),
        ("log: a name too long", log, header.replace(b'"Ana"', b'"%b"' % marks)),
        ("log: an option too long", log, header.replace(b'"aside"', b'"%b"' % marks)),
        ("log: too many players", log, header.replace(b'{"name":"Ana"},', b'{"name":"A"},' * 70_000)),
        ("pack: too large", pack, b"#" * 64 * MEGABYTE),
        ("pack: nested too deep", pack, b"a = " + b"[" * (MAX_TEXT - 9)),
        ("pack: a long dotted key", pack, b"a." * (MAX_TEXT // 2 - 9) + b"a = 1"),
        ("pack: too many planets", pack, b"planets = [" + b"1," * (MAX_TEXT // 2 - 9) + b"]"),
        ("pack: too many problems", pack, b"name = 1\n" + b"".join(b"k%d = 1\n" % n for n in range(40_000))),
        ("pack: a key too long", pack, b'name = 1\n"%b" = 1' % marks),
        ("sheet: too many rows", csv, sheet + b"x\n" * (MAX_TEXT // 2 - 20)),
        ("sheet: too many columns", csv, b"name,bn" + b",x" * (MAX_TEXT // 2 - 9)),
        ("sheet: only empty rows", csv, b"\n" * MAX_TEXT),
        ("sheet: wide rows, no header", csv, (b",".join(b"%d" % n for n in range(3_000)) + b"\n") * 35),
        ("sheet: not Unicode", csv, b"".join(b"\xe9%d\n" % n for n in range(70_000))),
        ("workbook: too large unpacked", csv, archive(b" " * 30 * MAX_WORKBOOK)),
        ("collection: too many lines", collection, b"x\n" * (MAX_TEXT // 2)),
        ("collection: all unknown", collection, (b"Nobody of that name " * 5 + b"\n") * 5_000),
    ]
    print("\nRefusals, each a whole command")
    for name, arguments, data in files:
        (path := home / "hostile").write_bytes(data)
        status, time, megabytes = command(*arguments, f"Ana={path}" if arguments is collection else path)
        assert status in (1, 2), name
        print(f"  {name:30} {time:.2f} s {megabytes:4.0f} MB")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {os.cpu_count()} CPUs")
    for measure in many_saves, long_logs, jumps, refusals:
        with TemporaryDirectory() as folder:
            os.environ["HOLOTABLE_HOME"] = folder
            measure(Path(folder))
