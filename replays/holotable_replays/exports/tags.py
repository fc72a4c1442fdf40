"""HTML built so that text is always translated and escaped, unless it is HTML that was built here."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from holotable_core.language.translation import translated

Html = Callable[[str], str]
"""Given a language, it returns the markup."""

_BLOCKS = {"article", "dd", "figure", "h1", "h2", "h3", "header", "li", "nav", "p", "section"}


def tag(selector: str, *children: str | Html | Iterable[str | Html], **attributes: Any) -> Html:
    """An element, from a selector such as `li.moment.seat0`."""
    name, *classes = selector.split(".")
    if classes:
        attributes = {"class": " ".join(classes), **attributes}
    parts = [
        part for each in children for part in ([each] if isinstance(each, str) or callable(each) else each)
    ]

    def markup(language: str) -> str:
        opening = "".join(
            f' {key.replace("_", "-")}="{escape(str(translated(value, language)))}"'
            for key, value in attributes.items()
        )
        inside = "".join(
            part(language) if callable(part) else escape(translated(part, language), quote=False)
            for part in parts
        )
        return f"<{name}{opening}>{inside}</{name}>" + "\n" * (name in _BLOCKS)

    return markup


def raw(markup: str) -> Html:
    return lambda language: markup
