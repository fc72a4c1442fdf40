"""What `play` and `resume` share: the choice between the screens and plain mode."""

from holotable_core.engine.messages import Message
from holotable_saves.live.open_game import OpenGame
from holotable_tui.cli import declare

plain = declare.option(
    "--plain", is_flag=True, help=Message("Play in lines of text, for a screen reader or a script.")
)

NO_TERMINAL = Message("Add --plain to play in lines of text.")


def play_game(open_game: OpenGame, *, plain: bool, speed: str | None, seat: int | None = None) -> int:
    """Returns the exit status. Each way is slow to import, so only the one that is wanted is."""
    if not plain:
        from holotable_tui.launch import open_table

        return open_table(open_game, speed, seat)
    from holotable_saves.live.host import Host
    from holotable_tui.plain.session import play_plain
    from holotable_tui.table.client import Client

    play_plain(Client.local(Host(open_game), seat), open_game)
    return 0
