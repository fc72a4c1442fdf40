"""`--lang`, the choice of a language before anything is printed, and Click's own words in it."""

import gettext
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, takewhile
from pathlib import Path

import click

from holotable_core.engine.messages import Message, either
from holotable_core.engine.text import quoted
from holotable_core.language.catalogues import language_named, languages
from holotable_saves.preferences.language import starting_language
from holotable_tui.language import language, use_language

_CATALOGUES = Path(__file__).with_name("locale")


def choose_language(arguments: Sequence[str]) -> None:
    """Looks ahead of Click, which may stop at `--help` or at a mistake before it comes to `--lang`."""
    asked = None
    for argument, following in pairwise([*takewhile(lambda each: each != "--", arguments), ""]):
        flag, equals, value = argument.partition("=")
        if flag == "--lang":
            asked = value if equals else following
    use_language(language_named(asked) or starting_language())


@contextmanager
def click_translated() -> Iterator[None]:
    """gettext takes Click's language from a variable. It is put back, since the screens read it too."""
    gettext.bindtextdomain(gettext.textdomain("click"), _CATALOGUES)
    before, os.environ["LANGUAGE"] = os.environ.get("LANGUAGE", ""), language()
    try:
        yield
    finally:
        os.environ["LANGUAGE"] = before


def check_language(context: click.Context, parameter: click.Parameter, typed: str | None) -> None:
    if typed is not None and not language_named(typed):
        raise click.BadParameter(
            Message(
                "there is no language {name}. Use {codes}.", name=quoted(typed), codes=either(languages())
            )
        )


def complete_language(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    return [code for code in languages() if code.startswith(start)]
