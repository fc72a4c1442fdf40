"""Giving the players of a new game their albums' cards."""

from collections.abc import Sequence

from msgspec.structs import replace

from holotable_core.defi.pack import DefiPack
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player, Stake
from holotable_core.engine.messages import Message, sentences
from holotable_core.playground.album import Album
from holotable_core.playground.rivals import RIVALS
from holotable_saves.albums.opening import StoredAlbum
from holotable_saves.albums.stored import Albums
from holotable_saves.library.saved_games import is_in_library


def with_albums(players: Sequence[Player], seats: Sequence[int], pack: DefiPack, seed: str) -> list[Player]:
    """These seats play for keeps, and any rivals are those of the first of them.

    Someone who brings a collection starts their album with it.
    """
    albums, seated = Albums(), list(players)
    for seat in sorted(seats, reverse=True):
        player = seated[seat]
        if stored := albums.get(player.name, pack):
            _check_free(stored, player)
        album = stored.album if stored else Album.start(player.name, pack, seed)
        cards = player.collection or album.collection()
        seated[seat] = replace(player, collection=cards, album=Stake(album.name, album.fingerprint))
    in_pack = set(pack.collectable())  # Only a person's cards stand in the way of an edit to the pack.
    return [
        replace(each, collection=tuple(filter(in_pack.__contains__, album.collection(each.bot))))
        if each.bot in RIVALS
        else each
        for each in seated
    ]


def _check_free(stored: StoredAlbum, player: Player) -> None:
    album = stored.album
    if player.collection and (album.games or album.cards or stored.open_log):
        raise SetupError(
            Message(
                "{player} already has an album of this pack, and a collection can only start a new one. "
                "Leave out the collection, or use another name.",
                player=album.name,
            )
        )
    if not (path := stored.open_log):
        return
    if problem := stored.logs.problem(path.stem):
        advice = sentences(problem, Message("Put back an undamaged copy, or move it away."))
    elif is_in_library(path):
        advice = Message(
            "If it continued in another folder, bring it back with holotable import. "
            "Otherwise finish it first: holotable resume {save}",
            save=path.stem,
        )
    else:
        advice = Message("It is in the bin, where it still counts. Restore it, and finish it first.")
    problem = Message("{player}'s album is at stake in the game {save}.", player=album.name, save=path.stem)
    raise SetupError(sentences(problem, advice))
