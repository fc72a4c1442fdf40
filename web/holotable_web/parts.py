"""What a window has been sent, so that it is sent only what has changed."""

from collections.abc import Iterable

from holotable_web.pictures import names_in, symbols


class SentParts:
    def __init__(self) -> None:
        self._hashes: dict[str, int] = {}  # They take far less memory than the parts.
        self._pictures: set[str] = set()

    def changes(self, drawn: Iterable[tuple[str, str]]) -> tuple[dict[str, str], str]:
        """The parts that are different now, by id, and the pictures that it lacks for them."""
        parts = {name: html for name, html in drawn if hash(html) != self._hashes.get(name)}
        self._hashes |= {name: hash(html) for name, html in parts.items()}
        new = {name for html in parts.values() for name in names_in(html)} - self._pictures
        self._pictures |= new
        return parts, symbols(new)
