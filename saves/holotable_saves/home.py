"""Where games and settings are kept. Nothing here creates a folder."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

Folder = Literal["games", "games/imported", "bin", "bin/imported", "titles", "locks"]

SHELF: tuple[Folder, ...] = ("games", "games/imported")
BIN: tuple[Folder, ...] = ("bin", "bin/imported")


def data_home() -> Path:
    return _chosen() or platformdirs.user_data_path("holotable", appauthor=False)


def config_home() -> Path:
    return _chosen() or platformdirs.user_config_path("holotable", appauthor=False)


def folder(name: Folder) -> Path:
    return data_home() / name


def _chosen() -> Path | None:
    home = os.environ.get("HOLOTABLE_HOME")
    return Path(os.path.expanduser(home)).absolute() if home else None  # noqa: PTH111 - Path's can raise
