"""Telling an absent player that it is their turn, through an ntfy server."""

import asyncio
import hmac
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import quote, urlsplit

from holotable_core.engine.messages import Message
from holotable_play.host.background import in_a_thread
from holotable_saves.errors import RemoteError

_PATIENCE = 10.0  # Seconds.
_AT_ONCE = 8


class Notices:
    """It calls nothing but `url`: no proxy, and no address that an answer points to."""

    def __init__(self, url: str) -> None:
        self._url, self._free = url, asyncio.Semaphore(_AT_ONCE)

    def topic(self, seat_code: str) -> str:
        """Its address. It changes with the seat's link, and gives nothing of that away."""
        return f"{self._url}holotable-{hmac.digest(seat_code.encode(), b'topic', 'sha256').hex()[:32]}"

    async def send(self, seat_code: str, text: str, click: str) -> None:
        """Raises `RemoteError`."""
        async with self._free:
            await in_a_thread(lambda: self._post(seat_code, text, click))

    def _post(self, seat_code: str, text: str, click: str) -> None:
        url = urlsplit(self.topic(seat_code))
        kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
        headers = {"Title": "Holotable", "Tags": "game_die", "Click": quote(click, ":/[]%")}
        try:
            with closing(kind(url.netloc, timeout=_PATIENCE)) as server:
                server.request("POST", quote(url.path, "/%"), text.encode(), headers)
                with server.getresponse() as answer:
                    problem = "" if answer.status // 100 == 2 else f"HTTP {answer.status}"
        except (OSError, HTTPException, ValueError) as error:
            problem = type(error).__name__
        if problem:
            raise RemoteError(
                Message(
                    "{url} didn't take a notice ({problem}). It is tried again later.",
                    url=self._url,
                    problem=problem,
                )
            )
