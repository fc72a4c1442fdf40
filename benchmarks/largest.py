"""What the master costs with the largest packs and collections, beside the built-in ones. By CPU time.

python benchmarks/largest.py [--games N]
"""

import argparse
from random import Random
from statistics import mean
from time import process_time

from msgspec.structs import replace
from strength import timed_master

from holotable_core import BOTS, new_table
from holotable_core.defi.pack import COPIES, MAX_FIGHTERS, MAX_PLANETS, DefiPack, Fighter
from holotable_core.engine.events import MAX_COLLECTION, Player
from holotable_core.games import GAMES
from holotable_core.path.board import Lane, Stage
from holotable_core.path.checks import MAX_SPACES
from holotable_core.path.events import SKILLS


def largest_defi_pack():
    random = Random(0)
    planets = tuple(f"Planet {number}" for number in range(MAX_PLANETS))

    def fighter(number):
        force = {planet: random.randrange(10) for planet in planets}
        return Fighter(f"Fighter {number}", "rebel", random.randrange(10), force, number % 5 == 0, COPIES[-1])

    return DefiPack("Largest", planets, tuple(map(fighter, range(MAX_FIGHTERS))))


def largest_path_pack():
    """The built-in board, drawn out to the limit before and after The Trials, with full decks."""
    random, pack = Random(0), GAMES["path"].pack

    def many(cards, count, key):
        return tuple(replace(cards[n % len(cards)], **{key: f"{key} {id(cards)} {n}"}) for n in range(count))

    def stages(spaces):
        return [Stage((Lane("On", tuple(spaces[at : at + 60])),)) for at in range(0, len(spaces), 60)]

    spare = MAX_SPACES - len(pack.board.spaces) + 1
    early = random.choices(["lesson", "mission", "training", "blank", "challenge logic"], k=spare // 2)
    late = [
        f"trial {random.choice(SKILLS)} {random.randrange(10, 60)} lose {random.randrange(3)}"
        for _ in range(spare - len(early))
    ]
    trials = next(n for n, stage in enumerate(pack.stages) if "trials" in stage.lanes[0].spaces)
    before, middle, after = pack.stages[:trials], pack.stages[trials], pack.stages[trials + 1 :]
    return replace(
        pack,
        stages=(*before, *stages(early), middle, *stages(late), *after),
        lessons=many(pack.lessons, 200, "title"),
        missions=many(pack.missions, 200, "title"),
        masters=many(pack.masters, 50, "name"),
        lightsabers=many(pack.lightsabers, 50, "name"),
    )


def cost(game, games, pack=None, bring=False, **options):
    """Seconds for a game against the padawan, for one real choice, and for the slowest."""
    pack, moves = pack or GAMES[game].pack, []
    master, start = timed_master(moves), process_time()
    for number in range(games):
        cards = Random(number).choices(pack.collectable(), k=MAX_COLLECTION) if bring else ()
        players = [Player(name, collection=tuple(cards)) for name in ("Ana", "Ben")]
        table = new_table(game, players, seed=f"largest:{number}", pack=pack, options=options)
        table.run([master, BOTS["padawan"]][:: -1 if number % 2 else 1])
    return (process_time() - start) / games, mean(moves), max(moves)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    games = parser.parse_args().games
    defi = largest_defi_pack()
    cases = {
        "defi": {
            "the largest pack": {"games": games, "pack": defi},
            "collections of 5,000": {"games": games, "bring": True},
            "both": {"games": games, "pack": defi, "bring": True},
        },
        "path": {"the largest pack": {"games": 1, "pack": largest_path_pack()}},
    }
    print(f"{'':28}{'a game':>16}{'a choice':>16}{'the slowest':>16}")
    for game, large in cases.items():
        usual = cost(game, games)
        for name, case in {"built-in": None, **large}.items():
            figures = zip(cost(game, **case) if case else usual, usual, strict=True)
            print(f"{game}, {name:22}", *(f"{time:7.2f} s {time / base:4.1f}×" for time, base in figures))


if __name__ == "__main__":
    main()
