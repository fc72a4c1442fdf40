"""From an album to a game, and back: who brings what, and what the game then changes."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from holotable_core.albums import events
from holotable_core.albums.album import Album
from holotable_core.albums.pack_edits import pack_change
from holotable_core.albums.rivals import RIVALS, Rival
from holotable_core.defi.events import BattleWon, FighterDealt, KnockedOut, PlanetDealt, PrisonerDrawn
from holotable_core.defi.state import DefiState
from holotable_core.engine.events import Player, Started
from holotable_core.engine.table import Table
from holotable_core.engine.text import normalized


def seat_for(rival: Rival, taken: Collection[str] = ()) -> Player:
    """Without their cards. If a person at the table has the same name, it is the rival who gets a number."""
    is_taken = rival.key in map(normalized, taken)
    return Player(f"{rival.name} 2" if is_taken else rival.name, rival.key)


def rivals_in(started: Started) -> dict[int, str]:
    """By seat. They are those of the first player who has an album."""
    seats = enumerate(started.players) if started.for_keeps else ()
    return {seat: player.bot for seat, player in seats if player.bot in RIVALS and player.bot}


def record_beginning(album: Album, started: Started, seat: int) -> None:
    """What a log says was brought is what counts, even where the album expected something else."""
    game, stake = started.id, started.players[seat].album
    assert game
    assert stake
    if album.open_game:
        album.add(events.GameDropped(album.open_game.game))
    if started.pack != album.pack:
        carries_over = started.format >= 3  # Before that, a renamed card was lost, and the audit must agree.
        album.add(pack_change(album.pack, started.pack) if carries_over else events.PackChanged(started.pack))
    rivals = {} if any(player.album for player in started.players[:seat]) else rivals_in(started)
    for place, rival in [(seat, None), *rivals.items()]:
        brought = started.players[place].collection
        if brought != (expected := album.collection(rival)) and Counter(brought) != Counter(expected):
            album.add(events.CardsBrought(game, rival, brought))
    players = [events.Seat(name, rivals.get(place)) for place, name in enumerate(started.names)]
    albums = sum(player.album is not None for player in started.players)
    album.add(events.GameBegun(game, stake.after, started.date, tuple(players), seat, albums))


def ending(table: Table, fingerprint: str, checksum: str) -> events.GameEnded:
    """All that any album needs of a finished game's moves."""
    game, state, winner = table.started.id, table.state, table.winner
    assert game
    assert winner is not None
    assert isinstance(state, DefiState)
    shown = tuple([tuple(sorted({*state.known[seat]})) for seat in range(len(table.started.players))])
    return events.GameEnded(game, fingerprint, checksum, winner, *_cards_that_moved(table), shown, True)


def record_end(album: Album, started: Started, end: events.GameEnded) -> None:
    game = album.open_game
    assert game
    shown = [cards if each.rival else () for each, cards in zip(game.players, end.shown, strict=False)]
    album.add(replace(end, shown=tuple(shown)))
    # Only what the log says goes into it, so no loss of other files changes a packet.
    occasion = f"{len(started.players[game.seat].collection)}:{started.seed}"
    for rival, seat in list(album.packets_due.items()):
        cards = album.drawer.packet(occasion, rival, won=seat == end.winner)
        album.add(events.PacketDrawn(game.game, rival, cards))


def _cards_that_moved(table: Table) -> tuple[tuple[events.Cards, ...], tuple[events.Capture, ...]]:
    """What each seat was dealt, and the prisoners that changed hands. Nothing can have been taken back."""
    seats = list(range(len(table.started.players)))
    dealt: list[events.Cards] = [()] * len(seats)
    prisoners: list[tuple[str, int]] = []
    captures: list[events.Capture] = []
    for _, event in table.history:
        match event:
            case FighterDealt(seat, card) | PlanetDealt(seat, card):
                dealt[seat] += (card,)
            case PrisonerDrawn(captor, card):
                prisoners.append((card, seats[(seats.index(captor) + 1) % len(seats)]))
            case BattleWon(victor):
                captures += [
                    events.Capture(card, owner, victor) for card, owner in prisoners if owner != victor
                ]
                prisoners = []
            case KnockedOut(seat):
                seats.remove(seat)
    return tuple(dealt), tuple(captures)
