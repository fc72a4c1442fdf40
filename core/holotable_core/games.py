"""The games that Holotable knows, and the way to start one."""

from collections.abc import Mapping, Sequence

from holotable_core.bots.match import DEFAULT_SEED, Match, Tally
from holotable_core.bots.players import read_players
from holotable_core.defi import DEFI
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, either
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import set_up
from holotable_core.engine.table import Table
from holotable_core.engine.text import normalized, quoted
from holotable_core.engine.turn import Bot
from holotable_core.path import PATH

GAMES: dict[str, Game] = {game.name: game for game in (DEFI, PATH)}


def game_named(name: str) -> Game:
    if (game := GAMES.get(normalized(name))) is None:
        raise SetupError(
            Message("There is no game called {name}. Use {games}.", name=quoted(name), games=either(GAMES))
        )
    return game


def new_table(
    game: str,
    players: Sequence[str | Player],
    *,
    seed: str,
    options: Mapping[str, int | str] | None = None,
    pack: Pack | None = None,
    take_backs: bool | None = None,
) -> Table:
    """A game in memory, at its start. A player is a person's name, or a bot's, such as `bot:padawan`."""
    rules = game_named(game)
    started = set_up(rules, read_players(players), seed, options=options, pack=pack, take_backs=take_backs)
    return Table(rules, started)


def play_match(
    game: str,
    bots: Sequence[Bot],
    games: int,
    *,
    seed: str = DEFAULT_SEED,
    options: Mapping[str, int | str] | None = None,
    pack: Pack | None = None,
) -> Tally:
    """Games in memory between any bots, yours or those of `BOTS`. The seats rotate from game to game."""
    players = [Player(f"Bot {number}", "guest") for number in range(1, len(bots) + 1)]
    return Match(game_named(game), players, bots, games, seed=seed, options=options, pack=pack).play()
