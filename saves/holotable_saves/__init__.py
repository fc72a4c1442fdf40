"""Logs and packs on disk. The names here are the public API; every module below is private."""

from holotable_saves.errors import FileError
from holotable_saves.log.reader import Log, read_log
from holotable_saves.packs.pack_files import read_pack

__all__ = ["FileError", "Log", "read_log", "read_pack"]
