"""Serving the pages of one host's table, or of all of a club's, from its own process and event loop."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from holotable_play.club.club import Club
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.links import THIS_MACHINE
from holotable_web.guards import Guard, MeteredHttp, MeteredWebSocket
from holotable_web.line import Line
from holotable_web.rendering import first_language, shell, theme
from holotable_web.terminals import answer_a_terminal
from holotable_web.visit import visit

_LARGEST_MESSAGE = 4 * 1024  # Bytes.
_GOODBYES = 0.5  # Seconds that the pages get to hear why the host is stopping.


def application(venue: Hosting | Club, tempo: float) -> ASGIApp:
    """Only the WebSockets know of a table. All else is the same for everyone."""
    listening = venue.pages_socket
    assert listening

    async def page(request: Request) -> HTMLResponse:
        wanted = [each.partition(";")[0] for each in request.headers.get("accept-language", "").split(",")]
        return HTMLResponse(shell(first_language(wanted)))

    async def colours(request: Request) -> Response:
        return Response(theme(), media_type="text/css")

    async def health(request: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def answer(talk: Callable[[Line], Awaitable[None]], socket: WebSocket) -> None:
        with suppress(WebSocketDisconnect, TimeoutError):
            await socket.accept()
            await talk(Line(socket, admit=lambda: listening.trust(socket.scope["peer"])))
            await socket.close()

    routes = [
        Route("/", page),
        Route("/theme.css", colours),
        Route("/health", health),
        WebSocketRoute("/table", partial(answer, partial(visit, venue=venue, tempo=tempo))),
        WebSocketRoute("/terminal", partial(answer, partial(answer_a_terminal, venue=venue))),
        Mount("/static", StaticFiles(packages=[(__package__, "static")])),
    ]
    middleware = [
        Middleware(ProxyHeadersMiddleware, trusted_hosts=[*THIS_MACHINE]),
        Middleware(Guard, venue.url),
        Middleware(GZipMiddleware),
    ]
    app = Starlette(routes=routes, middleware=middleware)

    async def noting_the_peer(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "peer": scope["client"]}, receive, send)

    return noting_the_peer


@asynccontextmanager
async def serving(venue: Hosting | Club, tempo: float) -> AsyncIterator[None]:
    """`tempo` multiplies the time that each move is shown for."""
    listening = venue.pages_socket
    assert listening
    config = uvicorn.Config(
        application(venue, tempo),
        http=MeteredHttp,
        ws=MeteredWebSocket,
        ws_max_size=_LARGEST_MESSAGE,
        ws_ping_interval=10,
        ws_ping_timeout=15,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        log_config=None,
        log_level="critical",  # Or each port scan would print over the table.
        access_log=False,
    )
    config.load()
    # Its own `serve` would take the signals, which are the terminal's.
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    listening.is_serving = True
    await server.startup([listening])
    try:
        yield
    finally:
        server.servers[0].close()
        venue.say_goodbye()
        try:
            if tasks := server.server_state.tasks:
                await asyncio.wait(tasks, timeout=_GOODBYES)
        finally:
            for connection in [*server.server_state.connections]:
                connection.transport.abort()
