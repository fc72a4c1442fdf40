"""Who plays the next game, and which one the players on other machines have agreed on."""

from collections.abc import Collection
from time import monotonic

from holotable_core.engine.events import Player
from holotable_core.engine.game import Game
from holotable_core.games import GAMES
from holotable_play.network.host_side.hosted_game import HostedGame
from holotable_play.network.session import PATIENCE


def players_for(game: Game, hosted: HostedGame, without: Collection[int] = ()) -> list[str | Player]:
    """Those of this game, and then any who sat it out.

    If there are too many, whoever is away sits out first, then the bots, and then those who sat out before.
    """
    room = hosted.room
    seats = [seat for seat in reversed(range(len(room.players))) if seat not in without]
    waiting = [f"browser:{name}" for name in hosted.onlookers]
    entries = dict(enumerate([*room.entries, *waiting]))
    spare = [
        *[seat for seat in seats if seat in room.remote_seats and seat not in hosted.present],
        *[seat for seat in seats if room.players[seat].bot],
        *range(len(room.players), len(entries)),
    ]
    too_many = max(0, len(seats) + len(waiting) - game.seats[-1])
    players = [each for seat, each in entries.items() if seat not in (*without, *spare[:too_many])]
    return players + ["bot:padawan"] * (game.seats[0] - len(players))


def gone(hosted: HostedGame) -> list[int]:
    """After the end: a guest who has left, and a phone that has been asleep for too long.

    Where games take days, it is only someone whose seat went to a bot, and who hasn't asked for another game.
    """
    assert hosted.relay
    if hosted.takes_days:
        return [s for s in hosted.room.browsers if hosted.relay.table.bots[s] and s not in hosted.wishes]
    room, is_late = hosted.room, monotonic() > hosted.relay.moved_at + PATIENCE
    return [s for s in room.remote_seats if s not in hosted.present and (is_late or s in room.tokens)]


def undecided(hosted: HostedGame) -> list[int]:
    return [seat for seat in hosted.room.remote_seats if seat not in (*hosted.wishes, *gone(hosted))]


def agreed_game(hosted: HostedGame) -> Game | None:
    """Someone at the host's keyboard decides alone."""
    wishes = {*hosted.wishes.values()} - {None}
    if not wishes and hosted.wishes.keys() & hosted.room.browsers:  # Only terminals have asked.
        wishes = {hosted.room.game}
    is_agreed = len(wishes) == 1 and not hosted.room.own_seats and not undecided(hosted)
    return GAMES[str(wishes.pop())] if is_agreed else None
