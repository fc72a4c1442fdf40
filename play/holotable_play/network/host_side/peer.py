"""The host's end of one connection. Each is written to by its own task, so a slow one delays no other."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

from msgspec import Raw
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed

from holotable_core.engine.table import Table
from holotable_play.network.messages import (
    MOST_RECORDS,
    PROTOCOL,
    Begun,
    Farewell,
    FromHost,
    Reason,
    Records,
    Refused,
    Revoked,
    Said,
    WholeLog,
    as_sent,
    encode,
    seedless,
)
from holotable_play.network.sockets import Visitor
from holotable_play.people import Attendance
from holotable_saves.log.records import seal

_MOST_WAITING = 100  # Lines of chat and refusals. Someone who doesn't read loses the oldest.


class RecordStream:
    """Every connection starts from record 0, so that a terminal sees at once if the past has changed."""

    def __init__(self, seat: int | None) -> None:
        self._seat, self._sent, self._log_sent = seat, 0, False

    def news(self, table: Table) -> Iterator[FromHost]:
        if not self._sent:
            self._sent = 1
            yield Begun(Raw(seedless(table)), len(table.history))
        while (first := self._sent) < len(table.history):
            self._sent = min(first + MOST_RECORDS, len(table.history))
            yield Records(first, tuple([as_sent(table, n, self._seat) for n in range(first, self._sent)]))
        if table.is_over and not self._log_sent:
            self._log_sent = True
            yield WholeLog(seal(table.history)[0])


class Peer:
    """A guest or, with no seat, a spectator. `commitment` says which game it has come for."""

    def __init__(self, visitor: Visitor, seat: int | None, commitment: str, table: Table | None) -> None:
        self.visitor, self.seat, self.commitment, self.table = visitor, seat, commitment, table
        self.has_checked = False
        self.arrived_at = monotonic()
        self.answered = -1  # The record that its last accepted command answered.
        self._attendance = self._attendance_sent = Attendance((), 0)
        self._waiting: deque[Said | Revoked | Refused] = deque(maxlen=_MOST_WAITING)
        self._farewell: Farewell | None = None
        self._records = RecordStream(seat)
        self._has_news = asyncio.Event()

    def update(self, attendance: Attendance) -> None:
        """Who is here now. The table may have new records too."""
        self._attendance = attendance
        self._has_news.set()

    def post(self, message: Said | Revoked | Refused) -> None:
        self._waiting.append(message)
        self._has_news.set()

    def dismiss(self, reason: Reason) -> None:
        self._farewell = Farewell(PROTOCOL, reason)
        self._has_news.set()

    def dismiss_at_once(self, reason: Reason) -> None:
        """For a host that is leaving, whose tasks may never run again."""
        broadcast([self.visitor], encode(Farewell(PROTOCOL, reason)).decode())

    async def keep_informed(self) -> None:
        """Until it is dismissed."""
        with suppress(ConnectionClosed):
            while not self._farewell:
                self._has_news.clear()
                for message in self._news():
                    await self.visitor.send(encode(message), text=True)
                await self._has_news.wait()
            await self.visitor.send(encode(self._farewell), text=True)
            await self.visitor.close()

    def _news(self) -> Iterator[FromHost]:
        if self._attendance != self._attendance_sent:
            self._attendance_sent = self._attendance
            yield self._attendance
        if self.table:
            yield from self._records.news(self.table)
        while self._waiting:
            yield self._waiting.popleft()
