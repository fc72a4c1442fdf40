"""Opening the albums. An album's file may lag behind its games, be damaged or be gone, and it still opens."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import normalized
from holotable_core.playground import events
from holotable_core.playground.album import Album, AlbumError
from holotable_saves.albums.album_file import (
    AlbumFile,
    LaterAlbumError,
    about,
    album_path,
    album_paths,
    read_album_file,
    write_album_file,
)
from holotable_saves.albums.game_logs import GameLog, GameLogs
from holotable_saves.albums.rebuilding import add_allowed, begin, finish, in_order, link_of, rebuilt
from holotable_saves.log.records import canonical

CUT_SHORT = Message("Some of its records are missing.")
_REBUILT = Message("The album has been worked out again from its games.")


@dataclass
class StoredAlbum:
    """An album, with the files that it comes from."""

    album: Album
    file: AlbumFile
    logs: GameLogs
    strays: list[str] = field(default_factory=list)  # Games that name it, and don't count.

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
            count = len(self.album.events)
            self.file = AlbumFile(self.file.path, self.album.events[:], range(1, count + 1))

    def problems(self) -> Iterator[Message]:
        """Each of its files that is missing or damaged."""
        if damage := self.file.damage:
            yield sentences(about(self.file.path, damage), _REBUILT)
        ends = {each.game: each for each in self.album.events if isinstance(each, events.GameEnded)}
        games = [each.game for each in self.album.events if isinstance(each, events.GameBegun)]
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


class Albums:
    """All the albums, as they stand now. Nothing is written. Raises `FileError` for a locked folder."""

    def __init__(self) -> None:
        self.problems: list[Message] = []  # With files that are nobody's album.
        self._refused: dict[Path, LaterAlbumError] = {}
        files = dict(self._read_files())
        self._logs = GameLogs()  # After the files, which another window writes after the logs.
        further, unreadable = self._further_games(files)
        owed = _unmatched_swaps(files)
        self._albums: dict[Path, StoredAlbum] = {}
        for path in (files.keys() | further.keys()) - self._refused.keys():
            file = files.get(path, AlbumFile(path))
            if stored := _open(file, self._logs, further[path], owed[path]):
                name = b'"name":%b' % canonical(stored.album.name)
                stored.strays += [game for game, first_line in unreadable if name in first_line]
                self._albums[path] = stored
            else:
                damage = file.damage or Message("It has no records.")
                self.problems.append(about(path, damage))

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
        same_pack = [
            each.album for each in self if normalized(each.album.pack.name) == normalized(album.pack.name)
        ]
        return [each for each in same_pack if normalized(each.name) != normalized(album.name)]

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
        begun = {
            path: {each.game: each for each in file.events if isinstance(each, events.GameBegun)}
            for path, file in files.items()
        }
        recorded = Counter([game for games in begun.values() for game in games])
        settled = {
            game for games in begun.values() for game, each in games.items() if recorded[game] >= each.albums
        }
        further: defaultdict[Path, list[str]] = defaultdict(list)
        unreadable = []
        for game, first_line in self._logs.others(settled):
            if log := self._logs.get(game):
                for path in log.seats:
                    further[path] += [game] * (game not in begun.get(path, ()))
            elif game not in recorded and b'"album"' in first_line and self._logs.is_unreadable(game):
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
        path: {
            each.id: each
            for each in file.events
            if isinstance(each, events.Swapped) and not each.partner.rival
        }
        for path, file in files.items()
    }
    owed = defaultdict(list)
    for path, file in files.items():
        if started := file.started:
            for swap in swaps[path].values():
                if swap.id not in swaps.get(other := album_path(swap.partner.name, started.pack.name), ()):
                    owed[other].append(mirrored(swap, started.name))
    return owed


def _open(
    file: AlbumFile, logs: GameLogs, further: list[str], owed: list[events.Swapped]
) -> StoredAlbum | None:
    games = {game: log for game in further if (log := logs.get(game))}
    album, file = _replayed(file)
    strays = []
    if album and not _can_fill_a_gap(album, further, logs):
        strays = _catch_up(album, file.path, logs, games, owed)
    else:
        album = rebuilt(file.path, file.started, [*file.events, *owed], logs, further)
    # A game is recorded as it begins, so only version 1.0 finishes one that the file knows nothing of.
    if not file.damage and any(
        each.is_finished and not each.is_from_1_0 for game, each in games.items() if game not in strays
    ):
        file = file._replace(damage=CUT_SHORT if file.events else Message("This file is missing."))
    return StoredAlbum(album, file, logs, strays) if album else None


def _can_fill_a_gap(album: Album, further: list[str], logs: GameLogs) -> bool:
    """Whether a log that was missing or damaged when the album was written is back."""
    dropped = [each.game for each in album.events if isinstance(each, events.GameDropped)]
    found = {log.log.fingerprint for game in (*further, *dropped) if (log := logs.get(game))}
    return any(gap.after in found for gap in album.gaps)


def _replayed(file: AlbumFile) -> tuple[Album | None, AlbumFile]:
    """The album of a sound file. For any other, the file with its damage."""
    if not file.events or file.damage:
        return None, file
    done = 0
    try:
        if started := file.started:
            album = Album(started)
            for done, event in enumerate(file.events[1:], 1):  # noqa: B007 - it names the line that fails
                album.add(event)
            is_whole = len(file.events) > len(album.rivals) and not album.packets_due
            return (album, file) if is_whole else (None, file._replace(damage=CUT_SHORT))
    except AlbumError:
        pass
    damage = Message("Line {line} doesn't follow from those before it.", line=file.lines[done])
    return None, file._replace(damage=damage)


def _catch_up(
    album: Album, path: Path, logs: GameLogs, games: dict[str, GameLog], owed: list[events.Swapped]
) -> list[str]:
    """Adds what has happened since the file was written. Returns the games that don't follow on."""
    waiting = {
        after: [swap for swap in owed if swap.after == after] for after in {swap.after for swap in owed}
    }

    def add_swaps() -> None:
        if not album.open_game:
            add_allowed(album, waiting.pop(album.fingerprint, []))

    if album.open_game and (game := logs.get(album.open_game.game)):
        finish(album, game, earns_packets=True)
    add_swaps()
    strays = []
    for link in in_order([link_of(log, path) for log in games.values()]):
        is_busy = album.open_game and album.open_game.game in logs.paths
        if link.after == album.fingerprint and not is_busy:
            begin(album, games[link.game], path)
            finish(album, games[link.game], earns_packets=not games[link.game].is_from_1_0)
            add_swaps()
        else:
            strays.append(link.game)
    return strays
