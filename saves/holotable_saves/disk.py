"""Writes that survive a crash, and the lock that gives a game one writer."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Self

from holotable_saves.errors import BusyError, SaveError, cause
from holotable_saves.home import folder


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns the system's refusal to write into words."""
    try:
        yield
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        advice = "Free some space." if full else "Check that the file and its folder can be written to."
        raise SaveError(f"Can't write to {path}: {cause(error)}. {advice}") from None


def write_whole(path: Path, data: bytes) -> None:
    """Afterwards the file has all of the data, or is as it was. Its permissions and symbolic links stay."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.draft")
    with saving(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            target.open("r+b").close()  # Renaming would replace even a file that is read-only.
        try:
            with draft.open("wb") as file:
                with suppress(OSError):  # It may be new, or on a disk that has no permissions.
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    _sync_folder(target.parent)


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Make the data the end of the file, from `offset` on. If that fails, the file ends at `offset`."""
    with saving(path), path.open("r+b", buffering=0) as file:
        try:
            file.truncate(offset)
            file.seek(offset)
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(offset)
            raise


def free_name(path: Path) -> Path:
    """The path, or the first of `name-2`, `name-3`... that no file has."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def _sync_folder(path: Path) -> None:
    # A new name is durable only once its folder is. Windows can't open a folder, and needn't.
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class Lock:
    """Held from its making until `release`. The system frees it when its process dies."""

    def __init__(self, path: Path, locks: Path | None = None, *, busy: str = "") -> None:
        from filelock import FileLock, Timeout  # Slow to import, and only writers need it.

        locks = locks or folder("locks")
        key = sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
        self._lock = FileLock(locks / f"{key}.lock", blocking=False, thread_local=False)
        with saving(locks):
            locks.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except Timeout:
                raise BusyError(
                    busy
                    or f"The game {path.stem} is open in another window. "
                    f"Close it there, or watch it with: holotable replay {path.stem}"
                ) from None

    def release(self) -> None:
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
