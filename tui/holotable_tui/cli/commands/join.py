import asyncio
import re
import sys
from typing import TYPE_CHECKING

import click

from holotable_core.engine.messages import Message, either
from holotable_saves.errors import RemoteError
from holotable_saves.preferences.settings import load_settings
from holotable_tui.cli import declare, parameters, playing
from holotable_tui.cli.asking import can_ask, read_line
from holotable_tui.cli.help import A_NAME, examples
from holotable_tui.cli.output import notice, tell
from holotable_tui.cli.streams import need_terminal

if TYPE_CHECKING:
    from holotable_play.network.links import Link
    from holotable_play.network.session import Session

_MOST_LINES = 50
_LIKE_AN_INVITATION = re.compile(r"holotable:|/\w{43}|https?://\S+#", re.IGNORECASE)


@declare.command(
    "join",
    help=Message(
        "Join a friend's game, with the invitation or the table's link that they sent.\n\n"
        "It asks for that. Other users of this machine can see one that is given as an argument."
    ),
    epilog=examples(
        "join",
        "join --plain",
        "join --seat Ben",
        note=Message("To come back after quitting, holotable resume is enough."),
    ),
)
@declare.argument("words", metavar=Message("[{word}]", word=Message("INVITE-OR-LINK")), nargs=-1)
@declare.option(
    "--seat",
    "name",
    metavar=A_NAME,
    callback=parameters.text,
    help=Message("The free seat to take, with a table's link."),
)
@playing.plain
@parameters.speed
@click.pass_context
def command(
    context: click.Context, words: tuple[str, ...], name: str | None, plain: bool, speed: str | None
) -> None:
    # Slow to import, and the help of every command imports this module.
    from holotable_play.network.guest_side.joining import Joining
    from holotable_play.network.invitation import Invitation, read_way_in

    # It may have been pasted with the name before it.
    way_in = read_way_in(" ".join(words)) if words else None
    notice(load_settings()[1])
    if not plain:
        need_terminal(playing.NO_TERMINAL)
    way_in = way_in or read_way_in(_pasted_line())
    if isinstance(way_in, Invitation) and name is not None:
        raise RemoteError(Message("An invitation is for one seat already. Drop --seat."))
    session = Joining(way_in) if isinstance(way_in, Invitation) else _at_a_table(way_in, name)
    context.exit(playing.play_remote(session, plain=plain, speed=speed))


def _at_a_table(link: "Link", name: str | None) -> "Session":
    from holotable_play.network.guest_side.calls import names_to_choose_from, sit_down
    from holotable_play.network.guest_side.linked import Linked

    if name is None and can_ask() and (names := asyncio.run(names_to_choose_from(link))):
        tell(Message("Who are you? Type {names}.", names=either(names)))
        name = read_line().strip()
    return Linked(asyncio.run(sit_down(link, name)))


def _pasted_line() -> str:
    """The invitation may come in the middle of a greeting."""
    tell(Message("Paste the invitation or the link, and press Enter."))
    for number in range(_MOST_LINES):
        if not (line := read_line()) or _LIKE_AN_INVITATION.search(line):
            break
        if not number:
            tell(Message("Waiting for the line that has holotable:// or the link."))
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # The rest of the greeting would be taken for keys.
    return line
