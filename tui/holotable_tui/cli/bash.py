"""Completion in bash, which splits a word such as `ties=everyone` or `bot:master` into three."""

import re

from click.shell_completion import BashComplete, CompletionItem

_BREAK = re.compile("[=:]+")


class Bash(BashComplete):
    # No space follows a word that still needs its value.
    source_template = BashComplete.source_template.replace(
        "COMPREPLY+=($value)", "COMPREPLY+=($value)\n            [[ $value == *= ]] && compopt -o nospace"
    )

    _kept = ""  # The start of the last word, which bash leaves on the line.

    def get_completion_args(self) -> tuple[list[str], str]:
        pieces, last = super().get_completion_args()
        words: list[str] = []
        for before, piece in zip(["", *pieces], [*pieces, last], strict=True):
            if words and (_BREAK.fullmatch(piece) or _BREAK.fullmatch(before)):
                words[-1] += piece
            else:
                words.append(piece)
        self._kept = words[-1] if _BREAK.fullmatch(last) else words[-1].removesuffix(last)
        self._kept = re.sub("^--[a-z-]+=", "", self._kept)  # Click takes that part off itself.
        return words[:-1], words[-1]

    def format_completion(self, item: CompletionItem) -> str:
        return f"{item.type},{item.value.removeprefix(self._kept)}"
