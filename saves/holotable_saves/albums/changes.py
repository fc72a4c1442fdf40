"""Every change to an album is made here, under one lock, on the albums as they are on disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from holotable_core.albums import events, orders, swaps
from holotable_core.albums.album import Album, AlbumError
from holotable_core.albums.rivals import Rival
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_saves.albums.album_file import BinnedAlbum
from holotable_saves.albums.opening import StoredAlbum
from holotable_saves.albums.receipts import receipts_path
from holotable_saves.albums.stored import Albums, mirrored
from holotable_saves.errors import SaveError
from holotable_saves.files.disk import exists, make_folder, move, saving
from holotable_saves.files.home import folder
from holotable_saves.files.locked_file import LockedFile, take_lock
from holotable_saves.library import saved_games
from holotable_saves.log.records import now

_BUSY = Message("Another window is changing an album. Try again in a moment.")


def lock_albums() -> LockedFile:
    return take_lock(folder("locks") / "albums.lock", _BUSY)


def open_albums() -> Albums:
    """To look at. Sound files that lag behind are written if they can be, so that next time is quick."""
    albums = Albums()
    if any(not each.is_saved and not each.file.damage for each in albums):
        with suppress(HolotableError), lock_albums():
            albums.save_unless_changed()
    return albums


def record_game(game: str) -> None:
    """Writes the albums that are at stake in a game, as far as its log goes. The caller has the lock."""
    for stored in Albums():
        if any(each.game == game for each in events.only(events.GameBegun, stored.album.events)):
            stored.save()


def see_news(album: Album) -> None:
    with _changing(album) as (stored,):
        if stored.album.has_news and stored.album.games == album.games:
            stored.album.add(events.NewsSeen(stored.album.fingerprint))


def set_aside(album: Album) -> int:
    """The games that name the album and don't count. Their logs stay. Returns how many there were."""
    with _changing(album) as (stored,):
        for game in stored.strays:
            stored.album.add(events.GameSetAside(game))
    return len(stored.strays)


def bin_album(album: Album) -> None:
    """Its games stay among the saved games, apart from an unfinished one that is for no other album."""
    with _changing(album) as (stored,):
        stored.save()  # The file in the bin must name every game, or those would start the album again.
        game, log = stored.album.open_game, stored.open_log
        if game and game.albums == 1 and log and saved_games.is_in_library(log):
            saved_games.move_log(log, "bin")
        move(stored.file.path, folder("bin/albums"))
        with suppress(OSError):
            receipts_path(stored.file.path).unlink()


def restore_album(binned: BinnedAlbum) -> None:
    """With its unfinished game."""
    name, pack, path = binned.started.name, binned.started.pack, binned.former_path
    with lock_albums():
        if Albums().get(name, pack) or exists(path):
            problem = Message(
                "{player} has another album of this pack now. Move that one to the bin first.", player=name
            )
            raise AlbumError(problem)
        with saving(path):
            make_folder(path.parent)
            binned.file.path.rename(path)
        if (stored := Albums().get(name, pack)) and (log := stored.open_log) and log.parent == folder("bin"):
            saved_games.move_log(log, "games")


def swap_with_rival(album: Album, rival: Rival, swap: swaps.Swap) -> swaps.Answer:
    """The swap is made if the rival accepts it."""
    with _changing(album) as (stored,):
        answer = swaps.answer(stored.album, rival, swap)
        if answer.accepted:
            stored.album.add(_swapped(stored.album, events.Seat(rival.name, rival.key), swap))
    return answer


def swap_with_friend(album: Album, friend: Album, swap: swaps.Swap) -> None:
    """It counts for both as soon as either file has it."""
    with _changing(album, friend) as stored:
        ours, theirs = (each.album for each in stored)
        swaps.check_between(ours, theirs, swap)
        ours.add(swapped := _swapped(ours, events.Seat(theirs.name), swap, theirs.fingerprint))
        theirs.add(mirrored(swapped, ours.name))


def send_order(album: Album, order: orders.Order, agreed: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Returns the doubles that paid for it. If some were `agreed` on, no others are spent."""
    with _changing(album) as (stored,):
        paid = orders.payment(stored.album, order)
        if agreed and paid != agreed:
            raise AlbumError(Message("Another window has changed the album, so nothing was sent. Try again."))
        stored.album.add(events.Ordered(stored.album.fingerprint, now(), *order, paid))
    return paid


def _swapped(
    album: Album, partner: events.Seat, swap: swaps.Swap, after: str | None = None
) -> events.Swapped:
    return events.Swapped(os.urandom(6).hex(), album.fingerprint, now(), partner, *swap, after)


@contextmanager
def _changing(*wanted: Album) -> Iterator[list[StoredAlbum]]:
    with lock_albums():
        albums, found = Albums(), []
        for album in wanted:
            if (stored := albums.get(album.name, album.pack)) is None:
                raise AlbumError(Message("{player} has no album yet. Play a game first.", player=album.name))
            found.append(stored)
        size = len(found[0].album.events)
        yield found
        if len(found[0].album.events) > size:
            found[0].save()
            for stored in found[1:]:
                with suppress(SaveError):  # It will catch up from the first.
                    stored.save()
