"""`audit` and `stats` on two cores beside one, in one run, as whole commands. It needs Linux.

With --beside, it also compares `sim` with another checkout, such as the last release.

python benchmarks/cores.py [--rounds N] [--beside FOLDER]
"""

import argparse
import os
import resource
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from holotable_replays.simulation.matches import simulate

ROOT = Path(__file__).resolve().parents[1]
BOTS = "bot:random,bot:random"
FOLDERS = {
    "500 of each game": {"defi": 500, "path": 500},
    "1,000 of defi": {"defi": 1_000},
    "1,000 of path": {"path": 1_000},
    "5 of each game": {"defi": 5, "path": 5},
}


def timed(arguments, cores, checkout=ROOT):
    """A command's seconds by the clock, its seconds of CPU, and what it printed."""
    sources = {str(package.parent) for package in checkout.glob("*/holotable_*")}
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(sources)}
    os.sched_setaffinity(0, cores)
    start, used = perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.check_output([sys.executable, "-m", "holotable", *map(str, arguments)], env=variables)
    return perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used, output


def two_beside_one(arguments, cores, rounds):
    # In turns, so that a slow spell of the machine falls on both alike.
    pairs = [(timed(arguments, cores[:1]), timed(arguments, cores)) for _ in range(rounds)]
    assert len({output for pair in pairs for _, _, output in pair}) == 1, "The output differs."
    clock, cpu = (median(one[kind] / two[kind] for one, two in pairs) for kind in (0, 1))
    seconds = median(two[0] for _, two in pairs)
    return f"{clock:.2f} times as quick ({seconds:.2f} s), with {1 / cpu:.2f} times the CPU time"


def the_machines_best(cores, rounds):
    """The same ratio for two loops that share nothing. Two virtual CPUs may be one real core."""

    def seconds(cores):
        os.sched_setaffinity(0, cores)
        start = perf_counter()
        loops = [subprocess.Popen([sys.executable, "-c", "for _ in range(20_000_000): pass"]) for _ in "ab"]
        for loop in loops:
            loop.wait()
        return perf_counter() - start

    return median(seconds(cores[:1]) / seconds(cores) for _ in range(rounds))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if len(cores := sorted(os.sched_getaffinity(0))[:2]) < 2:
        parser.error("This needs two cores.")
    if arguments.beside and not (arguments.beside / "tui/holotable.py").exists():
        parser.error(f"{arguments.beside} is not a checkout of Holotable.")
    with TemporaryDirectory() as home:
        os.environ["HOLOTABLE_HOME"] = home
        print(f"two plain loops: {the_machines_best(cores, arguments.rounds):.2f} times as quick")
        for name, games in FOLDERS.items():
            for game, count in games.items():
                simulate(game, BOTS, count, out=Path(home, name))
            for command in "audit", "stats":
                result = two_beside_one([command, Path(home, name)], cores, arguments.rounds)
                print(f"{command}, {name}: {result}")
        for game, games in {"defi": 3_000, "path": 700}.items() if arguments.beside else ():
            call = ["sim", game, "--players", BOTS, "--games", games]
            ratios = [
                timed(call, cores, arguments.beside.resolve())[1] / timed(call, cores)[1]
                for _ in range(arguments.rounds)
            ]
            print(f"sim {game}: {median(ratios):.2f} times the other checkout's speed, by CPU time")


if __name__ == "__main__":
    main()
