"""Text measured in cells, which wide and combining characters make different from its length.

Each function translates a message first, so all that is drawn is in the reader's language.
"""

import re
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes

from holotable_core.engine.messages import Message
from holotable_core.engine.text import printable
from holotable_tui.language import translated

_SYLLABLE = re.compile("(?:[bcdfgpt][rl]|[cst]h|[b-df-hj-np-tv-xz])[aeiouy]")  # Where one begins, roughly.


def cells(text: str) -> tuple[str, ...]:
    """One entry for each cell. The second cell of a wide character is empty."""
    return _cells(translated(text))


@lru_cache(maxsize=4096)
def _cells(text: str) -> tuple[str, ...]:
    text = printable(text)
    if text.isascii():
        return tuple(text)
    spans, _ = split_graphemes(text)
    return tuple(cell for start, end, width in spans for cell in (text[start:end], "")[:width])


def width_of(text: str) -> int:
    return len(cells(text))


def shorten(text: str, width: int) -> str:
    if width_of(text := translated(text)) <= width:
        return text
    return set_cell_size(printable(text), width - 1).rstrip() + "…" if width > 0 else ""


def capitalized(text: str) -> str:
    """As a title, for a name of ours that is also used within sentences."""
    shown = translated(text)
    return shown[:1].upper() + shown[1:] if isinstance(text, Message) else text


def first_that_fits(width: int, *versions: str) -> str:
    return next((text for text in versions if width_of(text) <= width), shorten(versions[-1], width))


def wrap(text: str, width: int, limit: int = 0) -> tuple[str, ...]:
    """Lines of at most this width. Past `limit` lines, if there is one, the last ends in an ellipsis."""
    return _wrap(translated(text), width, limit)


@lru_cache(maxsize=2048)
def _wrap(text: str, width: int, limit: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in filter(None, printable(text).split(" ")):  # And not at a space that can't break.
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += _break(word, max(width, 3))
    if 0 < limit < len(lines):
        lines[limit - 1 :] = [shorten(" ".join(lines[limit - 1 :]), width)]
    return tuple(lines)


def _break(word: str, width: int) -> list[str]:
    length = cell_len(word)
    if length <= width:
        return [word]
    head, hyphen, tail = word.partition("-")
    if tail and 0 < cell_len(head) < width:
        return [head + hyphen, *_break(tail, width)]
    starts = [found.start() for found in _SYLLABLE.finditer(word, 2)]
    if cuts := [cut for cut in starts if cell_len(word[:cut]) < width and cell_len(word[cut:]) <= width]:
        cut = min(cuts, key=lambda cut: abs(2 * cut - len(word)))
        return [f"{word[:cut]}-", word[cut:]]
    return chop_cells(word, width)
