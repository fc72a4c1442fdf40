"""Many games between bots, and what they add up to."""

from collections.abc import Mapping, Sequence
from functools import reduce
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import check_text, set_up
from holotable_core.engine.table import Table
from holotable_core.engine.text import MAX_SENTENCE
from holotable_core.engine.turn import Bot

DEFAULT_SEED = "holotable"

_Z = 1.96  # 95% confidence.


class Tally(NamedTuple):
    """`events` counts the records that the logs would hold. `wins` follows the list of players."""

    games: int
    events: int
    wins: tuple[int, ...]

    def share(self, player: int) -> float:
        return self.wins[player] / self.games

    def interval(self, player: int) -> tuple[float, float]:
        """Where the player's true share of wins lies, with 95% confidence (Wilson's interval)."""
        wins, games = self.wins[player], self.games
        middle = (wins + _Z**2 / 2) / (games + _Z**2)
        reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    def plus(self, other: "Tally") -> "Tally":
        wins = tuple([mine + theirs for mine, theirs in zip(self.wins, other.wins, strict=True)])
        return Tally(self.games + other.games, self.events + other.events, wins)


class Match:
    """Numbered games. Game i has the seed `{seed}:{i}`, and seats the players from the i-th on."""

    def __init__(
        self,
        game: Game,
        players: Sequence[Player],
        bots: Sequence[Bot],
        games: int,
        *,
        seed: str = DEFAULT_SEED,
        options: Mapping[str, int | str] | None = None,
        pack: Pack | None = None,
    ) -> None:
        if games < 1:
            raise SetupError(Message("{number} games can't be played. Ask for at least one.", number=games))
        check_text(Message("The seed"), seed, MAX_SENTENCE - len(f":{games - 1}"))
        self.game = game
        self.bots = tuple(bots)
        self.games = games
        self.started = set_up(game, players, seed, options=options, pack=pack, take_backs=False)

    def table(self, number: int) -> Table:
        """One of the games, played to its end."""
        first, players = number % len(self.bots), self.started.players
        seed = f"{self.started.seed}:{number}"
        table = Table(self.game, replace(self.started, seed=seed, players=players[first:] + players[:first]))
        table.run(self.bots[first:] + self.bots[:first])
        return table

    def tally(self, number: int, table: Table) -> Tally:
        """What one finished game counts for."""
        assert table.winner is not None
        wins = [0] * len(self.bots)
        wins[(table.winner + number) % len(wins)] = 1
        return Tally(1, len(table.history), tuple(wins))

    def play(self) -> Tally:
        return reduce(Tally.plus, (self.tally(number, self.table(number)) for number in range(self.games)))
