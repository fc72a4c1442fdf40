"""Reading a file that a person may have saved in any editor, within a limit of size."""

import codecs
import os
import re
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path

from holotable_core.engine.messages import Message
from holotable_saves.errors import FileError, unreadable

MEGABYTE = 1 << 20
MAX_TEXT = MEGABYTE // 2  # Of a pack, a sheet, a collection or the settings.

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ACCENTED = re.compile(r".?[^\0-\x7f]{1,200}")  # In pieces, since normalizing a long run is quadratic.
_UTF_8_ACCENT = re.compile(rb"\A\xef\xbb\xbf|\xc3[\x80-\xbf]")
# Where the old encodings of the Mac and of DOS have é, è and ê, Windows-1252 has nothing that fits in a word.
_OLD_ACCENT = re.compile(rb"[a-z][\x82\x88\x8a\x8e-\x90]|[A-Z][\x82\x88\x8a\x8e-\x90](?![A-Z])")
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


def wide_encoding(data: bytes) -> str | None:
    """The name of the encoding, if the text is UTF-16 or UTF-32."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:64]
    for encoding, high, low in (
        ("utf-16-le", start[1::2], start[::2]),
        ("utf-16-be", start[::2], start[1::2]),
    ):
        if high.count(0) > len(high) / 2 and 0 not in low:
            return encoding
    return None


def read_text(path: Path, what: Message) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    data = read_bytes(path, what, MAX_TEXT)
    if data.startswith(OFFICE):
        problem = Message("This file is a workbook, a document or an archive. Save it as plain text.")
        raise FileError(problem, path)
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := data.decode(wide_encoding(data) or _narrow_encoding(data, path))):
            return tidied(text)
    problem = Message(
        "This file is not text, so it can't be {what}. Save it as plain text, in UTF-8.", what=what
    )
    raise FileError(problem, path)


def _narrow_encoding(data: bytes, path: Path) -> str:
    """Raises `FileError` where Windows-1252 would garble the accents."""
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    if b"\0" not in data:
        if _UTF_8_ACCENT.search(data):
            raise FileError(
                Message(
                    "This file mixes UTF-8 with another encoding. Check its accents, and save it in UTF-8."
                ),
                path,
            )
        if _OLD_ACCENT.search(data):
            raise FileError(Message("This file is in an old Mac or DOS encoding. Save it in UTF-8."), path)
    return "cp1252"


def tidied(text: str) -> str:
    """With plain line ends, spaces and accents."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{NARROW NO-BREAK SPACE}", " ")
    return _ACCENTED.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)
