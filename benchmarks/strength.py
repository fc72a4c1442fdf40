"""Each bot against the one below it, in two-player games with the seats rotated.

python benchmarks/strength.py [GAME...] [--games N] [--master-games N] [--seed TEXT] [--jobs N]
                              [--option KEY=VALUE]
"""

import argparse
from time import process_time

from holotable_core import BOTS, Bot, play_match
from holotable_core.games import GAMES
from holotable_replays.simulation.matches import simulate

TIMED_GAMES = 6


def row(game: str, upper: str, lower: str, games: int, asked: argparse.Namespace) -> None:
    players, options = f"bot:{upper},bot:{lower}", dict(each.split("=") for each in asked.option)
    tally = simulate(game, players, games, seed=asked.seed, jobs=asked.jobs, options=options)
    low, high = tally.interval(0)
    print(f"{game}: {upper} against {lower}: {tally.share(0):.1%} ({low:.1%} to {high:.1%}) of {games:,}")


def timed_master(seconds: list[float]) -> Bot:
    """The master, who adds the CPU time of each real choice to the list."""

    def master(turn):
        start = process_time()
        event = BOTS["master"](turn)
        if len(turn.options) > 1:
            seconds.append(process_time() - start)
        return event

    return master


def thinking_time(game: str, seed: str) -> None:
    seconds = []
    play_match(game, [timed_master(seconds), BOTS["padawan"]], TIMED_GAMES, seed=seed)
    mean, most = sum(seconds) / len(seconds), max(seconds)
    print(f"{game}: the master thinks {mean:.2f} s a move, {most:.2f} s at most, over {len(seconds)} moves")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--master-games", type=int, default=400)
    parser.add_argument("--seed", default="strength")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    asked = parser.parse_args()
    for game in asked.names:
        row(game, "padawan", "random", asked.games, asked)
        thinking_time(game, asked.seed)
        row(game, "master", "padawan", asked.master_games, asked)


if __name__ == "__main__":
    main()
