"""A second copy of an album's orders. No log has them, so a damaged album would lose its variations."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from holotable_core.albums.events import AlbumEvent, Ordered, only
from holotable_saves.albums.album_file import AlbumFile, read_album_file
from holotable_saves.errors import SaveError
from holotable_saves.files.disk import write_whole
from holotable_saves.log.records import seal


def receipts_path(album: Path) -> Path:
    return album.with_suffix(".orders")


def keep_receipts(album: Path, events: Sequence[AlbumEvent]) -> None:
    if orders := only(Ordered, events):
        with suppress(SaveError):  # The album's own file has them, and its next change tries again.
            write_whole(receipts_path(album), seal([("table", order) for order in orders])[0])


def lost_orders(file: AlbumFile) -> list[Ordered]:
    """Those that have a receipt, and are not in the album's file."""
    recorded = set(only(Ordered, file.events))
    receipts = only(Ordered, read_album_file(receipts_path(file.path)).events)
    return [order for order in receipts if order not in recorded]
