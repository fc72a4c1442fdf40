import re
import sys

import click

from holotable_core.engine.messages import Message
from holotable_saves.preferences.settings import load_settings
from holotable_tui.cli import declare, parameters, playing
from holotable_tui.cli.asking import read_line
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import notice, tell
from holotable_tui.cli.streams import need_terminal

_MOST_LINES = 50
_LIKE_AN_INVITATION = re.compile(r"holotable:|/\w{43}", re.IGNORECASE)


@declare.command(
    "join",
    help=Message(
        "Join a friend's game, with the invitation that they sent.\n\n"
        "It asks for the invitation. Other users of this machine can see one that is given as an argument."
    ),
    epilog=examples(
        "join",
        "join --plain",
        note=Message("To come back after quitting, holotable resume is enough."),
    ),
)
@declare.argument("words", metavar=Message("[{word}]", word=Message("INVITE")), nargs=-1)
@playing.plain
@parameters.speed
@click.pass_context
def command(context: click.Context, words: tuple[str, ...], plain: bool, speed: str | None) -> None:
    # Slow to import, and the help of every command imports this module.
    from holotable_play.network.guest_side.joining import Joining
    from holotable_play.network.invitation import read_invitation

    # It may have been pasted with the name before it.
    invitation = read_invitation(" ".join(words)) if words else None
    notice(load_settings()[1])
    if not plain:
        need_terminal(playing.NO_TERMINAL)
    invitation = invitation or read_invitation(_pasted_line())
    context.exit(playing.play_remote(Joining(invitation), plain=plain, speed=speed))


def _pasted_line() -> str:
    """The invitation may come in the middle of a greeting."""
    tell(Message("Paste the invitation, and press Enter."))
    for number in range(_MOST_LINES):
        if not (line := read_line()) or _LIKE_AN_INVITATION.search(line):
            break
        if not number:
            tell(Message("Waiting for the line that has holotable://"))
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # The rest of the greeting would be taken for keys.
    return line
