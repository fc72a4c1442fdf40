"""Are the puzzles' answers right? A search ten times as long, with other random numbers, gives its own.

python benchmarks/puzzles.py [--puzzles N]
"""

import argparse
import os
from collections import Counter
from itertools import count, islice
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time

from holotable_core.bots.moves import choice_in
from holotable_core.bots.playout import Playouts, any_state
from holotable_core.bots.search import compare
from holotable_core.games import GAMES
from holotable_replays.analysis.puzzles import STEPS, Source, puzzles_in
from holotable_replays.playback.timeline import Timeline
from holotable_replays.simulation.matches import simulate

LONGER = 10


def found_in(game, folder, seconds):
    """The puzzles of a player who chooses at random, game after game."""
    for number in count():
        out = folder / f"{game}-{number}"
        simulate(game, "bot:random,bot:padawan", 1, seed=f"puzzles {number}", out=out)
        start = process_time()
        puzzles = list(puzzles_in([Source(next(out.iterdir()), (0,))]))
        seconds.append(process_time() - start)
        yield from puzzles


def agrees(puzzle):
    """Each other option is measured against the answer, with ten times the steps that the puzzle allowed."""
    timeline = Timeline.open(puzzle.path)
    view = timeline.before_choice(puzzle.n).view((puzzle.seat,))
    best = puzzle.finding.better
    for seed, option in enumerate(choice_in(any_state(view)).options, 1_000):
        if (option,) != best:
            playouts = Playouts(timeline.game, seed, farsighted=True)
            steps = LONGER * STEPS * (1 + playouts.foresight.turns // 2)
            other, answer = compare(playouts, view, [(option,), best], steps)
            if other.chance >= answer.chance:
                return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=200)
    each = parser.parse_args().puzzles // len(GAMES)
    with TemporaryDirectory() as folder:
        os.environ["HOLOTABLE_HOME"] = str(Path(folder, "home"))
        for game in GAMES:
            seconds = []
            puzzles = list(islice(found_in(game, Path(folder), seconds), each))
            verdicts = Counter(map(agrees, puzzles))
            kinds = Counter(type(puzzle.finding.played[0]).__name__ for puzzle in puzzles)
            print(
                f"{game}: {verdicts[True]} of {each} agree. "
                f"They came from {len(seconds)} games, at {mean(seconds):.1f} s a game. {dict(kinds)}"
            )


if __name__ == "__main__":
    main()
