"""Reading TOML that a person wrote."""

import re
import tomllib
from itertools import accumulate
from pathlib import Path
from typing import Any

from holotable_core.engine.text import printable
from holotable_saves.errors import FileError
from holotable_saves.files.text_files import read_text

MAX_NESTING = 16

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_NESTING}}}")
# What people get wrong on a line, apart from its strings. Python's own reasons mean little to them.
_SLIPS = {
    r"= *[“”‘«]": 'Text goes in straight quotes, like "this".',
    r"= *(True|TRUE|False|FALSE)\b": "Write true and false in small letters.",
    r"= *\d+,\d": "Write a whole number, with no comma.",
    r"(\w +\w+|[^\0-\x7f]\w*) *=": 'A key with a space or an accent goes in quotes, like "Yavin 4" = 3.',
    r"= *(?!true\b|false\b)[^\W\d]": 'Text goes in quotes, like "this".',
    r"^\w[^=]*[,;\t][^=]*$": "If this is a sheet, head its columns name, family, bn and die.",
}


def read_toml(path: Path, what: str) -> dict[str, Any]:
    text = read_text(path, what)
    if _too_deep(text):
        raise FileError(
            f"{path} is nested more than {MAX_NESTING} deep, the limit for a {what}. Is it the right file?"
        )
    try:
        return tomllib.loads(text)
    except ValueError as error:
        reason = printable(str(error)[:200])
        raise FileError(f"{path} isn't valid TOML: {reason}. {_advice(text, reason)}") from None


def _too_deep(text: str) -> bool:
    """tomllib recurses on brackets, and takes quadratic time on the parts of a dotted key."""
    bare = _STRING_OR_COMMENT.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    return max(depths, default=0) > MAX_NESTING or _LONG_DOTTED_KEY.search(bare) is not None


def _advice(text: str, reason: str) -> str:
    if text.lstrip().startswith("{"):
        return "It looks like JSON. Name a .toml file."
    number = re.search(r"\(at line (\d+), column \d+\)$", reason)
    line = text.split("\n")[int(number[1]) - 1][:300] if number else ""
    bare = _STRING_OR_COMMENT.sub('""', line)
    return next((advice for slip, advice in _SLIPS.items() if re.search(slip, bare)), "Mend that line.")
