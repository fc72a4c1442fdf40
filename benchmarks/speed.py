"""Holotable beside OpenSpiel, in one run, on one core, by CPU time.

python benchmarks/speed.py [--rounds N]
"""

import argparse
import platform
import random
import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np
import open_spiel.python.games  # noqa: F401  Registers the games that are written in Python.
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from holotable_core import new_table
from holotable_core.bots.roster import master
from holotable_core.bots.search import usual_budget
from holotable_replays import audit
from holotable_replays.simulation.matches import simulate

SECONDS = 0.5  # For each figure in each round.
RANDOM_BOTS = "bot:random,bot:random"
SIMULATIONS = 200  # For each move of ISMCTS.

STEPS = "oh_hell, C++, chance from chance_outcomes()"
ISMCTS = "oh_hell with 7 tricks, Python ISMCTS"
MASTER = "the master in defi"


def random_play(game: pyspiel.Game, *, weighted: bool = True) -> int:
    """The steps of one game."""
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        if weighted and state.is_chance_node():
            actions, chances = zip(*state.chance_outcomes())  # noqa: B905  A keyword would slow the rival.
            state.apply_action(random.choices(actions, chances)[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    return steps


def ismcts_game(game: pyspiel.Game) -> int:
    """The playouts of one game in which ISMCTS takes every seat."""
    generator = np.random.RandomState(random.getrandbits(32))
    bot = ISMCTSBot(game, RandomRolloutEvaluator(1, generator), 2.0, SIMULATIONS, random_state=generator)
    state, playouts = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(random.choice(state.legal_actions()))
        else:
            playouts += SIMULATIONS * (len(state.legal_actions()) > 1)
            state.apply_action(bot.step(state))
    return playouts


def master_game(seed: str) -> int:
    """The playouts of one game in which the master takes both seats."""
    playouts = count()  # A search asks before each playout whether it has been cancelled.
    budget = usual_budget(cancelled=lambda: next(playouts) < 0)
    new_table("defi", ["bot:master"] * 2, seed=seed).run([partial(master, budget=budget)] * 2)
    return next(playouts)


def audit_all(folder: Path) -> int:
    reports = [audit(path) for path in folder.iterdir()]
    assert all(report.ok for report in reports)
    return sum(report.records for report in reports)


def rate(work: Callable[[], int]) -> float:
    start, done = process_time(), 0
    while (spent := process_time() - start) < SECONDS:
        done += work()
    return done / spent


def contenders(logs: Path) -> dict[str, Callable[[], int]]:
    oh_hell, seeds = pyspiel.load_game("oh_hell"), map(str, count())
    work = {STEPS: partial(random_play, oh_hell)}
    for game, games in (("defi", 500), ("path", 100)):
        simulate(game, RANDOM_BOTS, games, out=logs / game)
        work[f"sim {game}"] = lambda g=game, n=games: simulate(g, RANDOM_BOTS, n, seed=next(seeds)).events
        work[f"audit {game}"] = partial(audit_all, logs / game)
    work["oh_hell, C++, chance from legal_actions()"] = partial(random_play, oh_hell, weighted=False)
    for name in ("python_block_dominoes", "python_kuhn_poker", "python_tic_tac_toe"):
        work[name] = partial(random_play, pyspiel.load_game(name))
    work[ISMCTS] = partial(ismcts_game, pyspiel.load_game("oh_hell", {"num_tricks_fixed": 7}))
    work[MASTER] = lambda: master_game(next(seeds))
    return work


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    random.seed(0)
    with TemporaryDirectory() as logs:
        work = contenders(Path(logs))
        # In rounds, so that a slow spell of the machine falls on all alike.
        results = [{name: rate(each) for name, each in work.items()} for _ in range(rounds)]
    print(f"Python {platform.python_version()} on {sys.platform}; medians of {rounds} rounds")
    for name in work:
        rival, unit = (ISMCTS, "playouts") if name in (ISMCTS, MASTER) else (STEPS, "steps")
        ratio = median(result[name] / result[rival] for result in results)
        print(f"{name:46}{median(result[name] for result in results):10,.0f} {unit + '/s':11}{ratio:6.2f}×")


if __name__ == "__main__":
    main()
