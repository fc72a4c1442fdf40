"""The CPU time of a whole review, of its first curve, and of the tutor's look at a good move.

python benchmarks/review.py [--games N]
"""

import argparse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from holotable_core.bots.hindsight import events_of, sketch
from holotable_core.bots.mistakes import assess
from holotable_core.bots.moves import completed
from holotable_core.engine.steps import Choice
from holotable_core.games import GAMES
from holotable_play.seat.advice import AT_THE_TABLE
from holotable_replays.analysis.review import review
from holotable_replays.playback.timeline import Timeline
from holotable_replays.simulation.matches import simulate


def waits(logs):
    reviews, curves, good_moves = [], [], []
    for log in logs:
        start = process_time()
        sketch((timeline := Timeline.open(log)).table)
        curves.append(process_time() - start)
        review(timeline)
        reviews.append(process_time() - start)
        game = timeline.game
        for position, state, event in events_of(timeline.table):
            step, goes_on = state.step(), event.is_like(timeline.record(position - 1).event)
            if isinstance(step, Choice) and step.seat == 0 and len(step.options) > 1 and not goes_on:
                move, start = completed(state, [], game.padawan), process_time()
                if not assess(game, state.view((0,)), move, AT_THE_TABLE):
                    good_moves.append(process_time() - start)
    print(f"  the whole review: {median(reviews):.2f} s, and {max(reviews):.2f} s at most")
    print(f"  the first curve: {median(curves):.2f} s, and {max(curves):.2f} s at most")
    print(f"  the tutor, on a good move: {median(good_moves):.2f} s, and {max(good_moves):.2f} s at most")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        for game in GAMES:
            simulate(game, "bot:random,bot:padawan", arguments.games, seed="review", out=Path(folder, game))
            print(f"{game}: {arguments.games} games between random and the padawan")
            waits(sorted(Path(folder, game).iterdir()))


if __name__ == "__main__":
    main()
