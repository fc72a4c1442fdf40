"""Writes that survive a crash, and that never fail in silence."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from holotable_core.engine.messages import Message, sentences
from holotable_saves.errors import SaveError, cause

if sys.platform != "win32":
    import fcntl

PRIVATE, USUAL = 0o600, 0o666  # The permissions of a new file: for its owner only, or as the umask has them.

_FULL = (errno.ENOSPC, errno.EDQUOT)
_DATA_LOST = (errno.EIO, *_FULL)  # Any other failure to sync only says that this disk doesn't offer it.


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns the system's refusal to write into a `SaveError`."""
    try:
        yield
    except OSError as error:
        advice = Message("Check that the file and its folder can be written to.")
        if error.errno in _FULL:
            advice = Message("Free some space.")
        elif sys.platform == "win32" and isinstance(error, PermissionError):
            advice = sentences(
                Message("If it is open in another program, such as Excel, close it there."), advice
            )
        problem = Message("Can't write to {path}: {cause}.", path=str(path), cause=cause(error))
        raise SaveError(sentences(problem, advice)) from None
    except ValueError:
        raise SaveError(
            Message("{path} can't be the name of a file. Choose another name.", path=str(path))
        ) from None


def exists(path: Path) -> bool:
    """Raises `OSError` where it can't tell. Since Python 3.14, `Path.exists` says no instead."""
    try:
        os.stat(path)  # noqa: PTH116
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def sync(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's own cache."""
    if sys.platform != "win32" and (full_sync := getattr(fcntl, "F_FULLFSYNC", None)):
        with _unless_unsupported():
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


def write_whole(path: Path, data: bytes, mode: int = PRIVATE) -> None:
    """Afterwards the file has all of the data, or is as it was. Its permissions and symbolic links stay."""
    with saving(path):
        target = Path(os.path.realpath(path))
        with suppress(FileNotFoundError):
            target.open("r+b").close()  # Renaming would replace even a file that is read-only.
        with _draft(target, data, mode) as draft:
            draft.replace(target)


def write_new(path: Path, data: bytes, mode: int = PRIVATE) -> Path:
    """Like `write_whole`, but under the first free name, and never over another file."""
    with saving(path), _draft(free_name(path), data, mode) as draft:
        while True:
            name = free_name(path)
            try:
                os.link(draft, name)  # Unlike a rename, it fails if someone has just taken the name.
            except FileExistsError:
                continue
            except OSError:  # Some disks have no links.
                draft.rename(name)
            return name


def make_folder(path: Path, mode: int = 0o700) -> None:
    """`Path.mkdir` would give the mode to the last folder alone."""
    if not exists(path) and path != path.parent:
        make_folder(path.parent, mode)
    path.mkdir(mode, exist_ok=True)


def move(path: Path, to: Path) -> Path:
    """Into one of our folders, and never over another file."""
    with saving(to):
        make_folder(to)
        return path.rename(free_name(to / path.name))


def free_name(path: Path) -> Path:
    """The path, or the first of `name-2`, `name-3`... that no file has."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not exists(name) and not name.is_symlink())


@contextmanager
def _draft(target: Path, data: bytes, mode: int) -> Iterator[Path]:
    """A hidden file beside the target, with the data on disk, for the caller to put in its place."""
    make_folder(target.parent, 0o700 if mode == PRIVATE else 0o777)
    draft = target.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        with open(draft, "wb", opener=partial(os.open, mode=mode)) as file:
            with suppress(OSError):  # The target may be new, or on a disk that has no permissions.
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            sync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):  # It has been renamed, or else this must not hide the first failure.
            draft.unlink()
    # A new name is durable only once its folder is. Windows can't open a folder, and needn't.
    with _unless_unsupported():
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _unless_unsupported() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _DATA_LOST:
            raise
