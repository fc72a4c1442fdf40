"""Giving the players of a new game their albums' cards."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from holotable_core.albums.album import Album
from holotable_core.albums.pack_edits import effects, pack_change
from holotable_core.albums.rivals import RIVALS
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player, Stake, Started
from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.engine.names import shown_name
from holotable_saves.albums.opening import StoredAlbum
from holotable_saves.albums.stored import Albums
from holotable_saves.library.saved_games import is_in_library


class EditedPackError(SetupError):
    """The pack would change an album, and nobody has agreed to that yet. It says what would change."""


def with_albums(
    players: Sequence[Player], seats: Sequence[int], pack: DefiPack, seed: str, *, accept_pack: bool
) -> list[Player]:
    """These seats play for keeps, and any rivals are those of the first of them.

    Someone who brings a collection starts their album with it.
    """
    albums, seated, unseen = Albums(), list(players), list[Message]()
    for seat in sorted(seats, reverse=True):
        player = seated[seat]
        if stored := albums.get(player.name, pack):
            _check_free(stored, player)
        album = stored.album if stored else Album.start(player.name, pack, seed)
        if album.pack != pack:
            change = pack_change(album.pack, pack)
            heading = Message("This pack isn't the one that {player}'s album has.", player=album.name)
            unseen[:0] = [heading, *effects(album, change)]
            album.add(change)  # Only in memory. The file follows the log, once the game has begun.
        cards = player.collection or album.collection()
        seated[seat] = replace(player, collection=cards, album=Stake(album.name, album.fingerprint))
    if unseen and not accept_pack:
        advice = Message("To keep the album as it is, give the pack another name.")
        raise EditedPackError(Message("{lines:\n}", lines=(*unseen, advice)))
    return [
        replace(each, collection=album.collection(each.bot)) if each.bot in RIVALS else each
        for each in seated
    ]


def which_albums(started: Started) -> Iterator[Message]:
    """Whose albums a new game is for, since a name that is mistyped starts another album, or finds one."""
    for player in started.players:
        if player.album and player.album.after:
            yield plural(
                "This game is for {player}'s album, which has {count} different card.",
                "This game is for {player}'s album, which has {count} different cards.",
                len(set(player.collection)),
                player=player.album.name,
            )
        elif player.album:
            yield Message("This game starts a new album for {player}.", player=player.album.name)
    if any(player.album and not player.album.after for player in started.players):
        at_stake = {player.album.name for player in started.players if player.album}
        if others := sorted({stored.album.name for stored in Albums()} - at_stake):
            yield Message("There are albums for {players} already.", players=listed(map(shown_name, others)))
            yield Message(
                "An album that was started by mistake can go to the bin: holotable album NAME --delete"
            )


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
