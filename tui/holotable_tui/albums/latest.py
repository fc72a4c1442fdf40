"""Which album the screens open."""

from holotable_core.albums.album import Album
from holotable_core.engine.text import normalized
from holotable_saves.albums.stored import Albums


def latest_album(own_name: str) -> Album | None:
    """The one played last. If two were in that game, it is that of the person in the settings."""
    albums = [stored.album for stored in Albums()]
    return max(
        albums,
        key=lambda each: (each.date or "", normalized(each.name) == normalized(own_name)),
        default=None,
    )
