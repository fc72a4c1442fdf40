"""Closing a home to other users. New files are private, but not those of a copy or of an old release."""

import os
import re
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import get_args

from holotable_saves.files.home import Folder, chosen_home, config_home, data_home, folder

_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_FOLDERS: tuple[Folder, ...] = get_args(Folder)
_AT_THE_TOP = re.compile(r"(settings|puzzles|answers)(\.broken[-\d]*)?\.(toml|json)")
_LEFT_BY_THE_SYSTEM = re.compile(r"\..*|thumbs\.db|desktop\.ini", re.IGNORECASE)
_IN_A_FOLDER = re.compile(r".*\.(jsonl?|torn|original|album|damaged|host|guest|seat|table|played|txt|lock)")


def make_home_private() -> None:
    """`HOLOTABLE_HOME` may name a folder that has other things in it, and those are left as they are."""
    if sys.platform == "win32":  # A user's own folders are private there.
        return
    for path in map(folder, _FOLDERS):
        with suppress(OSError):
            if path.stat().st_mode & _OTHERS:
                _close_folder(path, _IN_A_FOLDER)
    for home in {data_home(), config_home()}:
        with suppress(OSError):
            _close_folder(home, _AT_THE_TOP)


def _close_folder(path: Path, ours: re.Pattern[str]) -> None:
    with os.scandir(path) as listing:
        entries = [entry for entry in listing if not _LEFT_BY_THE_SYSTEM.fullmatch(entry.name)]
    for entry in entries:
        if ours.fullmatch(entry.name) and not entry.is_symlink():
            _close(Path(entry))
    others = {Path(entry) for entry in entries if not ours.fullmatch(entry.name)} - {*map(folder, _FOLDERS)}
    if not (others and chosen_home()):
        _close(path)


def _close(path: Path) -> None:
    with suppress(OSError):  # It may be someone else's, or on a disk that has no permissions.
        if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
            path.chmod(mode & ~_OTHERS)
