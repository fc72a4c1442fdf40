"""The last answers of the new-game screen."""

import msgspec

from holotable_core.engine.events import LocalDice
from holotable_core.engine.messages import Message
from holotable_saves.errors import FileError
from holotable_saves.files.disk import saving, write_whole
from holotable_saves.files.home import data_home
from holotable_saves.files.text_files import MEGABYTE, read_bytes

_FILE = "answers.json"


class LastSetup(msgspec.Struct, frozen=True):
    """How the last game of one kind was set up."""

    players: tuple[str, ...] = ()
    options: dict[str, int | str] = msgspec.field(default_factory=dict)
    pack: str = ""
    dice: LocalDice = "seed"
    for_keeps: tuple[int, ...] = ()  # Seats.
    rivals: dict[int, str] = msgspec.field(default_factory=dict)  # By seat, in place of a bot in `players`.
    tab: str = ""  # This and `planets` are what was answered about a pack's sheet.
    planets: tuple[str, ...] | None = None


def last_setups() -> dict[str, LastSetup]:
    """By game. A file that can't be read counts as none."""
    try:
        data = read_bytes(data_home() / _FILE, Message("a settings file"), MEGABYTE)
        return msgspec.json.decode(data, type=dict[str, LastSetup])
    except (FileError, ValueError, RecursionError):
        return {}


def remember(game: str, answers: LastSetup) -> None:
    """Raises `SaveError` if they can't be written."""
    with saving(path := data_home() / _FILE):
        write_whole(path, msgspec.json.encode(last_setups() | {game: answers}))
