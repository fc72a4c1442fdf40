"""HTML built so that text is always translated and escaped, unless it is HTML that was built here."""

from collections.abc import Iterable
from html import escape

from holotable_core.language.translation import translated


class Html(str):
    __slots__ = ()


def tag(selector: str, *children: str | Iterable[str], **attributes: object) -> Html:
    """An element, from a selector such as `li.moment.seat0`."""
    name, *classes = selector.split(".")
    if classes:
        attributes = {"class": " ".join(classes), **attributes}
    opening = "".join(
        f' {key.replace("_", "-")}="{escape(_text(value))}"' for key, value in attributes.items()
    )
    parts = [part for child in children for part in ([child] if isinstance(child, str) else child)]
    inside = "".join(
        part if isinstance(part, Html) else escape(translated(part), quote=False) for part in parts
    )
    return Html(f"<{name}{opening}>{inside}</{name}>" + "\n" * (name in _BLOCKS))


def _text(value: object) -> str:
    return translated(value) if isinstance(value, str) else str(value)


_BLOCKS = {"article", "dd", "figure", "h1", "h2", "h3", "header", "li", "nav", "p", "section"}
