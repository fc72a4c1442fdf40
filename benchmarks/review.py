"""`review` beside another commit: CPU time of the whole command, and how many of its mistakes are found.

It also times the first curve, and the tutor's look at a good move.

python benchmarks/review.py [COMMIT] [--games N]
"""

import argparse
import json
import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from against import ROOT, VERSION_1_0, check_out, timed

from holotable_core.bots.hindsight import events_of, sketch
from holotable_core.bots.mistakes import assess
from holotable_core.bots.moves import completed
from holotable_core.engine.steps import Choice
from holotable_core.games import GAMES
from holotable_replays.playback.timeline import Timeline
from holotable_replays.simulation.matches import simulate
from holotable_tui.table.tutor import AT_THE_TABLE

GRAVE = 0.05


def beside(other, logs):
    ours = theirs = found = grave = 0
    for log in logs:  # In turns, so that a slow spell of the machine falls on both alike.
        (new_time, new), (old_time, old) = (
            timed(source, "review", log, "--json") for source in (ROOT, other)
        )
        ours, theirs = ours + new_time, theirs + old_time
        wanted = {each["n"] for each in json.loads(old)["mistakes"] if each["loss"] >= GRAVE}
        found += len(wanted & {each["n"] for each in json.loads(new)["mistakes"]})
        grave += len(wanted)
    print(
        f"  {ours / theirs:.2f} of its CPU time: {ours / len(logs):.1f} s against {theirs / len(logs):.1f} s"
    )
    print(f"  {found} of its {grave} mistakes of {GRAVE:.0%} or more are found")


def waits(logs):
    curves, good_moves = [], []
    for log in logs:
        start = process_time()
        sketch((timeline := Timeline.open(log)).table)
        curves.append(process_time() - start)
        game = timeline.game
        for position, state, event in events_of(timeline.table):
            step, goes_on = state.step(), event.is_like(timeline.record(position - 1).event)
            if isinstance(step, Choice) and step.seat == 0 and len(step.options) > 1 and not goes_on:
                move, start = completed(state, [], game.padawan), process_time()
                if not assess(game, state.view((0,)), move, AT_THE_TABLE):
                    good_moves.append(process_time() - start)
    print(f"  the first curve: {median(curves):.2f} s, and {max(curves):.2f} s at most")
    print(f"  the tutor, on a good move: {median(good_moves):.2f} s, and {max(good_moves):.2f} s at most")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=VERSION_1_0)
    parser.add_argument("--games", type=int, default=40)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        other = Path(folder)
        os.environ["HOLOTABLE_HOME"] = str(other / "home")
        check_out(arguments.commit, other)
        for game in GAMES:
            simulate(game, "bot:random,bot:padawan", arguments.games, seed="review", out=other / game)
            print(f"{game}: {arguments.games} games between random and the padawan")
            beside(other, logs := sorted((other / game).iterdir()))
            waits(logs)


if __name__ == "__main__":
    main()
