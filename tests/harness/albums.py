"""Playing for an album in memory."""

from contextlib import suppress

from msgspec.structs import replace

from holotable_core import Table
from holotable_core.albums import events, orders, results, swaps
from holotable_core.albums.album import Album
from holotable_core.albums.rivals import RIVALS, bot_or_rival
from holotable_core.albums.styles import with_habits
from holotable_core.bots.search import Budget
from holotable_core.defi import DEFI
from holotable_core.defi.events import Enlisted, SizeChosen
from holotable_core.engine.events import Player, Stake
from holotable_core.engine.setup import set_up

# A better player than the padawan, who is far quicker to simulate than the master.
OTHER_PLAYERS = {
    "veteran": with_habits(
        {
            SizeChosen: lambda view, option: option.cards,
            Enlisted: lambda view, option: view.force[option.card],
        }
    )
}


def play_one(album: Album, player: str, seed: str, budget: Budget) -> None:
    rival = album.next_rival
    players = [
        Player(album.name, None, album.collection(), Stake(album.name, album.fingerprint)),
        replace(results.seat_for(rival), collection=album.collection(rival.key)),
    ]
    table = Table(DEFI, replace(set_up(DEFI, players, seed, pack=album.pack), id=f"{album.games:08x}"))
    results.record_beginning(album, table.started, 0)
    table.run([OTHER_PLAYERS.get(bot) or bot_or_rival(DEFI, bot, budget) for bot in (player, rival.key)])
    results.record_end(album, table.started, results.ending(table, f"{album.games:016x}", ""))


def take_offers(album: Album) -> None:
    for key, rival in RIVALS.items():
        if swap := swaps.offer(album, rival):
            album.add(events.Swapped("", album.fingerprint, "", events.Seat(rival.name, key), *swap))


def send_orders(album: Album, *, at_once: bool = False) -> None:
    """A card can be lost again, so it waits until it can fill every gap. Variations come after that."""
    prices = orders.catalogue(album)
    gaps = [order for order in prices if not order.variation]
    if at_once or sum(prices[order] for order in gaps) <= orders.funds(album):
        with suppress(orders.TooFewDoublesError):
            for order in prices if album.completed_after is not None else gaps:
                album.add(events.Ordered(album.fingerprint, "", *order, orders.payment(album, order)))
