"""The WebSocket at each end, with the limits that keep strangers from disturbing a game."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus
from typing import Any, cast
from weakref import WeakSet

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from holotable_core.engine.messages import Message
from holotable_core.language.translation import spellings
from holotable_play.network.addresses import Address
from holotable_play.network.invitation import Invitation
from holotable_play.network.listening import ListeningSocket
from holotable_play.network.tls import fingerprint_of, guest_context
from holotable_play.rate_limit import RateLimit
from holotable_saves.errors import RemoteError
from holotable_saves.log.reader import MAX_LOG

HANDSHAKE = 10.0  # Seconds, for each of TLS, the WebSocket and the greeting.

_FROM_A_GUEST = 16 * 1024  # Bytes in one message, and in all from a stranger.
_FROM_A_HOST = MAX_LOG * 3 // 2  # The whole log, in base 64.
_BYTES_A_SECOND = 256 * 1024
_SILENT = logging.Logger("remote", logging.CRITICAL + 1)  # Or each port scan would print over the table.
_SETTINGS: dict[str, Any] = {
    "compression": None,
    "open_timeout": HANDSHAKE,
    "ping_interval": 10,
    "ping_timeout": 15,
    "close_timeout": 1,
    "logger": _SILENT,
}


class Visitor(ServerConnection):
    """Someone who has connected to the host. Whoever sends too much is cut off, even if it is only pings."""

    def __init__(self, arrive: Callable[["Visitor"], None], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._arrive = arrive

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._bytes = RateLimit(_FROM_A_GUEST, 0)
        super().connection_made(transport)
        self._arrive(self)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    def trust(self) -> None:
        self._bytes = RateLimit(_BYTES_A_SECOND, _BYTES_A_SECOND)


class GuestSocket(ListeningSocket):
    """Where guests and spectators connect."""

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._visitors: WeakSet[Visitor] = WeakSet()  # Windows never calls `accept`, so it has only these.
        self._has_closed = False

    def _arrive(self, visitor: Visitor) -> None:
        self._visitors.add(visitor)
        if self._has_closed:
            visitor.transport.abort()

    def admit(self, visitor: Visitor) -> None:
        self.trust(visitor.remote_address)
        visitor.trust()

    @asynccontextmanager
    async def serving(
        self, context: ssl.SSLContext, handler: Callable[[Visitor], Awaitable[None]]
    ) -> AsyncIterator[None]:
        """Leaving it waits for nobody."""
        self.is_serving = True
        server = await serve(
            cast(Callable[[ServerConnection], Awaitable[None]], handler),
            sock=self,
            ssl=context,
            origins=[None],  # A web page always names its origin, and Holotable never does.
            process_request=_answer_a_browser,
            server_header=None,
            max_size=_FROM_A_GUEST,
            create_connection=cast(type[Visitor], partial(Visitor, self._arrive)),
            **_SETTINGS,
        )
        try:
            yield
        finally:
            self._has_closed = True
            server.server.close()
            for visitor in self._visitors:
                visitor.transport.close()
            self.cut_everyone_off()


def _answer_a_browser(visitor: ServerConnection, request: Request) -> Response | None:
    if "Upgrade" in request.headers:
        return None
    text = Message("This is a game of Holotable. To join it, give your invitation to: holotable join")
    return visitor.respond(
        HTTPStatus.UPGRADE_REQUIRED, "".join([f"{each}\n" for each in sorted(spellings(text))])
    )


class _Call(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A terminal goes to the address that it was given, and nowhere else."""
        return exc


def call(url: str, context: ssl.SSLContext | None) -> connect:
    return _Call(
        url, ssl=context, proxy=None, user_agent_header=None, max_size=_FROM_A_HOST, max_queue=4, **_SETTINGS
    )


@asynccontextmanager
async def calling(invitation: Invitation) -> AsyncIterator[ClientConnection]:
    """A connection to the very host that made the invitation."""
    async with call(f"wss://{invitation.address}/", guest_context()) as host:
        certificate = host.transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
        if fingerprint_of(certificate) != invitation.fingerprint:
            raise RemoteError(
                Message(
                    "The machine at {address} didn't make this invitation. The code may be mistyped, "
                    "or from an earlier game. Ask the host to send it again.",
                    address=str(invitation.address),
                )
            )
        yield host
