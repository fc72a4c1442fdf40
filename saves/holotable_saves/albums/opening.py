"""Opening one album. Its file may lag behind its games, be damaged or be gone, and it still opens."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from holotable_core.albums import events
from holotable_core.albums.album import Album, AlbumError
from holotable_core.albums.events import only
from holotable_core.engine.messages import Message, sentences
from holotable_saves.albums.album_file import AlbumFile, about, write_album_file
from holotable_saves.albums.game_logs import GameLogs
from holotable_saves.albums.rebuilding import rebuilt
from holotable_saves.albums.receipts import keep_receipts, lost_orders
from holotable_saves.files.shell import shell_word

CUT_SHORT = Message("Some of its records are missing.")
_REBUILT = Message("The album has been worked out again from its games.")


@dataclass
class StoredAlbum:
    """An album, with the files that it comes from."""

    album: Album
    file: AlbumFile
    logs: GameLogs
    strays: list[str] = field(default_factory=list)  # Games that name it, and don't count.
    lag: Message | None = None  # Its file lacked whole games, and their logs have made up for that.

    @property
    def is_saved(self) -> bool:
        return not self.file.damage and self.album.events == self.file.events

    @property
    def open_log(self) -> Path | None:
        """That of its unfinished game, unless the file is gone."""
        game = self.album.open_game
        return self.logs.paths.get(game.game) if game else None

    def save(self) -> None:
        if not self.is_saved:
            write_album_file(self.file, self.album.events)
            keep_receipts(self.file.path, self.album.events)
            self.file = AlbumFile(self.file.path, self.album.events[:])

    def problems(self) -> Iterator[Message]:
        """Each of its files that is missing or damaged."""
        yield from self.faults()
        yield from self.notes()

    def notes(self) -> Iterator[Message]:
        yield from filter(None, [self.lag])
        if self.strays:
            yield Message(
                "To set aside what doesn't count, and keep its replays: {command}",
                command=f"holotable album {shell_word(self.album.name)} --set-aside",
            )

    def faults(self) -> Iterator[Message]:
        """What makes its audit fail."""
        if damage := self.file.damage:
            yield sentences(about(self.file.path, damage), _REBUILT)
        ends = {each.game: each for each in only(events.GameEnded, self.album.events)}
        games = [each.game for each in only(events.GameBegun, self.album.events)]
        yield from filter(None, (self.logs.problem(game, ends.get(game)) for game in games))
        for game in self.album.gaps:
            yield Message(
                "The game {save} doesn't follow from the one before it. A log is missing, or was changed.",
                save=game.game,
            )
        for stray in self.strays:
            yield self.logs.problem(stray) or Message(
                "The game {save} doesn't follow from the album's last game, so it doesn't count.", save=stray
            )


def open_album(
    file: AlbumFile, logs: GameLogs, further: list[str], owed: list[events.Swapped]
) -> StoredAlbum | None:
    album, file = _replayed(file)
    lost = lost_orders(file)  # They go first, since a later swap may have left no double to pay with.
    records: list[events.AlbumEvent] = [*lost, *owed]
    if album is None or _can_fill_a_gap(album, further, logs):
        album = Album.dealt(started) if (started := file.started) else None
        records = [*lost, *file.events, *owed]
    if (album := rebuilt(file.path, album, records, logs, further)) is None:
        return None
    begun = {each.game for each in only(events.GameBegun, album.events)}
    strays = [game for game in further if game not in begun]
    added = [logs.get(game) for game in further if game in begun]
    # A game is recorded as it begins, so only version 1.0 finishes one that the file knows nothing of.
    if file.damage or not any(log and log.end and not log.is_from_1_0 for log in added):
        return StoredAlbum(album, file, logs, strays)
    lack = CUT_SHORT if file.events else Message("This file is missing.")
    if _has_lost_cards(album, further):
        return StoredAlbum(album, file._replace(damage=lack), logs, strays)
    swaps = Message("Only a swap with a rival since its last game could be lacking.")
    return StoredAlbum(album, file, logs, strays, sentences(about(file.path, lack), _REBUILT, swaps))


def _has_lost_cards(album: Album, games: Collection[str]) -> bool:
    """Whether any of these games follows a missing one, or began with cards that the album can't explain."""
    later = {each.game for each in only(events.GameBegun, album.events) if each.after}
    brought = {each.game for each in only(events.CardsBrought, album.events)}
    return bool(album.gaps) or not (later & brought).isdisjoint(games)


def _can_fill_a_gap(album: Album, further: list[str], logs: GameLogs) -> bool:
    """Whether a log that was missing or damaged when the album was written is back."""
    dropped = [each.game for each in only(events.GameDropped, album.events)]
    found = {log.fingerprint for game in (*further, *dropped) if (log := logs.get(game))}
    return any(gap.after in found for gap in album.gaps)


def _replayed(file: AlbumFile) -> tuple[Album | None, AlbumFile]:
    """The album of a sound file. For any other, the file with its damage."""
    if not file.events or file.damage:
        return None, file
    if not (started := file.started):
        return None, file._replace(damage=Message("Its first record doesn't start an album."))
    album = Album(started)
    try:
        for event in file.events[1:]:
            album.add(event)
    except AlbumError:
        damage = Message("Record {n} doesn't follow from those before it.", n=len(album.events))
        return None, file._replace(damage=damage)
    is_whole = len(file.events) > len(album.rivals) and not album.packets_due
    return (album, file) if is_whole else (None, file._replace(damage=CUT_SHORT))
