"""What takes long to work out from a game, kept under its fingerprint. Losing it costs only time."""

from contextlib import suppress
from typing import TypeVar

import msgspec

from holotable_core.engine.messages import Message
from holotable_saves.errors import FileError, SaveError
from holotable_saves.files.disk import write_whole
from holotable_saves.files.home import Folder, folder
from holotable_saves.files.text_files import MEGABYTE, read_bytes

T = TypeVar("T")


def read_cache(name: Folder, fingerprint: str, kind: type[T]) -> T | None:
    with suppress(FileError, ValueError, RecursionError):
        data = read_bytes(folder(name) / f"{fingerprint}.json", Message("a cache"), MEGABYTE)
        return msgspec.json.decode(data, type=kind)
    return None


def write_cache(name: Folder, fingerprint: str, content: object) -> None:
    with suppress(SaveError):
        write_whole(folder(name) / f"{fingerprint}.json", msgspec.json.encode(content))
