"""All that the commands print. It is styled on a terminal and plain in a pipe.

Text is never read as markup, and its control codes are escaped, so callers pass anyone's text as it is.
A `Message` is translated here.
"""

import json
import sys
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, TextIO

import msgspec
from rich.cells import cell_len

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.text import printable
from holotable_tui.cli.streams import as_typed
from holotable_tui.drawing.words import shorten
from holotable_tui.language import translated, translated_parts

if TYPE_CHECKING:
    from holotable_tui.cli.terminal import Terminal

# The terminal's own colours, which suit its background.
HEADING = "bold yellow"
STRONG = "bold"
FAINT = "dim"
GOOD = "green"
BAD = "bold red"
ACCENT = "cyan"
_SEATS = ("cyan", "magenta", "green", "yellow", "blue", "red")

_NARROWEST_COLUMN = 12

Part = str | tuple[str, str]
"""Text, or text and its style."""


def terminal(stream: TextIO) -> "Terminal | None":
    if not stream.isatty():
        return None
    from holotable_tui.cli.terminal import Terminal

    return Terminal(stream)


def width() -> int:
    """How wide a chart may be. In a pipe it never depends on the window."""
    return screen.line_width if (screen := terminal(sys.stdout)) else 80


def seat_style(seat: int | None) -> str:
    return "" if seat is None else _SEATS[seat % len(_SEATS)]


def number(value: int) -> Message:
    return Message("{number:,}", number=value)


def percent(share: float) -> Message:
    return Message("{chance:.0%}", chance=share)


def say(*parts: Part, indent: int = 0) -> None:
    """A paragraph: wrapped on a terminal, and one line in a pipe."""
    if parts and (screen := terminal(sys.stdout)):
        screen.paragraph(map(_safe, parts), indent)
    else:
        _write([(" " * indent, ""), *map(_safe, parts), ("\n", "")], sys.stdout)


def styled(message: Message, style: str = "", **slots: str) -> list[Part]:
    """A message in one style, with another on top for what fills each of these slots."""
    return [(text, f"{style} {slots.get(slot, '')}".strip()) for slot, text in translated_parts(message)]


def say_about(name: str, style: str, message: str) -> None:
    """An item of a list: a name, and what there is to say about it."""
    item = Message("{subject}: {message}", subject=translated(name), message=message)
    say(*styled(item, subject=style), indent=2)


def say_title(game: str, about: str, style: str = "") -> None:
    say((Message("{label}:", label=game), HEADING), " ", (about, style))


def heading(text: str) -> None:
    say()
    say((text, HEADING))


def tell(message: Message, *label: Part) -> None:
    """On standard error, and unwrapped, so that a command in it can be copied."""
    lines = [(f"{_safe(line)[0]}\n", "") for line in translated(message).split("\n")]
    _write([*map(_safe, label), *lines], sys.stderr)


def complain(message: Message) -> None:
    tell(message, (Message("Error:"), BAD), " ")


def notice(message: Message) -> None:
    if message:
        tell(message, (Message("Note:"), HEADING), " ")


def table(
    headings: Sequence[str], rows: Iterable[Sequence[Part]], *, plain: bool = False, **layout: Any
) -> None:
    """Rows under headings, as `columns` lays them out, or if `plain` a line of words for each."""
    if not plain:
        columns([[(heading, FAINT) for heading in headings], *rows], **layout)
        return
    for subject, *cells in rows:
        figures = [
            Message("{label}: {value}.", label=label, value=text)
            for label, (text, _) in zip(headings[1:], map(_safe, cells), strict=False)
            if label and text
        ]
        say(sentences(Message("{subject}.", subject=_safe(subject)[0]), *figures))


def columns(
    rows: Iterable[Sequence[Part]],
    *,
    right: Collection[int] = (),
    elastic: Collection[int] = (),
    indent: int = 0,
    gap: str = "  ",
) -> None:
    """Rows in columns, of which the `elastic` ones are cut to fit a terminal.

    Rich's own tables take seconds for a few thousand rows.
    """
    cells = [[_safe(part) for part in row] for row in rows]
    lengths = [[len(text) if text.isascii() else cell_len(text) for text, _ in row] for row in cells]
    widths = [max(column) for column in zip_longest(*lengths, fillvalue=0)]
    if elastic and cells and (screen := terminal(sys.stdout)):
        for _ in range(indent + sum(widths) + len(gap) * (len(widths) - 1) - screen.width):
            widest = max(elastic, key=widths.__getitem__)
            widths[widest] -= widths[widest] > _NARROWEST_COLUMN
    parts = []
    for row, row_lengths in zip(cells, lengths, strict=True):
        blank = " " * indent  # Held back until text follows, so that no line ends in spaces.
        for index, (text, style) in enumerate(row):
            spare = widths[index] - row_lengths[index]
            before, after = (" " * spare, gap) if index in right else ("", " " * spare + gap)
            blank += before
            if text:
                parts.append((blank + (text if spare >= 0 else shorten(text, widths[index])), style))
                blank = ""
            blank += after
        parts.append(("\n", ""))
    _write(parts, sys.stdout)


def facts(pairs: Iterable[tuple[str, str]]) -> None:
    for label, value in pairs:
        say_about(label, FAINT, value)


def print_markdown(text: str) -> None:
    """One of our own pages: laid out on a terminal, and as it is written in a pipe."""
    if screen := terminal(sys.stdout):
        screen.markdown(text)
    else:
        _write([(text, "")], sys.stdout)


def print_file(content: bytes) -> None:
    """Byte for byte, so that `> FILE` gives the same file on every system."""
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def print_json(value: object) -> None:
    """In ASCII, which every reader in every locale takes the same way."""
    data = msgspec.to_builtins(value, enc_hook=str)  # A message's text is its English.
    text = json.dumps(data, indent=(indent := 2 if sys.stdout.isatty() else None))
    if "\\udc" in text:  # The locale has misread something, such as a file's name.
        text = json.dumps(json.loads(as_typed(json.dumps(data, ensure_ascii=False))), indent=indent)
    print(text, flush=True)


def _write(parts: list[tuple[str, str]], stream: TextIO) -> None:
    if screen := terminal(stream):
        screen.unwrapped(parts)
    else:
        print("".join([text for text, _ in parts]), end="", file=stream, flush=True)


def _safe(part: Part) -> tuple[str, str]:
    text, style = (part, "") if isinstance(part, str) else part
    text = translated(text)
    return text if text.isprintable() else printable(as_typed(text)), style
