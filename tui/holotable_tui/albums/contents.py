"""All that the screens show of one album."""

from pathlib import Path
from typing import NamedTuple

from holotable_core.albums.album import Album
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.messages import Message
from holotable_core.engine.text import normalized
from holotable_saves.albums.changes import open_albums
from holotable_saves.albums.stored import Albums


class Contents(NamedTuple):
    album: Album
    friends: tuple[Album, ...] = ()
    open_log: Path | None = None
    problems: tuple[Message, ...] = ()


def read_contents(name: str, pack: DefiPack) -> Contents:
    """An album is empty until its first game, which also settles its rivals' cards."""
    albums = open_albums()
    if (stored := albums.get(name, pack)) is None:
        return Contents(Album.start(name, pack, ""), problems=tuple(albums.problems))
    album = stored.album
    return Contents(
        album, tuple(albums.friends_of(album)), stored.open_log, (*stored.problems(), *albums.problems)
    )


def latest_album(own_name: str) -> Album | None:
    """The one played last. If two were in that game, it is that of the person in the settings."""
    albums = [stored.album for stored in Albums()]
    return max(
        albums,
        key=lambda each: (each.date or "", normalized(each.name) == normalized(own_name)),
        default=None,
    )
