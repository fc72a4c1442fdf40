"""Settings, in a TOML file that people may edit. A mistake costs only its own line, and their lines stay."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
import tomli_w
from msgspec.structs import replace

from holotable_core.engine.errors import PackError, Problem
from holotable_core.engine.events import StrictStruct
from holotable_core.engine.messages import NO_MESSAGE, Message, either, sentences
from holotable_core.engine.setup import check_text
from holotable_core.engine.text import Name, Sentence, printable, quoted
from holotable_core.language.catalogues import language_named, languages
from holotable_saves.errors import FileError, unless_problems
from holotable_saves.files.disk import exists, free_name, saving, write_whole
from holotable_saves.files.home import config_home
from holotable_saves.files.text_files import read_text
from holotable_saves.files.toml_files import parse_toml
from holotable_saves.files.validation import Validator, keyword

Speed = Literal["slow", "normal", "fast", "instant"]
ThemeName = Literal["dark-side", "light-side", "high-contrast"]

SPEEDS: tuple[Speed, ...] = get_args(Speed)

_WHAT = Message("a settings file")
_MOST_LINES = 500  # That are looked at one by one. Every setting and key together take under 100.
_LONGEST_LINE = 300
_MOST_NAMED = 3
_TABLE = re.compile(r"\s*\[")
_PREFACE = f"""\
# theme: {either(get_args(ThemeName))}
# speed: {either(SPEEDS)}
# auto_throw = true rolls and spins without waiting. tutor = true warns you before a clear mistake.
# Under [keys], give an action other keys, as in hint = "f1". The help screen names the actions.

"""


class Settings(StrictStruct, frozen=True):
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
    """Every setting that can be read, and a notice that names any others. The file is left as it is."""
    path, text = settings_path(), ""
    with suppress(OSError):  # Then the reader names the cause.
        if not exists(path):
            return Settings(), NO_MESSAGE
    try:
        text = read_text(path, _WHAT)
        entries, syntax = [*_entries(parse_toml(text, path, _WHAT))], None
    except FileError as error:
        entries, syntax = [*_entries_by_line(text)], error.message
    settings, problems = _from_entries(entries)
    if not (syntax or problems):
        return settings, NO_MESSAGE
    named = Message("In {path}, {problems}", path=printable(str(path)), problems=sentences(*problems))
    outcome = Message("The other settings apply.") if entries else Message("The default settings apply.")
    return settings, sentences(syntax, named if problems else None, outcome)


def change_settings(**changes: str | bool | None) -> None:
    """Only these keys' lines are rewritten. A file that isn't text is kept, under another name."""
    if "name" in changes:
        check_text(Message("The name"), str(changes["name"]).strip())
    path = settings_path()
    defaults = {key: value for key, value in msgspec.to_builtins(Settings()).items() if value is not None}
    lines = (_PREFACE + tomli_w.dumps(defaults)).split("\n")
    with saving(path):
        try:
            lines = read_text(path, _WHAT).split("\n") if exists(path) else lines
        except FileError:
            path.rename(free_name(path.with_name("settings.broken.toml")))
    for key, value in changes.items():
        lines = _with_line(lines, key, "" if value is None else tomli_w.dumps({key: value}).strip())
    write_whole(path, "\n".join(lines).encode())


def _entries(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each setting alone, as if it were the whole file. So is each line of a table."""
    for key, value in data.items():
        values = [dict([each]) for each in value.items()] if isinstance(value, dict) else [value]
        yield from ({key: each} for each in values)


def _entries_by_line(text: str) -> Iterator[dict[str, Any]]:
    """For a file that isn't valid TOML as a whole."""
    table = ""
    for line in text.split("\n")[:_MOST_LINES]:
        table, line = (line, "") if _TABLE.match(line) else (table, line)
        with suppress(ValueError, RecursionError):
            if len(table + line) <= _LONGEST_LINE:
                yield from _entries(tomllib.loads(f"{table}\n{line}"))


def _from_entries(entries: list[dict[str, Any]]) -> tuple[Settings, list[Message]]:
    settings, problems, kind = Settings(), [], msgspec.inspect.type_info(Settings)
    for entry in entries[:_MOST_LINES]:
        try:
            one: Settings = unless_problems("", Validator().read(entry, kind))
        except PackError as error:
            problems.append(error.problems[0].message)
            continue
        key = keyword(*entry)
        if one.language and not language_named(one.language):
            problem = Message(
                "it can't be {value}. Make it {wanted}.",
                value=quoted(one.language),
                wanted=either(languages()),
            )
            problems.append(Problem(key, problem).message)
        else:
            value = settings.keys | one.keys if key == "keys" else getattr(one, key)
            settings = replace(settings, **{key: value})
    return settings, problems[:_MOST_NAMED]


def _with_line(lines: list[str], key: str, new: str) -> list[str]:
    """In place of the key's line, or else after the last setting that comes before any table."""
    top = lines[: next((index for index, line in enumerate(lines) if _TABLE.match(line)), len(lines))]
    old = [index for index, line in enumerate(top) if keyword(line.partition("=")[0].strip(" \t\"'")) == key]
    place = old[0] if old else max((index + 1 for index, line in enumerate(top) if line.strip()), default=0)
    kept = [line for index, line in enumerate(lines) if index not in old]
    return kept[:place] + [new] * bool(new) + kept[place:]
