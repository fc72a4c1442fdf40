"""How many games it takes to complete an album and its variations, and how strong each rival is.

python benchmarks/albums.py [PLAYER...] [--albums N] [--steps N] [--no-swaps] [--no-orders] [--at-once]
                            [--variations] [--rivals GAMES] [--jobs N]

A player always meets the rival that the binder suggests, takes every swap that is offered, and then
sends off the orders that `send_orders` describes.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, quantiles, stdev

from harness.albums import play_one, send_orders, take_offers

from holotable_core import BOTS, play_match
from holotable_core.albums.album import Album
from holotable_core.albums.rivals import RIVALS, bot_or_rival
from holotable_core.bots.search import STEPS, Budget
from holotable_core.defi import DEFI

GIVE_UP = 1_000


def complete(number: int, player: str, asked: argparse.Namespace) -> tuple[int, int]:
    """The games that it took, and how many were won."""
    album = Album.start("Ana", DEFI.pack, f"album {number}")
    while album.games < GIVE_UP and (
        len(album.variations) < len(album.pack.cards) if asked.variations else album.missing
    ):
        play_one(album, player, f"album {number}:{album.games}", Budget(asked.steps))
        if not asked.no_swaps:
            take_offers(album)
        if not asked.no_orders:
            send_orders(album, at_once=asked.at_once)
    return album.games, album.wins


def against_the_padawan(key: str, games: int, steps: int) -> str:
    """Both are dealt their cards, so only the play differs."""
    tally = play_match(
        "defi", [bot_or_rival(DEFI, key, Budget(steps)), BOTS["padawan"]], games, seed="rivals"
    )
    low, high = tally.interval(0)
    return f"{RIVALS[key].name} against the padawan: {tally.share(0):.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["padawan", "veteran"], metavar="PLAYER")
    parser.add_argument("--albums", type=int, default=100)
    parser.add_argument("--steps", type=int, default=STEPS, help="for each move of the master, and of Nova")
    parser.add_argument("--no-swaps", action="store_true")
    parser.add_argument("--no-orders", action="store_true")
    parser.add_argument("--at-once", action="store_true", help="order each card as soon as it can pay")
    parser.add_argument("--variations", action="store_true", help="go on until it has every variation")
    parser.add_argument("--rivals", type=int, default=0, metavar="GAMES", help="measure the rivals instead")
    parser.add_argument("--jobs", type=int, default=1)
    asked = parser.parse_args()
    with ProcessPoolExecutor(asked.jobs) as pool:
        if asked.rivals:
            styled = [key for key, rival in RIVALS.items() if rival.style]  # strength.py measures the master.
            for line in pool.map(partial(against_the_padawan, games=asked.rivals, steps=asked.steps), styled):
                print(line, flush=True)
            return
        for player in asked.players:
            work = partial(complete, player=player, asked=asked)
            games, wins = zip(*pool.map(work, range(asked.albums)), strict=True)
            tenth, *_, middle, _, _, _, ninth = quantiles(games, n=10)
            print(
                f"{player}: median {middle:g} games, 8 in 10 from {tenth:.0f} to {ninth:.0f}, "
                f"mean {mean(games):.1f} ± {stdev(games) / len(games) ** 0.5:.1f}; "
                f"wins {sum(wins) / sum(games):.0%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
