"""Writing an export where a person asks, without costing them a file unasked, or a game ever."""

import os
import re
from pathlib import Path

from holotable_core.engine.messages import Message, sentences
from holotable_saves.errors import FileError, SaveError
from holotable_saves.files.disk import USUAL, exists, saving, write_whole
from holotable_saves.files.home import folder
from holotable_saves.log.reader import read_log

_LIKE_A_LOG = re.compile(rb'\W*\{\s*"(by|event|hash|n)"\s*:')


class OccupiedError(SaveError):
    """Another file is there, which may be replaced if its owner says so."""


def write_export(path: Path, content: bytes, source: Path | None, *, replace: bool = False) -> None:
    with saving(path):
        if path.is_dir():
            raise SaveError(Message("{path} is a folder. Name a file to export to.", path=str(path)))
        if exists(path) and not path.is_file():
            path.write_bytes(content)  # A pipe or a device is written to, never replaced.
            return
        if objection := _objection(path, content, source):
            raise SaveError(sentences(objection, Message("Nothing was written. Export to another file.")))
        if exists(path) and not replace and not _loses_nothing(path, content):
            raise OccupiedError(Message("{path} already exists, with other contents.", path=str(path)))
    write_whole(path, content, USUAL)


def _objection(path: Path, content: bytes, source: Path | None) -> Message | None:
    target = Path(os.path.realpath(path))
    if source and exists(target) and exists(source) and target.samefile(source):
        return Message("{path} is the file being read.", path=str(path))
    if any(target.is_relative_to(os.path.realpath(home)) for home in (folder("games"), folder("bin"))):
        return Message("{path} is among the saved games.", path=str(path))
    if exists(target) and _is_a_log(target) and not _loses_nothing(target, content):
        return Message("{path} contains a game that would be lost.", path=str(path))
    return None


def _loses_nothing(target: Path, content: bytes) -> bool:
    """The file is empty, or has this content already, or is a log that this one extends."""
    with target.open("rb") as file:
        if file.read(len(content) + 1) in (b"", content):
            return True
    try:
        log = read_log(target)
    except FileError:
        return False
    return not log.fault and content.startswith(log.clean())


def _is_a_log(target: Path) -> bool:
    """One that can't be read may still be someone's game."""
    with target.open("rb") as file:
        return bool(_LIKE_A_LOG.match(file.read(256).replace(b"\0", b"")))
