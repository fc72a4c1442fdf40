"""Feeds the real program noise in a pseudo-terminal. It must stay open, and still answer its keys.

python benchmarks/noise.py [--bytes N] [--seeds N]
"""

import argparse
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.noise import STARTS, endure, noise
from harness.terminal import HOLOTABLE, Terminal

from holotable_replays import audit


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", type=int, default=100_000)
    parser.add_argument("--seeds", type=int, default=1)
    asked = parser.parse_args()
    for seed, name, how in product(range(asked.seeds), STARTS, ("at_once", "paced")):
        with TemporaryDirectory() as folder:
            homes = {"HOME": folder, "HOLOTABLE_HOME": f"{folder}/home"}
            with Terminal(*HOLOTABLE, *STARTS[name], cwd=folder, **homes) as terminal:
                seconds = endure(terminal, **{how: noise(f"{name}:{seed}", asked.bytes)})
            logs = list(Path(folder).glob("home/*/*.jsonl"))
            assert all(audit(log).ok for log in logs)
        print(
            f"{name}, seed {seed}, {how}: answered after {seconds:.1f} s; {len(logs)} valid logs", flush=True
        )


if __name__ == "__main__":
    main()
