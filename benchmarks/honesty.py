"""Is the review honest? Its ratings against what came of them, its luck, and its loss.

python benchmarks/honesty.py [GAME...] [--games N] [--reviews N]
"""

import argparse
from bisect import bisect
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory
from time import process_time

from holotable_core.games import GAMES
from holotable_replays.analysis.review import chances_through, luck_of, review
from holotable_replays.playback.timeline import Timeline
from holotable_replays.simulation.matches import simulate

# Fifths of the range. The middle one is split, since two seats' ratings would cancel out in it.
EDGES = (0.2, 0.4, 0.5, 0.6, 0.8)


def played(game: str, players: str, games: int) -> Iterator[Timeline]:
    with TemporaryDirectory() as folder:
        simulate(game, players, games, seed="honesty", out=folder)
        yield from map(Timeline.open, sorted(Path(folder).iterdir()))


def with_error(values: list[float]) -> str:
    return f"{mean(values):+.1%} ± {1.96 * stdev(values) / sqrt(len(values)):.1%}"


def ratings_and_luck(game: str, games: int) -> None:
    bands = [[] for _ in range(len(EDGES) + 1)]  # In each: by game, the ratings with what came of them.
    luck = []
    for timeline in played(game, "bot:padawan,bot:padawan", games):
        curve = chances_through(timeline)
        luck.append(luck_of(timeline, curve, 0))
        for band in bands:
            band.append([])
        for point in curve:
            for seat, chance in enumerate(point.chances):
                if 0 < chance < 1:  # A settled game would flatter the outer fifths.
                    bands[bisect(EDGES, chance)][-1].append((chance, seat == timeline.table.winner))
    print(f"{game}: {games:,} games between two padawans")
    for band in bands:
        pairs = [pair for each in band for pair in each]
        rated, won = mean(chance for chance, _ in pairs), mean(won for _, won in pairs)
        # The positions of one game share its result, so the error goes by games.
        misses = [sum(result - chance - (won - rated) for chance, result in each) for each in band]
        error = 1.96 * sqrt(sum(miss**2 for miss in misses)) / len(pairs)
        print(f"  rated {rated:5.1%}, won {won:5.1%} ± {error:.1%} ({len(pairs):,} ratings)")
    print(f"  the first seat's luck: {with_error(luck)} a game")


def loss(game: str, games: int) -> None:
    losses, seconds = {"Random": [], "Master": []}, []
    for timeline in played(game, "bot:random,bot:master", games):
        start = process_time()
        for verdict in review(timeline).players:
            losses[verdict.name].append(verdict.loss)
        seconds.append(process_time() - start)
    print(f"{game}: {games:,} games between random and the master")
    for name, values in losses.items():
        print(f"  {name}'s loss: {with_error(values)} a game")
    print(f"  a review takes {mean(seconds):.1f} s, and {max(seconds):.1f} s at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--reviews", type=int, default=20)
    asked = parser.parse_args()
    for game in asked.names:
        ratings_and_luck(game, asked.games)
        loss(game, asked.reviews)


if __name__ == "__main__":
    main()
