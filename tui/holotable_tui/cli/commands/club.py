import asyncio
import time
from typing import Literal

import click

from holotable_core.engine.messages import Message
from holotable_saves.errors import FileError
from holotable_saves.library.last_played import last_played
from holotable_saves.library.names import seat_named
from holotable_saves.library.remote_files import table_path
from holotable_saves.library.saved_games import default_title
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.help import A_NAME, examples
from holotable_tui.cli.output import ACCENT, BAD, FAINT, Part, notice, say, table, tell

_A_TABLE = Message("TABLE")


@click.group(
    "club",
    cls=declare.Group,
    subcommand_metavar=Message("COMMAND [ARGS]..."),
    help=Message("Manage the server on this machine, whether it is running or not."),
    epilog=examples(
        "club link", "club link --replace", "club tables", "club revoke 3fa9c210 Ben", "club remove 3fa9c210"
    ),
)
def command() -> None:
    pass


@command.command("link", help=Message("Show the club's link."), epilog=examples("club link --replace"))
@declare.option(
    "--replace", is_flag=True, help=Message("Make a new one. The old one stops working, and no game ends.")
)
def link(replace: bool) -> None:
    from holotable_play.club.operator import club_here

    say(f"Link: {_order('replace') if replace else club_here().link}")
    if replace:
        tell(Message("The old link no longer works. Every table goes on."))


@command.command("tables", help=Message("List the open tables."), epilog=examples("club tables"))
def tables() -> None:
    from holotable_play.club.files import table_ids
    from holotable_play.club.operator import club_here

    club_here()
    if rows := [*map(_row, table_ids())]:
        headings = Message("Table"), Message("Game"), Message("Players"), Message("Played"), Message("State")
        table(headings, rows, elastic=(2, 4))
    else:
        say(Message("No table is open."))


def _row(table_id: str) -> list[Part]:
    from holotable_play.club.files import TableFile, Wait
    from holotable_play.words.club import age, state

    try:
        room = TableFile.read(table_path(table_id))
    except FileError:
        return [(table_id, ACCENT), "?", "", "", (Message("damaged"), BAD)]
    wait = room.wait
    if wait.log_size != room.log_size:  # It has moved on since its file was written.
        wait = Wait(next(last_played([room.log_path])))
    return [
        (table_id, ACCENT),
        room.game,
        default_title(room.names),
        (age(time.time() - wait.since), FAINT),
        state(room, wait),
    ]


@command.command(
    "remove",
    help=Message("Close a table for good. An unfinished game ends with no winner, and every log is kept."),
    epilog=examples("club remove 3fa9c210"),
)
@declare.argument("text", metavar=_A_TABLE)
def remove(text: str) -> None:
    from holotable_play.club.operator import table_named

    _order("remove", table_id := table_named(text))
    say(Message("Table {table} is closed. Any log of it is still among the saved games.", table=table_id))


@command.command(
    "revoke",
    help=Message("Replace a seat's lost link. Everyone at the table is told."),
    epilog=examples("club revoke 3fa9c210 Ben"),
)
@declare.argument("text", metavar=_A_TABLE)
@declare.argument("name", metavar=A_NAME, callback=parameters.text)
def revoke(text: str, name: str) -> None:
    from holotable_play.club.files import TableFile
    from holotable_play.club.operator import table_named

    room = TableFile.read(table_path(table_named(text)))
    seat = seat_named(name, room.names)
    new = _order("revoke", room.table_id, seat)
    say(Message("Send {player} their new link, and nobody else: {link}", player=room.names[seat], link=new))


def _order(what: Literal["replace", "remove", "revoke"], table_id: str = "", seat: int = 0) -> str:
    """Its imports are slow, and the help of every command imports this module."""
    from holotable_play.club.operator import club_here, give
    from holotable_play.network.requests import Order

    return asyncio.run(give(Order(club_here().operators_code, what, table_id, seat), notice)).link
