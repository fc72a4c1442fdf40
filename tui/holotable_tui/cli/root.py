"""`holotable` itself: the list of commands, and the home screen."""

from importlib import import_module
from typing import Any

import click

from holotable_tui.cli.failures import explained
from holotable_tui.cli.help import examples
from holotable_tui.cli.screens import screens

# Each is the module of that name in `commands`, imported only when it is called for.
_COMMANDS = ("play", "resume", "list", "replay", "show", "audit", "rules")


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"holotable_tui.cli.commands.{cmd_name}").command
        return command

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with explained():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with explained():
            return super().invoke(ctx)


@click.group(
    cls=_Root,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("", "play defi", "play path --players Ana,Ben,bot:master", "resume", "replay --help"),
)
@click.version_option(package_name="holotable", message="holotable %(version)s")
@click.pass_context
def holotable(context: click.Context) -> None:
    """Le défi du Jedi and A Jedi's Path in the terminal: saved, replayed and audited.

    With no command, it opens the home screen.
    """
    if context.invoked_subcommand is None:
        context.exit(screens("See what works without one: holotable --help").open_home())
