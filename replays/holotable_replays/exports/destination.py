"""Writing an export where a person asks, without ever costing them a game."""

import os
import re
from pathlib import Path

from holotable_core.engine.messages import Message, sentences
from holotable_saves.errors import FileError, SaveError
from holotable_saves.files.disk import exists, saving, write_whole
from holotable_saves.files.home import folder
from holotable_saves.log.reader import read_log

_LIKE_A_LOG = re.compile(rb'\W*\{\s*"(by|event|hash|n)"\s*:')


def write_export(path: Path, content: bytes, source: Path | None) -> None:
    with saving(path):
        if path.is_dir():
            raise SaveError(Message("{path} is a folder. Name a file to export to.", path=str(path)))
        if exists(path) and not path.is_file():
            path.write_bytes(content)  # A pipe or a device is written to, never replaced.
            return
        if objection := _objection(path, content, source):
            raise SaveError(sentences(objection, Message("Nothing was written. Export to another file.")))
    write_whole(path, content)


def _objection(path: Path, content: bytes, source: Path | None) -> Message | None:
    target = Path(os.path.realpath(path))
    if source and exists(target) and exists(source) and target.samefile(source):
        return Message("{path} is the file being read.", path=str(path))
    if any(target.is_relative_to(os.path.realpath(home)) for home in (folder("games"), folder("bin"))):
        return Message("{path} is among the saved games.", path=str(path))
    if exists(target) and _loses_a_game(target, content):
        return Message("{path} contains a game that would be lost.", path=str(path))
    return None


def _loses_a_game(target: Path, content: bytes) -> bool:
    """An earlier export of the same log may grow. A log that can't be read may still be someone's game."""
    try:
        log = read_log(target)
    except FileError:
        with target.open("rb") as file:
            return bool(_LIKE_A_LOG.match(file.read(256).replace(b"\0", b"")))
    return bool(log.fault) or not content.startswith(log.clean())
