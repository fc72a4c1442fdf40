"""Putting a message into a language. It is done at the last moment, just before it is shown."""

import re
from collections.abc import Iterator
from functools import cache

from holotable_core.engine.messages import Argument, Message, pieces_of
from holotable_core.engine.names import shown_name
from holotable_core.language import french
from holotable_core.language.catalogues import ENGLISH, catalogue, languages

_NAMES = ("player", "rival")
_JOINERS = {"fr": french.join}


def translated(text: str, language: str) -> str:
    """Text that is no `Message` is someone's own, and stays as it is."""
    if language == ENGLISH or not isinstance(text, Message):
        return text
    return "".join([piece for _, piece in translated_parts(text, language)])


def spellings(text: str) -> set[str]:
    """In every language, since a person may type any of them."""
    return {translated(text, language) for language in languages()}


def translated_parts(message: Message, language: str) -> Iterator[tuple[str, str]]:
    """Like `Message.parts`, in that language."""
    if language == ENGLISH:
        yield from message.parts()
        return
    join = _JOINERS.get(language)
    for words, slot, spec in pieces_of(_template_of(message, language)):
        value = message.arguments[slot] if slot else ""
        parts = list(_parts_of(value, slot or "", spec or "", language))
        if join and words and parts:
            words, first = join(words, parts[0][1], is_ours=isinstance(value, Message) and not parts[0][0])
            parts[0] = parts[0][0], first
        is_a_name = slot in (*_NAMES, "card")
        yield from [("", words)] * bool(words)
        yield from [(slot if slot and is_a_name else inner, text) for inner, text in parts if text]


def _template_of(message: Message, language: str) -> str:
    if message.plural is not None:
        return catalogue(language).ngettext(
            message.template, message.plural, int(str(message.arguments["count"]))
        )
    return message.template and catalogue(language).gettext(message.template)


def _parts_of(value: Argument, slot: str, spec: str, language: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from [(slot, spec or ", ")] * bool(index)
            yield from _parts_of(item, slot, "", language)
    elif isinstance(value, str):
        text = shown_name(value) if slot in _NAMES else value
        if isinstance(text, Message) and not spec:
            yield from translated_parts(text, language)
        else:
            yield slot, format(translated(text, language), spec)
    else:
        yield (
            slot,
            format(value, spec or ("," if slot == "count" else "")).translate(_number_signs(language)),
        )


@cache
def _number_signs(code: str) -> dict[int, str]:
    # Translators: write this as your language would. All numbers follow its separators and its percent sign.
    example = catalogue(code).gettext(Message("1,234.5%").template)
    signs = re.fullmatch(r"1(\D*)234(\D)5(.*)", example)
    return dict(zip(b",.%", signs.groups(), strict=True)) if signs else {}
