"""Reading TOML that a person wrote."""

import tomllib
from pathlib import Path
from typing import Any

from holotable_core.engine.text import printable
from holotable_saves.errors import FileError
from holotable_saves.text_files import read_text


def read_toml(path: Path, what: str) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, what))
    except ValueError as error:
        raise FileError(f"{path} isn't valid TOML: {printable(str(error)[:200])}. Mend that line.") from None
    except RecursionError:
        raise FileError(f"{path} is nested too deeply to be a {what}. Is it the right file?") from None
