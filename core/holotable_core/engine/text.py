"""Text that people supply: what it may contain, when two names are alike, and how it is quoted."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from holotable_core.engine.messages import Message

MAX_NAME = 40
MAX_SENTENCE = 200

# Control codes, line breaks, marks that reorder the text around them, and halves of a character.
_UNSAFE = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_SAFE_TEXT = rf"\A[^{_UNSAFE}]*\Z"
_UNSAFE_CHARACTER = re.compile(f"[{_UNSAFE}]")

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=_SAFE_TEXT)]
Sentence = Annotated[str, Meta(min_length=1, max_length=MAX_SENTENCE, pattern=_SAFE_TEXT)]


def printable(text: str) -> str:
    """The text with anything that could control a terminal escaped, as in `\\x1b`."""
    return _UNSAFE_CHARACTER.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(text: str, limit: int = 60) -> Message:
    """Someone's text, made safe and short enough for a message."""
    return Message('"{text}"', text=printable(text[:limit]) + "…" * (len(text) > limit))


def quoted_as_shown(name: str) -> Message:
    """The same, except that a name of ours stays a message, so that it can still be translated."""
    return Message('"{text}"', text=name) if isinstance(name, Message) else quoted(name)


def normalized(text: str) -> str:
    """What is left of a name without its case, Latin accents, invisible marks and stray spaces."""
    text = text.strip()[:MAX_SENTENCE]  # No name is longer, and normalizing can take quadratic time.
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("’", "'").replace("œ", "oe")
    kept = (c for c in letters if not "\u0300" <= c <= "\u036f" and unicodedata.category(c) != "Cf")
    return " ".join("".join(kept).casefold().split())


def nearest(word: str, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    """The known word that was most likely meant."""
    import difflib  # Slow to import, and needed only after a mistake.

    by_normalized = {normalized(each): each for each in known}
    matches = difflib.get_close_matches(normalized(word[:MAX_SENTENCE]), by_normalized, n=1, cutoff=cutoff)
    return by_normalized[matches[0]] if matches else None
