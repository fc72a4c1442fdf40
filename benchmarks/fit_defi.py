"""Fits the weights in core/holotable_core/defi/judge.py to campaigns between padawans, and prints them.

python benchmarks/fit_defi.py [--games N]
"""

import argparse
from random import Random

import numpy as np

from holotable_core import new_table
from holotable_core.defi.judge import features
from holotable_core.defi.pack import SEATS
from holotable_core.defi.rules import BeginBattle
from holotable_core.engine.steps import Choice

ABSENT = -1e9  # The score of a seat that is out, or empty.


def campaign(number: int) -> list[tuple[list[tuple[float, ...]], int]]:
    """Between each two battles: the features of those still in, and which of them went on to win."""
    random = Random(number).random

    def pick(among):
        return among[int(random() * len(among))]

    options = {
        "battles": pick((2, 3, 3, 5, 5, 10, 20, 50)),
        "cards": pick((5, 6, 8, 8, 8, 10)),
    }
    players = ["bot:padawan"] * pick((2, 2, 2, 3, 3, 4, 5, 6))
    table = new_table("defi", players, seed=f"fit:{number}", options=options)
    breaks = []
    while table.winner is None:
        state, step = table.state, table.step
        if isinstance(state.rule, BeginBattle) and state.battle:
            breaks.append({seat: features(state, seat) for seat in state.seats})
        table.play(table.game.padawan(state, step) if isinstance(step, Choice) else table.due())
    return [(list(seats.values()), list(seats).index(table.winner)) for seats in breaks]


def fit(rows: list[tuple[list[tuple[float, ...]], int]]) -> tuple[np.ndarray, np.ndarray]:
    """Newton's method on a conditional logit. Returns the weights, and the chances that they give."""
    x = np.zeros((len(rows), SEATS[-1], len(rows[0][0][0])))
    absent = np.full(x.shape[:2], ABSENT)
    for row, (seats, _) in enumerate(rows):
        x[row, : len(seats)], absent[row, : len(seats)] = seats, 0
    winners = x[np.arange(len(rows)), [winner for _, winner in rows]]
    weights = np.zeros(x.shape[2])
    for _ in range(12):
        scores = x @ weights + absent
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        expected = np.einsum("rs,rsf->rf", chances, x)
        curvature = np.einsum("rs,rsf,rsg->fg", chances, x, x) - expected.T @ expected
        weights += np.linalg.solve(curvature, (winners - expected).sum(axis=0))
    return weights, chances


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6000)
    games = parser.parse_args().games
    rows = [row for number in range(games) for row in campaign(number)]
    weights, chances = fit(rows)
    print(f"WEIGHTS = {tuple(round(float(weight), 3) for weight in weights)}")
    print(f"{len(rows):,} positions from {games:,} campaigns")
    won = np.arange(SEATS[-1]) == np.array([[winner] for _, winner in rows])
    for fifth in range(5):
        within = (chances > fifth / 5) & (chances <= (fifth + 1) / 5)
        print(f"rated {chances[within].mean():4.0%}, won {won[within].mean():4.0%}")


if __name__ == "__main__":
    main()
