"""The tables that are in memory. One wakes when it is needed, and sleeps again once it only waits."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_play.club.files import TableFile
from holotable_play.club.table import ClubTable, Services, read_game
from holotable_play.host.protocol import ClosedError, RefusedError, TryLaterError, for_a_visitor
from holotable_play.tasks import described, first_of
from holotable_saves.errors import AbandonedError, SaveError
from holotable_saves.files.disk import move
from holotable_saves.files.home import folder
from holotable_saves.library.remote_files import table_path

MOST_AWAKE = 1_000
LINGER = 2.0  # Seconds, so that a reload doesn't read the log again.

CLOSED = Message("This table has been closed. Whoever runs the server has the log of its game.")
DAMAGED = Message("This table's files are damaged, and are kept as they are. Tell whoever runs the server.")
BUSY = Message("The server has as many tables in play as it can take. Try again in a moment.")
_STOPPING = Message("The server has stopped. The game is saved, and goes on here once it is back.")


class _Stay:
    """One table's time in memory."""

    task: asyncio.Task[None]

    def __init__(self) -> None:
        self.table: ClubTable | None = None
        self.refusal: RefusedError | None = None
        self.is_open, self.must_end = asyncio.Event(), asyncio.Event()
        self.is_closing = False  # For good.
        self.visitors = 0
        self.was_left = asyncio.Event()


class AwakeTables:
    """One task owns each table's files from waking to sleep, so nothing else ever writes to them."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._stays: dict[str, _Stay] = {}
        self._is_stopping = False

    def get(self, table_id: str) -> ClubTable | None:
        return self._stays[table_id].table if table_id in self._stays else None

    def __len__(self) -> int:
        return len(self._stays)

    @property
    def watchers(self) -> int:
        return sum(stay.table.attendance.spectators for stay in self._stays.values() if stay.table)

    @asynccontextmanager
    async def holding(self, table_id: str) -> AsyncIterator[ClubTable]:
        """It stays awake meanwhile. Raises `RefusedError`."""
        stay = await self._stay_of(table_id)
        stay.visitors += 1
        try:
            await stay.is_open.wait()
            if not stay.table or stay.must_end.is_set():
                raise stay.refusal or TryLaterError(BUSY)
            yield stay.table
        finally:
            stay.visitors -= 1
            stay.was_left.set()

    async def close(self, table_id: str) -> None:
        """For good, even if it is damaged. Its game is abandoned, and its logs stay."""
        stay = await self._stay_of(table_id)
        stay.is_closing = True
        stay.must_end.set()
        await asyncio.wait([stay.task])
        if stay.refusal and table_path(table_id).exists():
            raise stay.refusal

    def say_goodbye(self) -> None:
        self._is_stopping = True
        for stay in self._stays.values():
            stay.must_end.set()

    async def stop(self) -> None:
        self.say_goodbye()
        await asyncio.gather(*[stay.task for stay in self._stays.values()])

    async def _stay_of(self, table_id: str) -> _Stay:
        while (stay := self._stays.get(table_id)) and stay.must_end.is_set():
            await asyncio.wait([stay.task])
        if self._is_stopping or (not stay and len(self) >= MOST_AWAKE):
            raise TryLaterError(_STOPPING if self._is_stopping else BUSY)
        if not stay:
            stay = self._stays[table_id] = _Stay()
            stay.task = asyncio.create_task(self._keep(table_id, stay))
        return stay

    async def _keep(self, table_id: str, stay: _Stay) -> None:
        """Whatever goes wrong here stops no other table."""
        try:
            try:
                stay.table = table = await self._wake(table_id)
                stay.is_open.set()
                await first_of(table.serve(), stay.must_end.wait(), _until_idle(stay, table))
            except AbandonedError:
                stay.is_closing = True
            except Exception as error:
                self._refuse(table_id, stay, error)
            stay.must_end.set()
            await self._put_away(table_id, stay)
        except Exception as error:
            self._refuse(table_id, stay, error)
        finally:
            del self._stays[table_id]
            stay.is_open.set()

    async def _wake(self, table_id: str) -> ClubTable:
        room = await asyncio.to_thread(TableFile.read, table_path(table_id))
        return ClubTable(room, await asyncio.to_thread(read_game, room), self._services)

    async def _put_away(self, table_id: str, stay: _Stay) -> None:
        if table := stay.table:
            farewell = ClosedError(CLOSED) if stay.is_closing else stay.refusal or TryLaterError(_STOPPING)
            try:
                await table.put_away(farewell)
            finally:
                await table.close_its_log()
        if stay.is_closing:
            await asyncio.to_thread(move, table_path(table_id), folder("club/closed"))
            stay.refusal = ClosedError(CLOSED)

    def _refuse(self, table_id: str, stay: _Stay, error: Exception) -> None:
        problem = error.message if isinstance(error, HolotableError) else described(error)
        self._services.report(Message("Table {table}: {problem}", table=table_id, problem=problem))
        if isinstance(error, SaveError):
            stay.refusal = TryLaterError(for_a_visitor(error))
        else:
            stay.refusal = TryLaterError(problem) if stay.table else RefusedError(DAMAGED)


async def _until_idle(stay: _Stay, table: ClubTable) -> None:
    """It ends the stay in the same step, so that nobody comes in between."""
    while True:
        stay.was_left.clear()
        if stay.visitors:
            await stay.was_left.wait()
            continue
        await table.until(lambda: table.is_waiting and not table.is_sending)
        with suppress(TimeoutError):
            await asyncio.wait_for(stay.was_left.wait(), LINGER)
        if not (stay.visitors or stay.was_left.is_set()) and table.is_waiting and not table.is_sending:
            stay.must_end.set()
            return
