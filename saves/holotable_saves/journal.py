"""The one writer of a log."""

from pathlib import Path
from typing import Self

from holotable_saves.disk import Lock, free_name, saving, write_at, write_whole
from holotable_saves.errors import SaveError
from holotable_saves.log import MAX_LOG, Log
from holotable_saves.text_files import MEGABYTE


class Journal:
    """Holds a log's lock, and a copy of its records from which a deleted file is written again."""

    def __init__(self, path: Path, lock: Lock, content: bytes, size: int) -> None:
        self.path = path
        self.content = bytearray(content)
        self.rewritten = False
        self._lock = lock
        self._size = size
        self._writing = False  # Stays true after a failed write, which may have left a scrap.

    @classmethod
    def create(cls, path: Path, content: bytes, locks: Path | None = None) -> Self:
        """A new log, under another name if this one is taken."""
        with saving(path):
            while True:
                path = free_name(path)
                lock = Lock(path, locks)
                if not path.exists():
                    break
                lock.release()
        try:
            write_whole(path, content)
        except SaveError:
            lock.release()
            raise
        return cls(path, lock, content, len(content))

    @classmethod
    def reopen(cls, log: Log, lock: Lock) -> Self:
        """Make a log, read under its lock, ready for more lines. Whatever is cut is kept beside it."""
        path = log.path
        with saving(path):
            data = path.read_bytes()
            if not log.appendable:
                write_whole(free_name(path.with_suffix(".original")), data)
                write_whole(path, data := log.clean())
            elif log.torn:
                write_whole(free_name(path.with_suffix(".torn")), log.torn)
                data = data[: -len(log.torn)]
                write_at(path, len(data), b"")
            if not data.endswith(b"\n"):
                write_at(path, len(data), b"\n")
                data += b"\n"
        return cls(path, lock, log.clean(), len(data))

    def append(self, lines: bytes) -> None:
        """On return the lines are on disk. On `SaveError` none of them is, and it may be tried again."""
        if len(self.content) + len(lines) > MAX_LOG:
            limit = f"{MAX_LOG // MEGABYTE} MB"
            raise SaveError(
                f"This log has reached {limit}, its limit. Open its replay, and play on from there."
            )
        with saving(self.path):
            if not self.path.exists():
                write_whole(self.path, bytes(self.content))
                self._size, self.rewritten = len(self.content), True
            elif (extra := self.path.stat().st_size - self._size) < 0 or (extra and not self._writing):
                raise SaveError(
                    f"Another program has changed {self.path}. Save this game elsewhere to go on."
                )
        self._writing = True
        write_at(self.path, self._size, lines)
        self._writing = False
        self._size += len(lines)
        self.content += lines

    def close(self) -> None:
        self._lock.release()
