"""With duel=points, how often a bot beats a copy of itself that believes the duel goes by levels.

python benchmarks/duel_option.py [--games N] [--steps N]

With --steps the bots are masters that search for so many steps. Otherwise they are padawans.
"""

import argparse
from math import sqrt

from msgspec.structs import replace

from holotable_core import new_table
from holotable_core.bots.search import Budget, search
from holotable_core.path import PATH


def informed_seat_wins(number: int, steps: int) -> bool:
    """Each seed is played twice, with the informed bot in each seat."""
    informed = number % 2
    table = new_table("path", ["One", "Two"], seed=f"duel:{number // 2}", options={"duel": "points"})
    table.run()
    while table.winner is None:
        choice = table.step
        view = replace(table.state.view(()), duel_by_points=choice.seat == informed)
        if steps and len(choice.options) > 1:
            table.play(search(PATH, view, choice, table.turn().random(), Budget(steps))[0].event)
        else:
            table.play(PATH.padawan(view, choice))
        table.run()
    return table.winner == informed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--steps", type=int, default=0)
    arguments = parser.parse_args()
    games = arguments.games
    share = sum(informed_seat_wins(number, arguments.steps) for number in range(games)) / games
    margin = 1.96 * sqrt(share * (1 - share) / games)
    print(f"The informed bot won {share:.1%} ± {margin:.1%} of {games:,} games.")


if __name__ == "__main__":
    main()
