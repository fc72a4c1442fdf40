"""Click's own words, in help pages and about wrong calls. It asks gettext for them, and gets them from us."""

from functools import cache

import click.core
import click.exceptions
import click.formatting
import click.parser
import click.types

from holotable_core.engine.messages import Message
from holotable_tui.language import translated


def translate_click() -> None:
    for module in (click.core, click.exceptions, click.formatting, click.parser, click.types):
        vars(module).update(_=_gettext, ngettext=_ngettext)


def _gettext(text: str) -> str:
    """Words that a later Click has changed stay English."""
    return translated(_words().get(text, text))


def _ngettext(one: str, many: str, count: int) -> str:
    return _gettext(one if count == 1 else many)


@cache
def _words() -> dict[str, Message]:
    """By Click's template. Each of our slots is filled with one of Click's, for Click to fill in its turn."""
    name, value = "{name!r}", "{value!r}"
    as_they_are = (
        Message("Usage:"),
        Message("Options"),
        Message("Commands"),
        # Translators: in brackets, after the help of a flag that must be given.
        Message("required"),
        Message("default: {default}", default="{default}"),
        # Translators: the argument's name and a full stop follow.
        Message("Missing argument"),
        # Translators: the flag and a full stop follow.
        Message("Missing option"),
        Message("Missing command."),
        Message("Invalid value: {message}", message="{message}"),
        Message("Invalid value for {name}: {message}", name="{param_hint}", message="{message}"),
        Message("No such option {name}.", name=name),
        Message("No such command {name}.", name=name),
        Message("Did you mean {name}?", name="{possibility}"),
        Message("Option {name} requires an argument.", name=name),
        Message("Option {name} does not take a value.", name=name),
        Message("Got unexpected extra argument ({text})", text="{args}"),
        Message("Got unexpected extra arguments ({text})", text="{args}"),
        Message("{value} is not one of {choices}.", value=value, choices="{choices}"),
    )
    alike = Message("Did you mean one of {names}?", names="{possibilities}")
    return {str(message): message for message in as_they_are} | {
        "No such option: {name}": Message("No such option {name}.", name="{name}"),
        "(Possible options: {possibilities})": alike,
        "(Did you mean one of: {possibilities}?)": alike,
        "Choose from:\n\t{choices}": Message("Choose from {choices}.", choices="{choices}"),
        "{value!r} is not a valid {number_type}.": Message("{value} is not a whole number.", value=value),
        "{name} {filename!r} is a file.": Message("{path} is a file, not a folder.", path="{filename!r}"),
    }
