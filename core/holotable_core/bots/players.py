"""A list of players as a person types it: names, and `bot:` with the name of a bot."""

from collections.abc import Sequence
from itertools import count

from holotable_core.bots.roster import BOT_NAMES, BOTS
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player
from holotable_core.engine.messages import Message, either
from holotable_core.engine.text import normalized, quoted


def read_players(entries: str | Sequence[str | Player]) -> tuple[Player, ...]:
    """Each bot is named for its kind, with a number if that name is taken."""
    if isinstance(entries, str):
        entries = entries.split(",")
    players = [_read(entry) if isinstance(entry, str) else entry for entry in entries]
    taken = {normalized(player.name) for player in players if player.name}
    for seat, player in enumerate(players):
        if player.bot and not player.name:
            names = (player.bot.title() + (f" {number}" if number > 1 else "") for number in count(1))
            name = next(name for name in names if normalized(name) not in taken)
            taken.add(normalized(name))
            players[seat] = Player(name, player.bot)
    return tuple(players)


def guest_named(entry: str | Player) -> str | None:
    """The name in `guest:NAME`."""
    return _name_after("guest", entry)


def browser_named(entry: str | Player) -> str | None:
    """The name in `browser:NAME`."""
    return _name_after("browser", entry)


def _name_after(kind: str, entry: str | Player) -> str | None:
    prefix, colon, name = entry.partition(":") if isinstance(entry, str) else ("", "", "")
    return name.strip() if colon and normalized(prefix) == kind else None


def _read(entry: str) -> Player:
    prefix, colon, bot = entry.partition(":")
    if not colon or normalized(prefix) != "bot":
        return Player(entry.strip())
    if normalized(bot) not in BOTS:
        raise SetupError(
            Message("There is no bot called {name}. Use {bots}.", name=quoted(bot), bots=either(BOT_NAMES))
        )
    return Player("", normalized(bot))
