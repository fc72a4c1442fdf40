"""One seat's line to a game, or a spectator's. It is all that a `Seat` has of the game."""

from collections import deque
from typing import Protocol

from msgspec.structs import replace

from holotable_play.host.protocol import AnyUpdate, Command
from holotable_play.host.updates import Updater


class Source(Protocol):
    """The host or, for a guest, the checked copy of the host's game."""

    async def advance(self) -> None:
        """Returns once there may be news."""

    async def obey(self, seat: int | None, command: Command) -> None: ...

    def disconnect(self, connection: "Connection") -> None: ...


class Connection:
    def __init__(self, source: Source, updater: Updater) -> None:
        self._source, self.updater, self.first_update = source, updater, updater.everything()
        self.seat = self.first_update.seat
        self.waiting: deque[AnyUpdate] = deque()

    async def ready(self) -> None:
        """Until an update is waiting. A game moves on only while someone is here."""
        while not self.waiting:
            await self._source.advance()

    def take(self) -> AnyUpdate:
        """The oldest. If the game has moved on since, its question can't be answered any more."""
        update = self.waiting.popleft()
        return replace(update, question=None) if self.waiting and update.question else update

    async def send(self, command: Command) -> None:
        """Raises `RefusedError`. Otherwise an update follows, as soon as the host has all that it needs."""
        await self._source.obey(self.seat, command)

    def close(self) -> None:
        self._source.disconnect(self)
