"""A file with one writer.

The lock is on the file itself, so it applies to every path and link that leads to the file, and needs no
other folder. The system frees it when its process dies.
"""

import errno
import os
import stat
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

from holotable_core.engine.messages import Message
from holotable_saves.errors import BusyError
from holotable_saves.files.disk import PRIVATE, make_folder, saving, sync

if sys.platform == "win32":
    import msvcrt

    def _lock(file: FileIO) -> None:
        file.seek(2**31 - 2)  # Nobody else can read a locked byte, so it is one far past the end.
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(file: FileIO) -> None:
        fcntl.flock(file.fileno(), fcntl.LOCK_EX | fcntl.LOCK_NB)


class LockedFile:
    """Raises `BusyError` if another window has the file. On a disk without locks, `has_lock` is false."""

    def __init__(self, path: Path, busy: Message) -> None:
        self.path = path
        with saving(path):
            try:
                self._file = FileIO(path, "r+")
            except OSError:  # A read-only game can be opened, to continue in another folder.
                self._file = FileIO(path, "r")
        self.mode = stat.S_IMODE(os.fstat(self._file.fileno()).st_mode)
        try:
            _lock(self._file)
            self.has_lock = True
        except OSError as error:
            self.has_lock = False
            if error.errno in (errno.EAGAIN, errno.EACCES):
                self.close()
                raise BusyError(busy) from None

    def is_current(self) -> bool:
        """Whether it can be written to, and its path still leads to it."""
        file = self._file
        return (
            not file.closed
            and file.writable()
            and os.path.samestat(os.fstat(file.fileno()), self.path.stat())
        )

    def stamp(self) -> tuple[int, ...]:
        """Changes whenever the file does, unless that is twice within a tick of the disk's clock."""
        status = os.fstat(self._file.fileno())
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def read(self, start: int, most: int) -> bytes:
        self._file.seek(start)
        data = b""
        while piece := self._file.read(most - len(data)):
            data += piece
        return data

    def write_at(self, offset: int, data: bytes) -> None:
        """Make the data the end of the file, from `offset` on. If that fails, the file ends at `offset`."""
        file = self._file
        with saving(self.path):
            self.path.open("r+b").close()  # It may have been made read-only since it was opened.
            try:
                file.truncate(offset)
                file.seek(offset)
                while data:
                    data = data[file.write(data) :]
                sync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(offset)
                raise

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def take_lock(path: Path, busy: Message) -> LockedFile:
    """An empty file that is there only to be locked. It is made if it is missing."""
    with saving(path):
        make_folder(path.parent)
        path.touch(PRIVATE)
    return LockedFile(path, busy)
