"""Paths on the command line, where the shell may not have expanded them."""

import glob
import os
import sys
from pathlib import Path
from typing import Any

import click

from holotable_core.engine.messages import Message
from holotable_tui.input.typed_paths import from_address


def expanded(text: str) -> list[str]:
    """Windows' shells leave `~` and `*` to the program, and no shell expands the `~` of `NAME=~/FILE`."""
    if os.path.lexists(text):
        return [text]
    path = os.path.expanduser(from_address(text))  # noqa: PTH111 - Path's can raise
    if sys.platform != "win32":
        return [path]
    path = os.path.expandvars(path)
    pattern = path.replace("[", "[[]")  # Brackets are ordinary characters there.
    return sorted(glob.glob(pattern, recursive=True)) or [path]  # noqa: PTH207 - Path's must be relative


def one_path(text: str) -> str:
    first, *others = expanded(text)
    if others:
        raise click.UsageError(
            Message("{pattern} matches {files} files. Name one of them.", pattern=text, files=len(others) + 1)
        )
    return first


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(one_path(os.fspath(value)), param, ctx)


# The readers say what is wrong with a file, in better words than Click's.
FILE = _Path(path_type=Path, readable=False)
FOLDER = _Path(path_type=Path, readable=False, file_okay=False)
