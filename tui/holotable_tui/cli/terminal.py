"""What Rich draws, on a terminal alone. It is slow to import, so a command in a pipe never comes here."""

from collections.abc import Iterable
from typing import TextIO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text
from rich.theme import Theme

_WIDEST = 100  # Longer lines are hard to read.
_THEME = Theme({"markdown.h1": "bold yellow", "markdown.h2": "bold yellow", "markdown.code": "cyan"})
# Rich would end a line at a space that can't break, so characters that no text has stand in for those.
_GLUED = str.maketrans("\xa0\u202f", "\ufdd0\ufdd1")
_UNGLUED = {stand_in: space for space, stand_in in _GLUED.items()}


class Terminal(Console):
    def __init__(self, stream: TextIO) -> None:
        super().__init__(file=stream, markup=False, emoji=False, highlight=False, theme=_THEME)

    @property
    def line_width(self) -> int:
        """How wide a paragraph or a chart may be."""
        return min(self.width, _WIDEST)

    def paragraph(self, parts: Iterable[tuple[str, str]], indent: int) -> None:
        glued = Text.assemble(*[(text.translate(_GLUED), style) for text, style in parts])
        self._wrapped(Padding(glued, (0, 0, 0, indent), expand=False))

    def unwrapped(self, parts: Iterable[tuple[str, str]]) -> None:
        segments = (Segment(text, Style.parse(style) if style else None) for text, style in parts)
        self.print(Segments(segments), crop=False)

    def markdown(self, text: str) -> None:
        from rich.markdown import Markdown  # Slower still.

        self._wrapped(Markdown(text.translate(_GLUED), hyperlinks=False))

    def _wrapped(self, glued: RenderableType) -> None:
        segments = self.render(glued, self.options.update_width(self.line_width))
        self.print(Segments(Segment(each.text.translate(_UNGLUED), each.style) for each in segments))
