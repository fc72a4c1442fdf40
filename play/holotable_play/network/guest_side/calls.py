"""Calling the server that a link names, and the requests that take one answer."""

import asyncio
import socket
import ssl
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import TypeVar
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from holotable_core.bots.players import browser_named, guest_named, read_players
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, either
from holotable_core.engine.text import quoted
from holotable_play.host.background import in_a_thread
from holotable_play.host.protocol import TryLaterError
from holotable_play.network.guest_side.explanations import check_the_version, no_answer_from
from holotable_play.network.guest_side.journal import Journal, LinkHead, read_journal_head
from holotable_play.network.host_side.room import plan_room
from holotable_play.network.links import Link, fresh_code, is_private
from holotable_play.network.messages import GarbageError, decode, encode
from holotable_play.network.requests import MOST_CODES, Look, Open, Request, Seated, Sights, Sorry, Take
from holotable_play.network.sockets import HANDSHAKE, call
from holotable_saves.errors import RemoteError
from holotable_saves.library.names import index_of_name
from holotable_saves.library.remote_files import GUEST
from holotable_saves.library.summary import Save

A = TypeVar("A")

_A_LIST_WAITS = 2.0  # Seconds.
_ASK_AGAIN_AFTER = (0.2, 2, 4)


@asynccontextmanager
async def calling_at(url: str) -> AsyncIterator[ClientConnection]:
    """Over plain http, the address is checked both before the call and before anything is sent."""
    parts = urlsplit(url)
    is_plain = parts.scheme == "http"
    if is_plain:
        found = await in_a_thread(lambda: socket.getaddrinfo(parts.hostname, None))
        _insist_on_privacy([str(address[0]) for *_, address in found])
    async with call(f"ws{url.removeprefix('http')}terminal", None if is_plain else _context()) as server:
        if is_plain:
            _insist_on_privacy([server.remote_address[0]])
        yield server


@cache
def _context() -> ssl.SSLContext:
    return ssl.create_default_context()


def _insist_on_privacy(hosts: Iterable[str]) -> None:
    if not any(map(is_private, hosts)):
        raise RemoteError(
            Message(
                "This link is plain http to a public address, so others could read its code on the way. "
                "Nothing was sent. Ask for an https link."
            )
        )


async def answer_from(server: ClientConnection, request: Request, kind: type[A]) -> A:
    """Raises `RefusedError` with the server's reason."""
    await server.send(encode(request), text=True)
    answer: A | Sorry = decode(await server.recv(), kind | Sorry)
    if isinstance(answer, Sorry):
        check_the_version(answer.protocol)
        raise answer.error
    return answer


async def ask(url: str, request: Request, kind: type[A]) -> A:
    """Raises `HolotableError`."""
    try:
        async with asyncio.timeout(3 * HANDSHAKE), calling_at(url) as server:
            return await answer_from(server, request, kind)
    except (OSError, WebSocketException, GarbageError, UnicodeError) as error:
        raise RemoteError(no_answer_from(url, error)) from None


async def open_a_table(club: Link, game: Game, players: Sequence[str], options: Mapping[str, str]) -> Journal:
    """The first name without `browser:` is this terminal's. Any others take their seats by the link."""
    own = [seat for seat, each in enumerate(players) if _is_a_bare_name(each)]
    entries = [f"browser:{each}" if seat in own else each for seat, each in enumerate(players)]
    request = Open(club.code, game.name, tuple(entries), dict(options), next(iter(own), None))
    if any(map(browser_named, entries)):  # The server checks it too, but can say why only in English.
        plan_room(game, entries, options=options)
    Journal.check_writable()
    return Journal.at_a_table(club.url, await ask(club.url, request, Seated))


def _is_a_bare_name(entry: str) -> bool:
    return browser_named(entry) is None and guest_named(entry) is None and not read_players([entry])[0].bot


async def names_to_choose_from(link: Link) -> list[str]:
    """There are none if this machine has a seat there already."""
    return [] if Journal.path_at(link, None) else [*(await _free_seats(link)).values()]


async def _free_seats(link: Link) -> dict[int, str]:
    """Those that it offers. There are none for a seat's own link, or for one that doesn't work."""
    tables = (await ask(link.url, Look((link.code,)), Sights)).tables
    return tables[0].free if tables else {}


async def sit_down(link: Link, name: str | None) -> Journal:
    """At the seat that this machine has there, or else at a free one. With none free, it watches."""
    if path := Journal.path_at(link, name):
        return Journal.opened_again(path)
    Journal.check_writable()
    free = await _free_seats(link)
    index = index_of_name(name or "", [*free.values()])
    if free and index is None:
        names = either(free.values())
        if name is None:
            raise RemoteError(Message("Say who you are with --seat: {names}.", names=names))
        raise RemoteError(
            Message(
                "No free seat is called {name}, only {names}. If yours is taken, join with its own link.",
                name=quoted(name),
                names=names,
            )
        )
    request = Take(link.code, None) if index is None else Take(link.code, [*free][index], fresh_code())
    seated = await _insist(link.url, request)
    seat = seated.welcome.seat
    if name is not None and (seat is None or index_of_name(name, seated.welcome.names) != seat):
        raise RemoteError(
            Message(
                "This link offers no seat called {name}. If yours is taken, join with that seat's own link. "
                "Drop --seat to watch.",
                name=quoted(name),
            )
        )
    return Journal.at_a_table(link.url, seated)


async def _insist(url: str, request: Take) -> Seated:
    """The seat may have been given, even though no answer came."""
    for pause in _ASK_AGAIN_AFTER:
        with suppress(RemoteError, TryLaterError):
            return await ask(url, request, Seated)
        await asyncio.sleep(pause)
    return await ask(url, request, Seated)


async def with_turns(saves: Sequence[Save]) -> list[Save]:
    """Those that wait for this machine are marked. A server that is slow to say is left out."""
    seats: dict[str, dict[str, Save]] = defaultdict(dict)
    for save in saves:
        with suppress(HolotableError):
            head = read_journal_head(save.path) if save.path.suffix == GUEST else None
            if isinstance(head, LinkHead) and head.takes_days:
                seats[head.url][head.code] = save

    async def awaited_at(url: str) -> list[Save]:
        with suppress(HolotableError, TimeoutError):
            sights = await asyncio.wait_for(
                ask(url, Look(tuple(seats[url])[:MOST_CODES]), Sights), _A_LIST_WAITS
            )
            codes = {each.code for each in sights.tables if each.is_own_turn}
            return [save for code, save in seats[url].items() if code in codes]
        return []

    awaited = [save for found in await asyncio.gather(*map(awaited_at, seats)) for save in found]
    return [save._replace(is_awaited=True) if save in awaited else save for save in saves]
