"""Click's decorators, for commands whose help is a `Message`. It is translated whenever Click reads it."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from holotable_core.engine.messages import Message
from holotable_tui.cli.language import check_language, complete_language
from holotable_tui.language import translated

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _translating(name: str) -> Any:
    return property(
        lambda self: vars(self)[name] and translated(vars(self)[name]),
        lambda self, text: vars(self).__setitem__(name, text),
    )


class Option(click.Option):
    help = _translating("help")
    metavar = _translating("metavar")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.help = kwargs.get("help")  # Click has made plain text of it.


class _Argument(click.Argument):
    metavar = _translating("metavar")


class _Formatter(click.HelpFormatter):
    def write_heading(self, heading: str) -> None:
        self.write(f"{' ' * self.current_indent}{translated(Message('{label}:', label=heading))}\n")


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    """Each takes `--lang`, though only the first help page lists it."""

    context_class = _Context
    help = _translating("help")
    epilog = _translating("epilog")
    options_metavar = _translating("options_metavar")

    def __init__(self, *args: Any, language_help: Message | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.options_metavar = Message("[OPTIONS]")
        language = Option(
            ["--lang"],
            metavar=Message("LANGUAGE"),
            help=language_help,
            hidden=language_help is None,
            is_eager=True,
            expose_value=False,
            callback=check_language,
            shell_complete=complete_language,
        )
        self.params.insert(0, language)

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = translated(Message("Show this message and exit."))
        return option

    def get_short_help_str(self, limit: int = 45) -> str:
        """The whole first paragraph, where Click would cut it short."""
        return str(self.help).partition("\n\n")[0]


class Group(Command, click.Group):
    command_class = Command
    subcommand_metavar = _translating("subcommand_metavar")


def command(name: str, *, help: Message, epilog: Message) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, help=help, epilog=epilog)


def option(*names: str, **settings: Any) -> Callable[[_Function], _Function]:
    return click.option(*names, cls=Option, **settings)


def argument(name: str, *, metavar: Message, **settings: Any) -> Callable[[_Function], _Function]:
    return click.argument(name, cls=_Argument, metavar=metavar, **settings)
