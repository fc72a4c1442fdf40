"""Does the reason for a mistake account for most of the gap? Longer searches, with other dice, check each.

python benchmarks/reasons.py [GAME...] [--mistakes N] [--seed TEXT] [--show]
"""

import argparse
from collections import Counter
from itertools import count, islice

from holotable_core import BOTS, new_table
from holotable_core.bots.mistakes import slips
from holotable_core.bots.playout import Playouts
from holotable_core.bots.reasons import STEPS, main_reason, measured
from holotable_core.games import GAMES
from holotable_replays.analysis import costs

LONGER = 5


def mistakes(game, seed):
    """Those of a player who chooses at random, against one or two padawans, by each way of moving."""
    for number in count():
        bots = ["random", "padawan", "padawan"][: 2 + (number % 4 == 3)]
        options = {"move": "choose"} if game == "path" and number % 3 == 2 else {}
        table = new_table(game, [f"bot:{bot}" for bot in bots], seed=f"{seed} {number}", options=options)
        table.run([BOTS[bot] for bot in bots])
        yield from (
            slip for slip in slips(table, costs.STEPS, lambda share: None) if slip.view.rule.seat == 0
        )


def measure(game, view, finding):
    playouts = Playouts(game, seed=1_000, farsighted=True)
    return measured(playouts, view, finding.played, finding.better, LONGER * STEPS)


def verdict(game, slip):
    if not (reason := main_reason(game, slip.view, slip.finding)):
        return "no short reason", ""
    if reason.without is None:
        return "the only difference", reason.sentence
    whole, left = (measure(game, view, slip.finding) for view in (slip.view, reason.without))
    return "most of the gap" if whole.is_closed_in(left) else "less", reason.sentence


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--mistakes", type=int, default=200)
    parser.add_argument("--seed", default="reasons")
    parser.add_argument("--show", action="store_true", help="print each mistake")
    asked = parser.parse_args()
    for game in map(GAMES.get, asked.names):
        counts = Counter()
        for slip in islice(mistakes(game.name, asked.seed), asked.mistakes):
            found, sentence = verdict(game, slip)
            counts[found] += 1
            if asked.show:
                moves = [game.label(slip.view, move[0]) for move in slip.finding[:2]]
                print(f"{found} | {slip.finding.loss:.0%} | {' < '.join(moves)} | {sentence}", flush=True)
        stated = counts.total() - counts["no short reason"]
        print(f"{game.name}: {stated - counts['less']} of {stated} stated reasons hold. {dict(counts)}")


if __name__ == "__main__":
    main()
