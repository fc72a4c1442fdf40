"""A file's path, as a person types it or as a terminal pastes one that is dropped on it."""

import os
import re
import shlex
import sys
from contextlib import suppress
from urllib.parse import unquote

_IN_QUOTES = re.compile(r"""(?:& )?(['"])(.*)\1""")  # PowerShell puts "& " before one.


def read_path(typed: str) -> str:
    """Whichever reading names a file, or else the one without the terminal's quotes and escapes."""
    readings = [os.path.expanduser(each) for each in (*_unquoted(typed), typed)]  # noqa: PTH111 - Path's can raise
    return next(filter(os.path.lexists, reversed(readings)), readings[0])


def _unquoted(typed: str) -> list[str]:
    readings = []
    if sys.platform != "win32" and ("\\" in typed or typed.startswith(("'", '"'))):
        with suppress(ValueError):
            readings += [" ".join(shlex.split(typed))]
    if found := _IN_QUOTES.fullmatch(typed):
        readings += [found[2].replace("''", "'"), found[2]]
    return [from_address(each) for each in readings or [typed.lstrip("'\"")]]  # A quote not closed yet.


def from_address(text: str) -> str:
    """The path in a `file:` address. Any other text stays as it is."""
    if not text.lower().startswith("file:/"):
        return text
    path = unquote(re.sub(r"(?i)^file:(//[^/]*)?", "", text), errors="surrogateescape")
    return path[1:] if sys.platform == "win32" and path[2:3] == ":" else path


def completions(typed: str) -> list[str]:
    """The paths that begin so, in order. That of a folder ends in a separator."""
    folder, start = os.path.split(read_path(typed))
    with suppress(OSError, ValueError), os.scandir(folder or ".") as entries:
        visible = [each for each in entries if each.name.isprintable() and (start or each.name[0] != ".")]
        fitting = [each for each in visible if each.name.startswith(start)] or [
            each for each in visible if each.name.lower().startswith(start.lower())
        ]
        return sorted(os.path.join(folder, each.name) + os.sep * each.is_dir() for each in fitting)  # noqa: PTH118
    return []
