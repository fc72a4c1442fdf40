"""The tables that are in memory. One wakes when it is needed, and sleeps again once it only waits."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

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
_DAMAGED = Message("This table's files are damaged, and are kept as they are. Tell whoever runs the server.")
BUSY = Message("The server has as many tables in play as it can take. Try again in a moment.")
_STOPPING = Message("The server has stopped. The game is saved, and goes on here once it is back.")


def unreadable(error: Exception) -> RefusedError:
    """What a table's players are told. The system may only have refused for a moment."""
    if isinstance(cause := error.__context__, OSError) and not isinstance(cause, FileNotFoundError):
        return TryLaterError(Message("The server can't read this table just now. Nothing is lost."))
    return RefusedError(_DAMAGED)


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

    def __iter__(self) -> Iterator[str]:
        return iter(self._stays)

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
        if stay.refusal and not isinstance(stay.refusal, ClosedError):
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
            if isinstance(stay.refusal, ClosedError):
                raise ClosedError(CLOSED)
        if self._is_stopping or (not stay and len(self) >= MOST_AWAKE):
            raise TryLaterError(_STOPPING if self._is_stopping else BUSY)
        if not stay:
            stay = self._stays[table_id] = _Stay()
            stay.task = asyncio.create_task(self._keep(table_id, stay))
        return stay

    async def _keep(self, table_id: str, stay: _Stay) -> None:
        """Whatever goes wrong here stops no other table."""
        with self._refusing(table_id, stay), suppress(AbandonedError):
            room = await asyncio.to_thread(TableFile.read, table_path(table_id))
            stay.table = ClubTable(room, await asyncio.to_thread(read_game, room), self._services)
            stay.is_open.set()
            await first_of(stay.table.serve(), stay.must_end.wait(), _until_idle(stay, stay.table))
        stay.must_end.set()
        if stay.is_closing or (stay.table and stay.table.is_abandoned):
            with self._refusing(table_id, stay):
                if stay.table:
                    await stay.table.abandon()
                await asyncio.to_thread(move, table_path(table_id), folder("club/closed"))
                stay.refusal = ClosedError(CLOSED)
        if stay.table:
            with self._refusing(table_id, stay):
                await stay.table.put_away(stay.refusal or TryLaterError(_STOPPING))
        del self._stays[table_id]
        stay.is_open.set()

    @contextmanager
    def _refusing(self, table_id: str, stay: _Stay) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            problem = described(error)
            self._services.report(Message("Table {table}: {problem}", table=table_id, problem=problem))
            if isinstance(error, SaveError):
                stay.refusal = TryLaterError(for_a_visitor(error))
            else:
                stay.refusal = TryLaterError(problem) if stay.table else unreadable(error)


async def _until_idle(stay: _Stay, table: ClubTable) -> None:
    """And until its file is saved, or it would forget the notices that it has sent."""

    def is_idle() -> bool:
        return not stay.visitors and table.is_waiting and not table.is_sending

    while True:
        while stay.visitors:
            stay.was_left.clear()
            await stay.was_left.wait()
        await table.until(lambda: table.is_waiting and not table.is_sending)
        await asyncio.sleep(LINGER)
        if is_idle() and await table.try_to_save() and is_idle():
            stay.must_end.set()  # In the same step, so that nobody comes in between.
            return
