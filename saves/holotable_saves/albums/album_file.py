"""The file of one album: a chain of records like a log's. A damaged line costs no other."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from holotable_core.albums.events import ALBUM_FORMAT, AlbumEvent, AlbumStarted, GameEnded
from holotable_core.engine.messages import Message
from holotable_core.engine.text import normalized, printable
from holotable_saves.errors import FileError, unreadable
from holotable_saves.files.disk import write_new, write_whole
from holotable_saves.files.home import Folder, folder
from holotable_saves.files.text_files import MEGABYTE, read_bytes
from holotable_saves.library.saved_games import is_litter
from holotable_saves.log.records import Record, canonical, chain, seal, unseal
from holotable_saves.log.scanner import as_utf8

MAX_ALBUM = 64 * MEGABYTE
_MOST_DAMAGED = 1_000  # Lines. Past so many, it is some other kind of file.
_SUFFIX = ".album"
_DECODER = msgspec.json.Decoder(Record[AlbumEvent])


class LaterAlbumError(FileError):
    """A later version wrote the file, so this one must neither read nor replace it."""


class AlbumFile(NamedTuple):
    path: Path
    events: Sequence[AlbumEvent] = ()  # Of the lines that are intact.
    damage: Message | None = None

    @property
    def started(self) -> AlbumStarted | None:
        first = self.events[0] if self.events else None
        return first if isinstance(first, AlbumStarted) and not any(first.pack.problems()) else None


class BinnedAlbum(NamedTuple):
    file: AlbumFile
    started: AlbumStarted

    @property
    def former_path(self) -> Path:
        return album_path(self.started.name, self.started.pack.name)

    @property
    def games(self) -> int:
        return sum(isinstance(each, GameEnded) for each in self.file.events)


def album_path(name: str, pack_name: str) -> Path:
    """Names that are alike give the same path, and no name can lead out of the folder."""
    name, pack_name = normalized(name), normalized(pack_name)
    readable = "-".join(re.findall("[a-z0-9]+", name)) or "album"
    code = sha256(f"{name}\n{pack_name}".encode()).hexdigest()[:12]
    return folder("albums") / f"{readable}-{code}{_SUFFIX}"


def about(path: Path, problem: Message) -> Message:
    """It names the file by its place in the home folder, which fits on a screen."""
    return Message("{path}: {problem}", path=printable(f"{path.parent.name}/{path.name}"), problem=problem)


def album_paths(within: Folder = "albums") -> list[Path]:
    try:
        names = os.listdir(folder(within))  # noqa: PTH208 - Path's raises only once it is iterated
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unreadable(folder(within), error) from None
    return [folder(within) / name for name in sorted(names) if name.endswith(_SUFFIX) and not is_litter(name)]


def binned_albums() -> Iterator[BinnedAlbum]:
    for path in album_paths("bin/albums"):
        with suppress(LaterAlbumError):
            if started := (file := read_album_file(path)).started:
                yield BinnedAlbum(file, started)


def read_album_file(path: Path) -> AlbumFile:
    """Raises `LaterAlbumError`. Any other fault is the file's `damage`."""
    try:
        lines = as_utf8(read_bytes(path, Message("an album"), MAX_ALBUM)).strip(b"\0").split(b"\n")
    except FileError as error:
        return AlbumFile(path, damage=error.problem)
    if (version := _format_of(lines[0])) > ALBUM_FORMAT:
        problem = Message(
            "This album has the later format {format}, and this version reads up to format {known}. "
            "Upgrade Holotable to open it.",
            format=version,
            known=ALBUM_FORMAT,
        )
        raise LaterAlbumError(problem, path)
    events, damaged = _intact(lines)
    damage = None if events else Message("It has no records.")
    if damaged:
        damage = Message("Line {line} was changed or lost after it was written.", line=damaged[0])
    return AlbumFile(path, events, damage)


def _format_of(line: bytes) -> int:
    """0 if the line doesn't match its hash, so that one damaged digit doesn't lock an album."""
    with suppress(ValueError, RecursionError):
        record = msgspec.json.decode(line, type=Record[dict[str, Any]])
        version = record.event.get("format")
        if type(version) is int and record.hash == chain("", unseal(canonical(record))):
            return version
    return 0


def _intact(lines: list[bytes]) -> tuple[list[AlbumEvent], list[int]]:
    """The events that can be trusted, and the numbers of the lines that are wrong."""
    events: list[AlbumEvent] = []
    damaged: list[int] = []
    n, previous = -1, {""}
    for number, line in enumerate(lines, 1):
        if len(damaged) > _MOST_DAMAGED:
            break
        if not line.strip():
            continue
        try:
            record = _DECODER.decode(line)
        except (ValueError, RecursionError):
            damaged.append(number)
            continue
        unsealed = unseal(canonical(record))
        expected = {chain(each, unsealed) for each in previous}
        is_next = record.hash in expected
        if not is_next:
            damaged.append(number)
        # After a hole, there is nothing to check a hash against.
        if is_next or record.n > n + 1:
            events.append(record.event)
        if is_next or record.n > n:
            # If only its hash was changed, the next line follows the hash that it should have had.
            n, previous = record.n, {record.hash} if is_next else {record.hash, min(expected)}
    return events, damaged


def write_album_file(file: AlbumFile, events: Sequence[AlbumEvent]) -> None:
    """All or nothing. A damaged file is kept beside the new one."""
    if file.damage and os.path.isfile(file.path):  # noqa: PTH113 - Path's can raise
        write_new(file.path.with_suffix(".damaged"), read_bytes(file.path, Message("an album"), MAX_ALBUM))
    write_whole(file.path, seal([("table", event) for event in events])[0])
