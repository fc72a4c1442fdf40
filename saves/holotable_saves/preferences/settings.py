"""Settings, in a TOML file that people may edit."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

import msgspec
import tomli_w

from holotable_core.engine.errors import PackError
from holotable_core.engine.events import Fixed
from holotable_core.engine.messages import NO_MESSAGE, Message, either, sentences
from holotable_core.engine.setup import check_text
from holotable_core.engine.text import Name, Sentence
from holotable_saves.errors import FileError, unless_problems
from holotable_saves.files.disk import exists, free_name, saving, write_whole
from holotable_saves.files.home import config_home
from holotable_saves.files.toml_files import read_toml
from holotable_saves.files.validation import Validator

Speed = Literal["slow", "normal", "fast", "instant"]
ThemeName = Literal["dark-side", "light-side", "high-contrast"]

SPEEDS: tuple[Speed, ...] = get_args(Speed)
THEMES: tuple[ThemeName, ...] = get_args(ThemeName)

_ADDED = ("language", "auto_throw", "tutor")  # Written only once chosen, since version 1.0 refuses them.
_MEANWHILE = Message("Until then, the default settings are in use.")
_PREFACE = f"""\
# theme: {either(THEMES)}
# speed: {either(SPEEDS)}
# auto_throw = true rolls and spins without waiting. tutor = true warns you before a clear mistake.
# Under [keys], give an action other keys, as in hint = "f1". The help screen names the actions.

"""


class Settings(Fixed, frozen=True):
    name: Name = "Player"
    theme: ThemeName = "dark-side"
    speed: Speed = "normal"
    reduced_motion: bool = False
    keys: dict[Name, Sentence] = msgspec.field(default_factory=dict)
    language: Name | None = None  # None follows the system.
    auto_throw: bool = False
    tutor: bool = False


def settings_path() -> Path:
    return config_home() / "settings.toml"


def load_settings() -> tuple[Settings, Message]:
    """The settings, or the defaults with a notice if the file is broken. The file is left as it is."""
    path = settings_path()
    try:
        with suppress(OSError):  # Then the reader names the cause.
            if not exists(path):
                return Settings(), NO_MESSAGE
        reading = Validator().read(
            read_toml(path, Message("a settings file")), msgspec.inspect.type_info(Settings)
        )
        return unless_problems(path, reading), NO_MESSAGE
    except FileError as error:
        return Settings(), sentences(error.message, _MEANWHILE)
    except PackError as error:
        problems = sentences(*(problem.message for problem in error.problems[:3]))
        return Settings(), sentences(
            Message("In {path}, {problems}", path=error.source, problems=problems), _MEANWHILE
        )


def save_settings(settings: Settings) -> None:
    """A broken file is kept, under another name."""
    check_text(Message("The name"), settings.name.strip())
    path = settings_path()
    if load_settings()[1]:
        with saving(path):
            path.rename(free_name(path.with_name("settings.broken.toml")))
    chosen = {
        key: value for key, value in msgspec.to_builtins(settings).items() if value or key not in _ADDED
    }
    write_whole(path, (_PREFACE + tomli_w.dumps(chosen)).encode())
