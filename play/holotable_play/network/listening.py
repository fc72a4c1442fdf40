"""A listening socket that strangers can't fill. It counts them itself, as a server hears of them late."""

import socket
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import Any

from holotable_play.network.addresses import Address, listen_on
from holotable_play.rate_limit import RateLimit

MOST_STRANGERS = 64  # Connections that have yet to show an invitation or a link's code.


class ListeningSocket(socket.socket):
    """A server's is made for a `crowd` that many times as large, and all of it may come through one proxy."""

    def __init__(self, address: Address, crowd: int = 1) -> None:
        super().__init__(fileno=listen_on(address).detach())
        self.port: int = self.getsockname()[1]
        self.is_serving = False
        self._accepted: dict[Any, socket.socket] = {}  # By their host and port, the oldest first.
        self._trusted: set[Any] = set()
        self._crowd = crowd
        self._allowance_of = lru_cache(maxsize=256)(lambda machine: RateLimit(500 * crowd, 50 * crowd))

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if not self._allowance_of(address[0]).spend():
            connection.close()
            raise ConnectionAbortedError
        self._accepted = {key: each for key, each in self._accepted.items() if each.fileno() >= 0}
        self._trusted &= self._accepted.keys()
        strangers = [each for each in self._accepted if each not in self._trusted]
        if len(strangers) >= MOST_STRANGERS * self._crowd:  # The machine with the most loses its oldest.
            counts = Counter(each[0] for each in strangers)
            _cut(self._accepted.pop(max(strangers, key=lambda each: counts[each[0]])))
        self._accepted[address[:2]] = connection
        return connection, address

    def trust(self, address: tuple[Any, ...]) -> None:
        self._trusted.add(address[:2])

    def cut_everyone_off(self) -> None:
        for connection in self._accepted.values():
            _cut(connection)

    def close_if_idle(self) -> None:
        """While it is serving, the event loop has it, and it closes when that ends."""
        if not self.is_serving:
            self.close()


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):  # It may have closed already.
        connection.shutdown(socket.SHUT_RDWR)
