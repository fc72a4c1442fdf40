"""Where games and settings are kept. Nothing here creates a folder."""

import os
import sys
from pathlib import Path
from typing import Literal

import platformdirs

from holotable_core.engine.messages import NO_MESSAGE, Message

Folder = Literal[
    "games",
    "games/imported",
    "bin",
    "bin/imported",
    "remote",
    "bin/remote",
    "club",
    "club/tables",
    "club/closed",
    "titles",
    "played",
    "albums",
    "bin/albums",
    "locks",
    "cache",
    "cache/puzzles",
    "cache/reviews",
]

LIBRARY: tuple[Folder, ...] = ("games", "games/imported")
BIN: tuple[Folder, ...] = ("bin", "bin/imported")
OWN: tuple[Folder, ...] = ("bin", "games")  # Of the games that began here.


def data_home() -> Path:
    if chosen := chosen_home():
        return chosen
    if sys.platform == "darwin":
        return _on_a_mac("XDG_DATA_HOME", "games")[0]
    return platformdirs.user_data_path("holotable", appauthor=False)


def config_home() -> Path:
    if chosen := chosen_home():
        return chosen
    if sys.platform == "darwin":
        return _on_a_mac("XDG_CONFIG_HOME", "settings.toml")[0]
    return platformdirs.user_config_path("holotable", appauthor=False)


def other_games() -> Message:
    """A notice, if there are saved games in a second folder that isn't in use."""
    homes = _on_a_mac("XDG_DATA_HOME", "games") if sys.platform == "darwin" and not chosen_home() else []
    if len(homes) < 2:
        return NO_MESSAGE
    used, other = (home / "games" for home in homes)
    return Message(
        "There are more saved games in {other}. To see them, move them to {used}.",
        other=str(other),
        used=str(used),
    )


def _on_a_mac(variable: str, content: str) -> list[Path]:
    """The folders that have this content, or else the usual one.

    Only newer versions of platformdirs follow XDG variables on a Mac, so Holotable 1.0 may have used either.
    """
    usual, xdg = Path.home() / "Library/Application Support/holotable", os.environ.get(variable, "").strip()
    homes = dict.fromkeys([Path(xdg, "holotable"), usual] if xdg else [usual])
    return [home for home in homes if os.path.exists(home / content)] or [usual]  # noqa: PTH110 - Path's can raise


def folder(name: Folder) -> Path:
    return data_home() / name


def chosen_home() -> Path | None:
    home = os.environ.get("HOLOTABLE_HOME")
    return Path(os.path.expanduser(home)).absolute() if home else None  # noqa: PTH111 - Path's can raise
