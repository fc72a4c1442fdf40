"""`--lang`, and the choice of a language before anything is printed."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import click

from holotable_core.engine.messages import Message, either
from holotable_core.engine.text import quoted
from holotable_core.language.catalogues import language_named, languages
from holotable_saves.preferences.language import starting_language
from holotable_tui.language import use_language


def choose_language(arguments: Sequence[str]) -> None:
    """Looks ahead of Click, which may stop at `--help` or at a mistake before it comes to `--lang`."""
    asked = None
    for argument, following in pairwise([*takewhile(lambda each: each != "--", arguments), ""]):
        flag, equals, value = argument.partition("=")
        if flag == "--lang":
            asked = value if equals else following
    use_language(language_named(asked) or starting_language())


def check_language(context: click.Context, parameter: click.Parameter, typed: str | None) -> None:
    if typed is not None and not language_named(typed):
        raise click.BadParameter(
            Message(
                "there is no language {name}. Use {codes}.", name=quoted(typed), codes=either(languages())
            )
        )


def complete_language(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    return [code for code in languages() if code.startswith(start)]
