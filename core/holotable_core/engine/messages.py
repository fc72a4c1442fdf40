"""Messages: a template and the facts that fill it, kept apart so that a client can translate or style them.

Write a whole sentence in one template, with a named slot for each fact, and never join pieces with `+` or an
f-string. The template is a literal in the call, where `translations.py` finds it. The slots `player` and
`rival` are for a player's name, and `card` for a card's. `holotable_core.language` does the translating.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from string import Formatter
from typing import Any, Self

Argument = str | int | float | tuple[str, ...]
"""A tuple's items are joined by commas, or by what follows the colon in its slot."""


class Message(str):
    """As a string it is the English text, which scripts rely on. The English `template` is also its id."""

    __slots__ = ("arguments", "plural", "template")

    template: str
    plural: str | None  # The template for any `count` but one.
    arguments: dict[str, Argument]

    def __new__(cls, template: str, plural: str | None = None, /, **arguments: Argument) -> Self:
        text = template if plural is None else _form(template, plural, arguments)
        if "count" in arguments or tuple in map(type, arguments.values()):
            text = "".join([words + _text_of(slot, spec, arguments) for words, slot, spec in pieces_of(text)])
        elif "{" in text:
            text = text.format_map(arguments)  # The same, and quicker.
        message = str.__new__(cls, text)
        message.template, message.plural, message.arguments = template, plural, arguments
        return message

    def parts(self) -> Iterator[tuple[str, str]]:
        """The text in pieces, each after the name of the slot that it fills, or "" for our own words."""
        for slot, text in _filled(_form(self.template, self.plural, self.arguments), self.arguments):
            inner = self.arguments.get(slot)
            yield from inner.parts() if isinstance(inner, Message) else [(slot, text)]

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.template, self.plural, **self.arguments), ()


def plural(one: str, many: str, count: int, /, **arguments: Argument) -> Message:
    """`plural("{count} tile", "{count} tiles", 3)`."""
    return Message(one, many, count=count, **arguments)


def listed(items: Iterable[str]) -> Message:
    """`a, b and c`."""
    *most, last = tuple(items) or ("",)
    return Message("{most} and {last}", most=tuple(most), last=last) if most else verbatim(last)


def either(items: Iterable[str]) -> Message:
    """`a, b or c`."""
    *most, last = tuple(items) or ("",)
    return Message("{most} or {last}", most=tuple(most), last=last) if most else verbatim(last)


def sentences(*messages: Message | None) -> Message:
    """Whole sentences, one after the other. Empty ones are left out."""
    said = tuple(filter(None, messages))
    if len(said) == 1:
        return verbatim(said[0])
    return Message("{sentences: }", sentences=said) if said else NO_MESSAGE


def verbatim(text: str) -> Message:
    """Text that isn't ours, such as a name, where a message is expected."""
    return text if isinstance(text, Message) else Message("{text}", text=text)


def _form(template: str, plural: str | None, arguments: dict[str, Argument]) -> str:
    return template if plural is None or arguments["count"] == 1 else plural


def _filled(template: str, arguments: dict[str, Argument]) -> Iterator[tuple[str, str]]:
    for words, slot, spec in pieces_of(template):
        if words:
            yield "", words
        if slot:
            yield slot, _text_of(slot, spec, arguments)


def _text_of(slot: str | None, spec: str | None, arguments: dict[str, Argument]) -> str:
    value = arguments[slot] if slot else ""
    if isinstance(value, tuple):
        return (spec or ", ").join(value)
    return format(value, spec or ("," if slot == "count" else ""))


@lru_cache(maxsize=2_000)
def pieces_of(template: str) -> list[tuple[str, str | None, str | None]]:
    """Each run of words, with the name and the format of the slot that follows it."""
    return [(words, slot, spec) for words, slot, spec, _ in Formatter().parse(template)]


NO_MESSAGE = Message("")
