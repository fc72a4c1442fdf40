"""A section of a rule page, without the marks of Markdown, which a screen reader would read out."""

import re
from collections.abc import Iterator

_NEW_LINE = re.compile(r"\n\n+|\n(?=- |\d+\. |\|)")


def rule_lines(markdown: str) -> Iterator[str]:
    """One line for each paragraph, each item of a list, and each row of a table."""
    headings: list[str] = []
    for block in _NEW_LINE.split(markdown.strip()):
        text = re.sub(r"^(- |#+ )|[*`]|\[[PRO]\] ?", "", " ".join(block.split()))
        cells = [cell.strip() for cell in text.strip("|").split("|")]
        if not text.startswith("|"):
            headings = []
            yield text
        elif not headings:
            headings = cells
        elif text.strip("|-: "):
            yield " ".join(
                f"{heading}: {cell.rstrip('.')}." for heading, cell in zip(headings, cells, strict=False)
            )
