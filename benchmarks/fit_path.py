"""Fits the weights in core/holotable_core/path/judge.py to games between padawans, and prints them.

python benchmarks/fit_path.py [--games N]    fit, then check the new weights on other games
python benchmarks/fit_path.py --check        only check the weights in use
python benchmarks/fit_path.py --duel points  the weights for a duel by points
"""

import argparse
from random import Random

import numpy as np

from holotable_core import new_table
from holotable_core.engine.steps import Choice
from holotable_core.path.judge import POINTS_WEIGHTS, WEIGHTS, Outlook, Weights, estimate, outlook
from holotable_core.path.pack import SEATS
from holotable_core.path.padawan import padawan
from holotable_core.path.rules.turn import BeginTurn

POSITIONS_A_GAME = 3
CARELESS = 0.3  # The share of choices made at random in a sloppy opening.
ROUNDS = 7
NUDGE = 1e-4
IN_USE = {"level": WEIGHTS, "points": POINTS_WEIGHTS}

Sample = tuple[Outlook, int]
"""A position between two turns, and who went on to win."""


def play(duel: str, seed: str, seats: int, sloppy_turns: int = 0) -> list[Sample]:
    """A sloppy opening shows the judge positions that search may try and padawans avoid."""
    random = Random(seed)
    table = new_table("path", ["bot:padawan"] * seats, seed=seed, options={"duel": duel})
    state, positions = table.state, []
    while table.winner is None:
        sloppy = state.turn < sloppy_turns
        if isinstance(state.rule, BeginTurn) and not sloppy:
            positions.append(state.clone())
        if not isinstance(step := table.step, Choice):
            table.play(table.due())
        else:
            table.play(
                random.choice(step.options) if sloppy and random.random() < CARELESS else padawan(state, step)
            )
    return [(outlook(random.choice(positions)), table.winner) for _ in range(POSITIONS_A_GAME) if positions]


def training_set(duel: str, games: int) -> list[Sample]:
    random = Random("fit")
    tables = [(random.choice((2, 2, 3, 4)), random.randrange(-15, 18)) for _ in range(games)]
    return [sample for number, table in enumerate(tables) for sample in play(duel, f"fit:{number}", *table)]


def log_likelihoods(samples: list[Sample], weights: np.ndarray) -> np.ndarray:
    tried = Weights(*weights.tolist())
    return np.log([max(1e-4, estimate(ahead, tried)[winner]) for ahead, winner in samples])


def fit(samples: list[Sample], start: Weights) -> Weights:
    """Maximum likelihood by the BHHH method, from the weights in use. A step that does harm is halved."""
    weights = np.array(start)
    now = log_likelihoods(samples, weights)
    for _ in range(ROUNDS):
        nudges = np.eye(len(weights)) * NUDGE
        slopes = np.array([log_likelihoods(samples, weights + nudge) - now for nudge in nudges]) / NUDGE
        step = np.linalg.solve(slopes @ slopes.T + np.eye(len(weights)), slopes.sum(axis=1))
        while (then := log_likelihoods(samples, weights + step)).sum() < now.sum():
            step /= 2
        weights, gain, now = weights + step, then.sum() - now.sum(), then
        print(f"log loss {-now.mean():.4f}", flush=True)
        if gain < 1:
            break
    return Weights(*weights.round(3).tolist())


def check(duel: str, weights: Weights, games: int) -> None:
    """How often the seats rated in each fifth of the range won, in games that the fit never saw."""
    for seats in SEATS:
        samples = [
            sample for number in range(games) for sample in play(duel, f"check:{seats}:{number}", seats)
        ]
        rated = np.array([estimate(ahead, weights) for ahead, _ in samples])
        won = np.arange(seats) == np.array([[winner] for _, winner in samples])
        fifths = [np.minimum(rated * 5 // 1, 4) == fifth for fifth in range(5)]
        cells = [f"{rated[of].mean():.1%}, {won[of].mean():.1%} ({of.sum():,})" for of in fifths if of.any()]
        print(f"| {seats} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6000, help="to fit on, and as many to check on")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--duel", choices=IN_USE, default="level")
    arguments = parser.parse_args()
    duel, weights = arguments.duel, IN_USE[arguments.duel]
    if not arguments.check:
        weights = fit(training_set(duel, arguments.games), weights)
    print(f"{weights}\nBy players and fifth of the range: rated, won (ratings)")
    check(duel, weights, arguments.games // len(SEATS))


if __name__ == "__main__":
    main()
