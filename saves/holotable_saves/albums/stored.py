"""All the albums at once, since a game or a swap can be in several."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from holotable_core.albums import events
from holotable_core.albums.album import Album
from holotable_core.albums.events import only
from holotable_core.engine.events import Started
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import normalized
from holotable_saves.albums.album_file import (
    AlbumFile,
    LaterAlbumError,
    about,
    album_path,
    album_paths,
    binned_albums,
    read_album_file,
)
from holotable_saves.albums.game_logs import GameLogs
from holotable_saves.albums.opening import StoredAlbum, open_album
from holotable_saves.log.records import canonical


class Albums:
    """All the albums, as they stand now. Nothing is written. Raises `FileError` for a locked folder."""

    def __init__(self) -> None:
        self.problems: list[Message] = []  # With files that are nobody's album.
        self._refused: dict[Path, LaterAlbumError] = {}
        files = dict(self._read_files())
        self.binned = sorted(binned_albums(), key=attrgetter("games"), reverse=True)
        self._logs = GameLogs()  # After the files, which another window writes after the logs.
        further, unreadable = self._further_games(files)
        owed = _unmatched_swaps(files)
        self._albums: dict[Path, StoredAlbum] = {}
        for path in (files.keys() | further.keys()) - self._refused.keys():
            file = files.get(path, AlbumFile(path))
            if stored := open_album(file, self._logs, further[path], owed[path]):
                name = b'"name":%b' % canonical(stored.album.name)
                stored.strays += [game for game, first_line in unreadable if name in first_line]
                self._albums[path] = stored
            else:
                self.problems.append(about(path, file.damage or Message("It has no records.")))

    def __iter__(self) -> Iterator[StoredAlbum]:
        """In the order of their names."""
        albums = self._albums.values()
        return iter(sorted(albums, key=lambda each: (normalized(each.album.name), each.album.pack.name)))

    def get(self, name: str, pack: Pack) -> StoredAlbum | None:
        """Raises `FileError` if a later version wrote it."""
        if (path := album_path(name, pack.name)) in self._refused:
            raise self._refused[path]
        return self._albums.get(path)

    def save_unless_changed(self) -> None:
        """Those with no damage, unless another window has written them since. The caller has the lock."""
        on_disk = album_paths()
        for stored in self:
            if stored.is_saved or (file := stored.file).damage:
                continue
            if (read_album_file(file.path) if file.path in on_disk else AlbumFile(file.path)) == file:
                stored.save()

    def friends_of(self, album: Album) -> list[Album]:
        """Other people's albums of the same pack."""
        name, pack = normalized(album.name), normalized(album.pack.name)
        same_pack = [each.album for each in self if normalized(each.album.pack.name) == pack]
        return [each for each in same_pack if normalized(each.name) != name]

    def counts(self, started: Started) -> bool:
        """Whether an album is waiting for the result of this game."""
        return any(each.album.open_game and each.album.open_game.game == started.id for each in self)

    def _read_files(self) -> Iterator[tuple[Path, AlbumFile]]:
        for path in album_paths():
            try:
                file = read_album_file(path)
            except LaterAlbumError as error:
                self._refused[path] = error
                self.problems.append(error.message)
                continue
            if (started := file.started) and album_path(started.name, started.pack.name) != path:
                problem = Message("This file is a copy of an album, or was renamed, so it doesn't count.")
                self.problems.append(about(path, problem))
            else:
                yield path, file

    def _further_games(
        self, files: dict[Path, AlbumFile]
    ) -> tuple[defaultdict[Path, list[str]], list[tuple[str, bytes]]]:
        """By album, the games that its file lacks. Then those that can't be read, with their first lines."""
        begun = [each for file in files.values() for each in only(events.GameBegun, file.events)]
        recorded = Counter([each.game for each in begun])
        settled = {each.game for each in begun if recorded[each.game] >= each.albums}
        # Each with its album's path: games that it has, or set aside, or that went to the bin with it.
        dealt_with = {
            (path, each.game)
            for path, file in (*files.items(), *[(each.former_path, each.file) for each in self.binned])
            for each in file.events
            if isinstance(each, events.GameBegun | events.GameSetAside)
        }
        known = {game for _, game in dealt_with}
        further: defaultdict[Path, list[str]] = defaultdict(list)
        unreadable = []
        for game, first_line in self._logs.others(settled):
            if log := self._logs.get(game):
                for path in log.seats:
                    if (path, game) not in dealt_with:
                        further[path].append(game)
            elif game not in known and b'"album"' in first_line and self._logs.is_unreadable(game):
                unreadable.append((game, first_line))
        return further, unreadable


def mirrored(swap: events.Swapped, owner: str) -> events.Swapped:
    """A swap between people, as the other one's album has it."""
    return events.Swapped(
        swap.id, swap.partner_after, swap.date, events.Seat(owner), swap.got, swap.gave, swap.after
    )


def _unmatched_swaps(files: dict[Path, AlbumFile]) -> defaultdict[Path, list[events.Swapped]]:
    """By album, the swaps that only the partner's file has, as after a kill between the two writes."""
    swaps = {
        path: {each.id: each for each in only(events.Swapped, file.events) if not each.partner.rival}
        for path, file in files.items()
    }
    owed = defaultdict(list)
    for path, file in files.items():
        if started := file.started:
            for swap in swaps[path].values():
                if swap.id not in swaps.get(other := album_path(swap.partner.name, started.pack.name), ()):
                    owed[other].append(mirrored(swap, started.name))
    return owed
