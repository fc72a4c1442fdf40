"""The languages that there are."""

import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from holotable_core.engine.messages import Message

ENGLISH = "en"


def languages() -> tuple[str, ...]:
    return (ENGLISH, *_codes())


def language_named(text: str | None) -> str | None:
    """The code that `fr`, `FR`, `fr-CA` or `fr_FR.UTF-8` stands for, if there is such a language."""
    if not text:
        return None
    name = re.split("[.@]", text)[0].strip().lower().replace("-", "_")
    codes = {code.lower(): code for code in languages()}
    return codes.get(name) or codes.get(name.partition("_")[0])


def name_of_language(code: str) -> str:
    """As its speakers call it."""
    # Translators: the name of your own language, and not your word for English.
    return catalogue(code).gettext(Message("English").template)


@cache
def catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with files(__package__).joinpath(f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


@cache
def _codes() -> list[str]:
    names = [file.name for file in files(__package__).iterdir()]
    return sorted(name.removesuffix(".mo") for name in names if name.endswith(".mo"))
