"""When each game was last played here, and in which seats. A file's own time wouldn't survive a copy."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from holotable_core.engine.events import Started
from holotable_saves.errors import FileError, SaveError
from holotable_saves.files.disk import write_whole
from holotable_saves.files.home import folder
from holotable_saves.log.reader import read_log
from holotable_saves.log.records import id_of

_NOTE_EVERY = 60  # Seconds. A note for every move would double the wait for the disk.
_LATEST = 2**33  # Some systems can't show a later time.
_AS_WRITTEN = re.compile(
    rb'\{"by":"table","event":\{(?:(?:"commitment":"\w+",|"daily":\{[^}]+\},)?"date":"([^"]+)")?'
)


class _Note(msgspec.Struct, omit_defaults=True):
    time: float | None = None  # In seconds since 1970.
    seats: tuple[int, ...] = ()  # Those that were asked for with `--seat`.


def last_played(paths: Iterable[Path]) -> Iterator[float]:
    """With no note, a log goes by the date in its record 0, and any other file by its own time."""
    notes = folder("played")
    for path in paths:
        noted = _read(path.stem, notes).time
        yield _began(path) if noted is None else noted


def _began(path: Path) -> float:
    with suppress(OSError, FileError, ValueError, OverflowError):
        found = _AS_WRITTEN.match(_start_of(path))  # A list of thousands can't read more of each.
        date = (found[1] or b"").decode() if found else read_log(path).started.date
        return min(max(0, datetime.fromisoformat(date or "").timestamp()), _LATEST)
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def _start_of(path: Path | str) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - making a Path takes longer than the read
        return file.read(256)


def note_played(path: Path, when: float | None = None) -> None:
    _write(path.stem, replace(_read(path.stem), time=time.time() if when is None else when))


class PlayTimer:
    """Notes a game's first move, one more every so often, and its last when it is closed."""

    def __init__(self) -> None:
        self._moved = self._noted = 0.0

    def moved(self, path: Path) -> None:
        self._moved = time.time()
        if abs(self._moved - self._noted) > _NOTE_EVERY:
            self.close(path)

    def close(self, path: Path) -> None:
        if self._noted != self._moved:
            self._noted = self._moved
            note_played(path, self._moved)


def seats_taken(started: Started) -> list[int]:
    """They go by the game's id, so that they are known for every copy of its log."""
    taken = _read(id_of(started)).seats
    return [seat for seat in started.people if seat in taken]


def note_seat(started: Started, seat: int) -> None:
    if seat not in (note := _read(id_of(started))).seats:
        _write(id_of(started), replace(note, seats=(*note.seats, seat)))


def _read(name: str, notes: Path | None = None) -> _Note:
    with suppress(OSError, ValueError, RecursionError):
        note = msgspec.json.decode(_start_of(f"{notes or folder('played')}/{name}.json"), type=_Note)
        if 0 <= (note.time or 0) < _LATEST:
            return note
    return _Note()


def _write(name: str, note: _Note) -> None:
    with suppress(SaveError):  # A game in another folder must go on even if the home can't be written to.
        write_whole(folder("played") / f"{name}.json", msgspec.json.encode(note))
