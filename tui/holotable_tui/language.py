"""A terminal has one reader, so it has one language in use. The packages below take it as an argument."""

from collections.abc import Iterator

from holotable_core.engine.messages import Message
from holotable_core.language import translation
from holotable_core.language.catalogues import ENGLISH

_language = ENGLISH


def language() -> str:
    return _language


def use_language(code: str) -> None:
    global _language
    _language = code


def translated(text: str) -> str:
    return translation.translated(text, _language)


def translated_parts(message: Message) -> Iterator[tuple[str, str]]:
    return translation.translated_parts(message, _language)
