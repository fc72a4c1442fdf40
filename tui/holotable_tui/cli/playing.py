"""What the commands that play share: the choice between the screens and plain mode."""

from contextlib import closing
from typing import TYPE_CHECKING

from holotable_core.engine.messages import Message
from holotable_play.host.open_game import OpenGame
from holotable_tui.cli import declare

if TYPE_CHECKING:
    from holotable_play.network.session import Session

plain = declare.option(
    "--plain", is_flag=True, help=Message("Play in lines of text, for a screen reader or a script.")
)

listen = declare.option(
    "--listen",
    metavar=Message("HOST:PORT"),
    help=Message("Where a host listens. The default is every interface, port 7797. Port 0 picks a free one."),
)
address = declare.option(
    "--address",
    metavar=Message("HOST[:PORT]"),
    help=Message("Where guests reach the host, if that is through a VPN or a tunnel."),
)

url = declare.option(
    "--url",
    metavar=Message("URL"),
    help=Message("What the links for browsers begin with, if a tunnel or a proxy gives them https."),
)

NO_TERMINAL = Message("Add --plain to play in lines of text.")


def play_game(open_game: OpenGame, *, plain: bool, speed: str | None, seat: int | None = None) -> int:
    """Returns the exit status. Each way is slow to import, so only the one that is wanted is."""
    if not plain:
        from holotable_tui.launch import open_table

        return open_table(open_game, speed, seat)
    from holotable_tui.plain.table import play_plain

    play_plain(open_game, seat)
    return 0


def play_remote(session: "Session", *, plain: bool, speed: str | None) -> int:
    """The same, for a game across machines."""
    with closing(session):
        if not plain:
            from holotable_tui.launch import open_remote

            return open_remote(session, speed)
        from holotable_tui.plain.friends import play_plain_remote

        return play_plain_remote(session, speed)
