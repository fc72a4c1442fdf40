"""How long the day's deal takes to pick, and how much more choices matter in it than in a random deal.

python benchmarks/daily.py [--days N] [--games N]
"""

import argparse
from datetime import date, timedelta
from random import Random
from statistics import mean, median
from time import process_time

from holotable_core.daily_deal import CAREFUL, CARELESS, daily_seed, wins


def describe(label, seeds, games):
    random = Random("not the games that picked").random
    careful, careless = (
        [wins(seed, kind, games, random) / games for seed in seeds] for kind in (CAREFUL, CARELESS)
    )
    pairs = list(zip(careful, careless, strict=True))
    print(f"{label}: careful play wins {mean(careful):.0%}, and careless play {mean(careless):.0%}")
    print(f"  care gains under 10 points in {mean(good - bad < 0.1 for good, bad in pairs):.1%} of deals")
    print(f"  every game has the same winner in {mean(pair in ((0, 0), (1, 1)) for pair in pairs):.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--games", type=int, default=100, help="for each deal and each kind of player")
    arguments = parser.parse_args()
    seeds, times = [], []
    for number in range(arguments.days):
        start = process_time()
        seeds.append(daily_seed(str(date(2027, 1, 1) + timedelta(number))))
        times.append(process_time() - start)
    print(f"the pick: {median(times):.2f} s of CPU, and {max(times):.2f} s at most")
    describe("picked deals", seeds, arguments.games)
    describe("random deals", [f"random:{number}" for number in range(arguments.days)], arguments.games)


if __name__ == "__main__":
    main()
