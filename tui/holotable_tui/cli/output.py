"""All that the commands print. It is styled on a terminal and plain in a pipe.

Text is never read as markup, and its control codes are spelled out, so callers pass anyone's text as it is.
"""

import json
import sys
from collections.abc import Collection, Iterable, Sequence

import msgspec
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from holotable_core.engine.text import printable
from holotable_tui.cli.streams import as_typed

# The terminal's own colours, which suit its background.
HEADING = "bold yellow"
STRONG = "bold"
FAINT = "dim"
GOOD = "green"
BAD = "bold red"
ACCENT = "cyan"
_SEATS = ("cyan", "magenta", "green", "yellow", "blue", "red")

_WIDEST = 100  # Longer lines are hard to read.
_NARROWEST_COLUMN = 12

Part = str | tuple[str, str]
"""Text, or text and its style."""


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which means a failed audit.


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    return _Console(file=stream, force_terminal=stream.isatty(), markup=False, emoji=False, highlight=False)


def width() -> int:
    """How wide a chart may be. In a pipe it never depends on the window."""
    return min(console().width, _WIDEST) if sys.stdout.isatty() else 80


def shortened(text: str, cells: int) -> str:
    return text if cell_len(text) <= cells else set_cell_size(text, cells - 1) + "…"


def seat_style(seat: int | None) -> str:
    return "" if seat is None else _SEATS[seat % len(_SEATS)]


def say(*parts: Part, indent: int = 0, stderr: bool = False) -> None:
    """A paragraph: wrapped on a terminal, and one line in a pipe."""
    safe = [_safe(part) for part in parts]
    stream = sys.stderr if stderr else sys.stdout
    if stream.isatty() and parts:
        out = console(stderr=stderr)
        paragraph = Padding(Text.assemble(*safe), (0, 0, 0, indent), expand=False)
        out.print(paragraph, width=min(out.width, _WIDEST))
    else:
        print(" " * indent + "".join(text for text, _ in safe), file=stream, flush=True)


def heading(text: str) -> None:
    say()
    say((text, HEADING))


def complain(message: str, label: str) -> None:
    """On standard error, and unwrapped, so that a command in it can be copied."""
    lines = Text("\n".join(_safe(line)[0] for line in message.split("\n")))
    console(stderr=True).print(Text.assemble((label, BAD), lines), soft_wrap=True)


def notice(message: str) -> None:
    if message:
        say(("Note: ", HEADING), message, stderr=True)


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
    out = console()
    cells = [[_safe(part) for part in row] for row in rows]
    widths = [max(cell_len(text) for text, _ in column) for column in zip(*cells, strict=True)]
    if out.is_terminal and elastic and cells:
        for _ in range(indent + sum(widths) + len(gap) * (len(widths) - 1) - out.width):
            widest = max(elastic, key=widths.__getitem__)
            widths[widest] -= widths[widest] > _NARROWEST_COLUMN
    segments = []
    for row in cells:
        blank = " " * indent  # Held back until text follows, so that no line ends in spaces.
        for index, (text, style) in enumerate(row):
            spare = widths[index] - cell_len(text)
            blank += " " * spare * (index in right)
            if text:
                shown = text if spare >= 0 else shortened(text, widths[index])
                segments.append(Segment(blank + shown, Style.parse(style) if style else None))
                blank = ""
            blank += " " * spare * (index not in right) + gap
        segments.append(Segment.line())
    out.print(Segments(segments), crop=False)


def header(*labels: str) -> list[Part]:
    return [(label, FAINT) for label in labels]


def facts(pairs: Iterable[tuple[str, str]], indent: int = 2) -> None:
    columns([((label, FAINT), value) for label, value in pairs], indent=indent)


def print_markdown(text: str) -> None:
    """One of our own pages: laid out on a terminal, and as it is written in a pipe."""
    out = console()
    if out.is_terminal:
        from rich.markdown import Markdown  # Slow to import.

        out.print(Markdown(text, hyperlinks=False), width=min(out.width, _WIDEST))
    else:
        print(text, end="", flush=True)


def print_file(content: bytes) -> None:
    """Byte for byte, so that `> FILE` gives the same file on every system."""
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def print_json(value: object) -> None:
    """In ASCII, which every reader in every locale takes the same way."""
    print(json.dumps(msgspec.to_builtins(value), indent=2 if sys.stdout.isatty() else None), flush=True)


def _safe(part: Part) -> tuple[str, str]:
    text, style = (part, "") if isinstance(part, str) else part
    return text if text.isprintable() else printable(as_typed(text)), style
