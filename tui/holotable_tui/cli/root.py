"""`holotable` itself: the list of commands, and the home screen."""

from importlib import import_module
from keyword import iskeyword
from typing import Any

import click
from click.shell_completion import add_completion_class

from holotable_core.engine.messages import Message, either, sentences
from holotable_core.engine.text import nearest, quoted
from holotable_core.games import GAMES
from holotable_core.language.catalogues import languages
from holotable_saves.files.privacy import make_home_private
from holotable_tui.cli.bash import Bash
from holotable_tui.cli.declare import Command, Option
from holotable_tui.cli.failures import explained
from holotable_tui.cli.help import examples
from holotable_tui.cli.language import choose_language
from holotable_tui.cli.streams import need_terminal

_NAMES = (
    "play daily resume host join serve club abandon album swap order list replay show audit review "
    "puzzles stats export import sim pack rules"
)
# A command's module is imported only when it is called for, so that each starts quickly.
_COMMANDS = {name: f"holotable_tui.cli.commands.{name}{'_' * iskeyword(name)}" for name in _NAMES.split()}

add_completion_class(Bash)


class _Root(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(_COMMANDS[cmd_name]).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            meant = f"play {args[0]}" if args[0] in GAMES else nearest(args[0], _COMMANDS, cutoff=0.6)
            problem = Message("There is no command called {name}.", name=quoted(args[0]))
            ctx.fail(
                sentences(problem, Message("Did you mean: holotable {call}", call=meant) if meant else None)
            )
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with explained():
            choose_language(args)
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with explained():
            make_home_private()
            return super().invoke(ctx)


@click.group(
    cls=_Root,
    help=Message(
        "Le défi du Jedi and A Jedi's Path in the terminal: saved, replayed and audited.\n\n"
        "With no command, it opens the home screen."
    ),
    language_help=Message(
        "{codes}. The default is in the settings, or else the system's.", codes=either(languages())
    ),
    subcommand_metavar=Message("[COMMAND] [ARGS]..."),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("", "play defi", "play path --players Ana,Ben,bot:master", "resume", "replay --help"),
)
@click.version_option(
    package_name="holotable",
    message="holotable %(version)s",
    cls=Option,
    help=Message("Show the version and exit."),
)
@click.pass_context
def holotable(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        need_terminal(Message("See what works without one: holotable --help"))
        from holotable_tui.launch import open_home

        context.exit(open_home())
