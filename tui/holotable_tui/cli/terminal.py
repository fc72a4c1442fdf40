"""What Rich draws, on a terminal alone. It is slow to import, so a command in a pipe never comes here."""

from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text
from rich.theme import Theme

_WIDEST = 100  # Longer lines are hard to read.
_THEME = Theme({"markdown.h1": "bold yellow", "markdown.h2": "bold yellow", "markdown.code": "cyan"})


class Terminal(Console):
    def __init__(self, stream: TextIO) -> None:
        super().__init__(file=stream, markup=False, emoji=False, highlight=False, theme=_THEME)

    @property
    def line_width(self) -> int:
        """How wide a paragraph or a chart may be."""
        return min(self.width, _WIDEST)

    def paragraph(self, parts: Iterable[tuple[str, str]], indent: int) -> None:
        self.print(Padding(Text.assemble(*parts), (0, 0, 0, indent), expand=False), width=self.line_width)

    def unwrapped(self, parts: Iterable[tuple[str, str]]) -> None:
        segments = (Segment(text, Style.parse(style) if style else None) for text, style in parts)
        self.print(Segments(segments), crop=False)

    def markdown(self, text: str) -> None:
        from rich.markdown import Markdown  # Slower still.

        self.print(Markdown(text, hyperlinks=False), width=self.line_width)
