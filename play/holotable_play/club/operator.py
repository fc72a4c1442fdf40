"""What a server's operator can do. If it is running, it is asked to, since only it may change its tables."""

from collections.abc import Callable

from holotable_core.engine.messages import Message
from holotable_core.engine.text import quoted
from holotable_play.club.club import Club
from holotable_play.club.files import ClubFile, table_ids
from holotable_play.host.protocol import RefusedError
from holotable_play.network.guest_side.calls import ask
from holotable_play.network.host_side.browsers import UNKNOWN
from holotable_play.network.links import is_same_code
from holotable_play.network.requests import Done, Order
from holotable_saves.errors import BusyError, RemoteError
from holotable_saves.files.home import data_home
from holotable_saves.library.remote_files import TABLE_ID


def club_here() -> ClubFile:
    if not (club := ClubFile.read()).listen:
        raise RemoteError(
            Message(
                "No server has run on {path}. "
                "Start one with holotable serve, or name its folder in HOLOTABLE_HOME.",
                path=str(data_home()),
            )
        )
    return club


def table_named(text: str) -> str:
    """By its id, or that of one of its games."""
    if (table_id := text.strip().lower()[:TABLE_ID]) not in table_ids():
        raise RemoteError(
            Message(
                "There is no table called {name}. See them with: holotable club tables", name=quoted(text)
            )
        )
    return table_id


async def give(order: Order, report: Callable[[Message], None]) -> Done:
    try:
        club = Club(report)
    except BusyError:
        listen = club_here().listen
        assert listen
        here = listen._replace(host="localhost") if listen.is_everywhere else listen
        return await ask(f"http://{here}/", order, Done)
    try:
        return await obey(club, order)
    finally:
        await club.close()


async def obey(club: Club, order: Order) -> Done:
    if not is_same_code(order.code, club.file.operators_code):
        raise RefusedError(UNKNOWN)
    if order.what == "replace":
        await club.replace_the_link()
        return Done(club.file.link)
    if order.what == "remove":
        await club.awake.close(table_named(order.table))
        return Done("")
    async with club.awake.holding(table_named(order.table)) as table:
        link = await table.revoke(order.seat)
        await table.save()
        return Done(link)
