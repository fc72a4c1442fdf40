"""Reading a file that a person may have saved in any editor, within a limit of size."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterable
from itertools import islice
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from holotable_core.engine.messages import NO_MESSAGE, Message, listed
from holotable_core.engine.text import quoted
from holotable_saves.errors import FileError, unreadable

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MEGABYTE = 1 << 20
MAX_TEXT = MEGABYTE // 2  # Of a pack, a sheet, a collection or the settings.

_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *("cp1252", "mac_roman", "cp850"),
]
_SHOWN = 12
_ACCENTED = re.compile(r".?[^\0-\x7f]{1,200}")  # In pieces, since normalizing a long run is quadratic.
OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_bytes(path: Path, what: Message, limit: int) -> bytes:
    """`what` is the kind of file that is expected, as in "a pack"."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            os.scandir(path).close()  # If it is locked, that says more.
            raise FileError(Message("This is a folder, not {what}. Name a file.", what=what), path)
        if not stat.S_ISREG(status.st_mode):  # Opening it could wait for ever.
            raise FileError(Message("This is a pipe or a device, not {what}. Name a file.", what=what), path)
        with path.open("rb") as file:
            data = file.read(min(limit, status.st_size) + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    except ValueError:
        raise FileError(Message("This can't be the name of a file. Check the name."), path) from None
    if len(data) > limit:
        size = (
            Message("{size} MB", size=limit // MEGABYTE)
            if limit >= MEGABYTE
            else Message("{size} KB", size=limit // 1024)
        )
        problem = Message(
            "This file is over {size}, the limit for {what}. Is it the right file?", size=size, what=what
        )
        raise FileError(problem, path)
    return data


def read_text(path: Path, what: Message) -> str:
    return read_text_with_note(path, what)[0]


def read_text_with_note(path: Path, what: Message) -> tuple[str, Message]:
    """Unless the file is Unicode its accents may be misread, so the note shows the names that have some."""
    from charset_normalizer import from_bytes  # Slow to import, and many commands read no text.

    data = read_bytes(path, what, MAX_TEXT)
    if data.startswith(OFFICE):
        problem = Message("This file is a workbook, a document or an archive. Save it as plain text.")
        raise FileError(problem, path)
    # With no threshold, no reading is thrown out for looking odd.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(
        # Wide characters are valid UTF-8 too, but full of zero bytes.
        (each for each in readings if str(each).count("\0") <= len(str(each)) / 4),
        key=_doubts,
        default=None,
    )
    if best is None or "\0" in str(best):
        problem = Message(
            "This file is not text, so it can't be {what}. Save it as plain text, in UTF-8.", what=what
        )
        raise FileError(problem, path)
    text = tidied(str(best))
    if best.encoding.startswith("utf") or text.isascii():
        return text, NO_MESSAGE
    names = dict.fromkeys(name.strip() for name in re.split(r'[,;|="\t\n]', text) if not name.isascii())
    return text, Message(
        "The file isn't in Unicode. If these names look wrong, save it in UTF-8: {names}.",
        names=first_few(map(quoted, names), len(names)),
    )


def _doubts(reading: "CharsetMatch") -> tuple[bool, int, bool]:
    """The library's own ranking takes odd UTF-8 for UTF-16, and a Windows `Épée` for a Mac's `…pÈe`."""
    encodings, text = reading.could_be_from_charset, str(reading)
    return "utf_8" not in encodings, -text.count("é") - text.count("è"), "cp1252" not in encodings


def first_few(items: Iterable[str], count: int) -> Message:
    """`a, b and 7 more`, of `count` in all."""
    shown = list(islice(items, _SHOWN))
    rest = [Message("{number:,} more", number=count - len(shown))] if count > len(shown) else []
    return listed(shown + rest)


def tidied(text: str) -> str:
    """With plain line ends, spaces and accents."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{NARROW NO-BREAK SPACE}", " ")
    return _ACCENTED.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)
