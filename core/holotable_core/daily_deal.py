"""The deal of a day's challenge: of a few candidates, the one in which care gains most over carelessness.

It counts games, never seconds, and draws only on hashes and `Random.random`, so every machine picks the same.
"""

from functools import cache
from hashlib import sha256
from random import Random as Generator

from holotable_core.bots.roster import padawan
from holotable_core.defi import DEFI
from holotable_core.engine.chance import Random
from holotable_core.engine.events import Event, Player
from holotable_core.engine.setup import set_up
from holotable_core.engine.table import Table
from holotable_core.engine.turn import Turn

# The share of choices that each kind of player makes at random. The rest are the padawan's.
CAREFUL = 0.2
CARELESS = 1.0

_CANDIDATES = 16
_GAMES = 24  # For each candidate and each kind of player.


@cache
def daily_seed(day: str) -> str:
    """For a date as YYYY-MM-DD."""
    random = Generator(day).random
    return max(
        candidates(day),
        key=lambda seed: wins(seed, CAREFUL, _GAMES, random) - wins(seed, CARELESS, _GAMES, random),
    )


def candidates(day: str) -> list[str]:
    """They are hashed, so that one day's seed doesn't suggest the next."""
    return [sha256(f"daily:{day}:{number}".encode()).hexdigest()[:32] for number in range(_CANDIDATES)]


def wins(seed: str, at_random: float, games: int, random: Random) -> int:
    """How many games the first seat wins against the padawan, all with this seed's deal and dice."""

    def player(turn: Turn) -> Event:
        return turn.options[int(random() * len(turn.options))] if random() < at_random else padawan(turn)

    dealt = Table(DEFI, set_up(DEFI, [Player("Player"), Player("Padawan", "padawan")], seed))
    dealt.run()
    won = 0
    for _ in range(games):
        (table := dealt.copy()).run([player, padawan])
        won += table.winner == 0
    return won
