"""Click's decorators, for commands whose help is a `Message`. It is translated whenever Click reads it."""

from collections.abc import Callable
from typing import Any

import click

from holotable_core.engine.messages import Message
from holotable_tui.cli.language import check_language, click_translated, complete_language
from holotable_tui.language import translated

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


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


class Command(click.Command):
    """Each takes `--lang`, though only the first help page lists it."""

    help = _translating("help")
    epilog = _translating("epilog")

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

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with click_translated():
            return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [translated(piece) for piece in super().collect_usage_pieces(ctx)]

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = translated(Message("Show this message and exit."))
        return option

    def get_short_help_str(self, limit: int = 45) -> str:
        """The whole first paragraph, where Click would cut it short."""
        return str(self.help).partition("\n\n")[0]


class Group(Command, click.Group):
    """A command of commands, none of which opens a screen."""

    command_class = Command

    def invoke(self, ctx: click.Context) -> Any:
        with click_translated():
            return super().invoke(ctx)


def command(name: str, *, help: Message, epilog: Message) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, help=help, epilog=epilog)


def option(*names: str, **settings: Any) -> Decorator:
    return click.option(*names, cls=Option, **settings)


def argument(name: str, *, metavar: Message, **settings: Any) -> Decorator:
    return click.argument(name, cls=_Argument, metavar=metavar, **settings)
