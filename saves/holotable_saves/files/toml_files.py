"""Reading TOML that a person wrote."""

import re
import tomllib
from itertools import accumulate
from pathlib import Path
from typing import Any

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.text import quoted
from holotable_saves.errors import FileError

MAX_NESTING = 16

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_NESTING}}}")
# What people get wrong on a line, apart from its strings. Python's own reasons mean little to them.
_MISTAKES = {
    r"= *[“”‘«]": Message('Text goes in straight quotes, like "this".'),
    r"= *(True|TRUE|False|FALSE)\b": Message("Write true and false in lower case."),
    r"= *\d+,\d": Message("Write a whole number, with no comma."),
    r"(\w +\w+|[^\0-\x7f]\w*) *=": Message(
        'A key with a space or an accent goes in quotes, like "Yavin 4" = 3.'
    ),
    r"= *(?!true\b|false\b)[^\W\d]": Message('Text goes in quotes, like "this".'),
    r"^\w[^=]*[,;\t][^=]*$": Message("If this is a sheet, give it the headings name, family, bn and die."),
}


def parse_toml(text: str, path: Path, what: Message) -> dict[str, Any]:
    if _too_deep(text):
        problem = Message(
            "This file is nested more than {most} deep, the limit for {what}. Is it the right file?",
            most=MAX_NESTING,
            what=what,
        )
        raise FileError(problem, path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise FileError(_mistake(text, str(error)), path) from None


def _too_deep(text: str) -> bool:
    """tomllib recurses on brackets, and takes quadratic time on the parts of a dotted key."""
    bare = _STRING_OR_COMMENT.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    return max(depths, default=0) > MAX_NESTING or _LONG_DOTTED_KEY.search(bare) is not None


def _mistake(text: str, reason: str) -> Message:
    if text.lstrip().startswith("{"):
        return Message("This file looks like JSON. Name a .toml file.")
    # Before Python 3.14, tomllib gives the line's number in no other way.
    if not (place := re.search(r" \(at line (\d+), column \d+\)$", reason)):
        return Message("This file isn't valid TOML: {reason}.", reason=quoted(reason, 200))
    problem = Message(
        "This file isn't valid TOML at line {line}: {reason}.",
        line=int(place[1]),
        reason=quoted(reason[: place.start()], 200),
    )
    bare = _STRING_OR_COMMENT.sub('""', text.split("\n")[int(place[1]) - 1][:300])
    fitting = (advice for mistake, advice in _MISTAKES.items() if re.search(mistake, bare))
    return sentences(problem, next(fitting, Message("Fix that line.")))
