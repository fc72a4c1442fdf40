"""`sim` and `audit` beside another commit of this repository, in one run, by the CPU time of whole commands.

python benchmarks/against.py [COMMIT] [--rounds N]
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
VERSION_1_0 = "e2e4fff34e484f3f9852992a77b191b7b92ef4b5"
FOLDERS = ("core", "saves", "replays", "tui")
GAMES = {"defi": 3_000, "path": 700}


def check_out(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, *FOLDERS], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    for source in (ROOT, folder):
        subprocess.run([sys.executable, "-m", "compileall", "-q", *FOLDERS], cwd=source, check=True)


def timed(source, *arguments):
    """A command's CPU time, and what it printed."""
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(str(source / name) for name in FOLDERS)}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    call = [sys.executable, "-m", "holotable", *map(str, arguments)]
    output = subprocess.check_output(call, env=variables, cwd=source)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, output


def seconds(source, *arguments):
    return timed(source, *arguments)[0]


def events_in(path):
    """Without record 0, which names the log's format."""
    return [json.loads(line)["event"] for line in path.read_bytes().splitlines()[1:]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=VERSION_1_0)
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        other = Path(folder)
        os.environ["HOLOTABLE_HOME"] = str(other / "home")
        check_out(arguments.commit, other)
        for game, games in GAMES.items():
            sim = ["sim", game, "--players", "bot:random,bot:random", "--games"]
            logs = [other / f"{game}-{side}" for side in ("ours", "theirs")]
            for source, out in zip((ROOT, other), logs, strict=True):
                seconds(source, *sim, games // 2, "--out", out)
            ours, theirs = ([events_in(path) for path in sorted(out.iterdir())] for out in logs)
            print(f"{game}: {len(ours):,} logs, {'the same' if ours == theirs else 'DIFFERENT'} events")
            for call in ([*sim, games], ["audit", logs[1], "--json"]):
                # In turns, so that a slow spell of the machine falls on both alike.
                ratios = [seconds(other, *call) / seconds(ROOT, *call) for _ in range(arguments.rounds)]
                print(f"{call[0]} {game}: {median(ratios):.2f} times its speed")


if __name__ == "__main__":
    main()
