"""A WebSocket, as a page's visit and a terminal's both use it."""

from collections.abc import Callable

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

GREETING = 10.0  # Seconds for the first message.
HEARTBEAT = 2.0  # Seconds of silence at most, so that a page soon knows when it has lost the host.

_ORDERLY = (1000, 1001)  # The codes with which the other end says that it is closing.
_encode = msgspec.json.Encoder(enc_hook=str).encode


class Line:
    """`admit` is to be called once the other end has shown a code."""

    def __init__(self, socket: WebSocket, admit: Callable[[], None]) -> None:
        self._socket, self.admit = socket, admit
        self.address = socket.client.host if socket.client else ""
        self.is_lost = False

    async def receive(self) -> str:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            self.is_lost = message["code"] not in _ORDERLY
            raise WebSocketDisconnect
        return message.get("text") or ""

    async def send(self, message: object) -> None:
        await self._socket.send_text(_encode(message).decode())
