"""Who is answered at all, and how much they may send."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from holotable_core.engine.messages import Message
from holotable_core.language.translation import spellings
from holotable_play.network.links import is_private
from holotable_play.rate_limit import RateLimit

_BYTES = (128 * 1024, 32 * 1024)  # From one connection: at once, and then each second.
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # A browser asks whether a file has changed, so an upgrade reaches it.
}
_NOT_PRIVATE = Message(
    "Holotable serves plain http only to private networks, since others could read it on the way. "
    "Join the host's network, or ask them for an https link."
)
_OTHER_ORIGIN = Message("Only Holotable's own page may connect. Behind a proxy, the host must give --url.")


class Guard:
    """It comes after the proxy's headers have been read, so it judges the client that they name."""

    def __init__(self, app: ASGIApp, url: str | None) -> None:
        self._app, self._url = app, url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Any) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if reason := self._refusal(HTTPConnection(scope)):
            app = PlainTextResponse("".join([f"{each}\n" for each in sorted(spellings(reason))]), 403)
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> Message | None:
        is_encrypted = request.scope["scheme"] in ("https", "wss")
        if not (is_encrypted or (request.client and is_private(request.client.host))):
            return _NOT_PRIVATE
        own = [f"{'https' if is_encrypted else 'http'}://{request.headers.get('host')}"]
        if self._url:
            own.append("{0.scheme}://{0.netloc}".format(urlsplit(self._url)))
        origin = request.headers.get("origin")
        return _OTHER_ORIGIN if origin and _plainly(origin) not in map(_plainly, own) else None


def _plainly(origin: str) -> str:
    return origin.lower().removesuffix(":443" if origin.startswith("https:") else ":80")


class _Metered(asyncio.Protocol):
    """Whoever sends too much is cut off, even if it is only pings, which the application never hears of."""

    transport: asyncio.Transport

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._bytes = RateLimit(*_BYTES)
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()


class MeteredHttp(_Metered, H11Protocol):
    pass


class MeteredWebSocket(_Metered, WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # A part is much like the one before it, so compression must remember more than uvicorn's 4 KB.
        self.conn.available_extensions = [
            ServerPerMessageDeflateFactory(
                server_max_window_bits=14,
                client_max_window_bits=9,
                compress_settings={"memLevel": 5},
            )
        ]
        super().connection_made(transport)
