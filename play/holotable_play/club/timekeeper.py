"""What a server does by itself: going on with interrupted tables, reminding, and closing old tables."""

import asyncio
from contextlib import suppress
from typing import NoReturn

from holotable_play.club.awake import AwakeTables
from holotable_play.club.files import TableFile, table_ids
from holotable_play.club.table import LIFETIME, Services, is_due
from holotable_play.host.protocol import RefusedError
from holotable_play.tasks import described
from holotable_saves.errors import FileError
from holotable_saves.library.remote_files import table_path

_LOOK_EVERY = 15 * 60  # Seconds.


class Timekeeper:
    def __init__(self, awake: AwakeTables, services: Services) -> None:
        self._awake, self._services = awake, services

    async def run(self) -> NoReturn:
        while True:
            try:
                await self.look_over_the_tables()
            except Exception as error:  # Or no reminder would ever come again.
                self._services.report(described(error))
            await asyncio.sleep(_LOOK_EVERY)

    async def look_over_the_tables(self) -> None:
        awake = {*self._awake}
        for table_id in [*await asyncio.to_thread(self._tables_to_wake, awake), *awake]:
            with suppress(RefusedError):
                if table_path(table_id).exists():  # It may have been removed meanwhile.
                    await self._look_at(table_id)

    def _tables_to_wake(self, awake: set[str]) -> list[str]:
        """By their files alone, one at a time. Those that were interrupted come first."""
        interrupted, due, now = [], [], self._services.clock()
        for table_id in {*table_ids()} - awake:
            try:
                room = TableFile.read(table_path(table_id))
            except FileError as error:
                self._services.report(error.message)
                continue
            if room.wait.log_size != room.log_size or not (room.wait.turn or room.free_seats):
                interrupted.append(table_id)
            elif now >= room.wait.since + LIFETIME or (
                self._services.notices and is_due(room, room.wait, now)
            ):
                due.append(table_id)
        return interrupted + due

    async def _look_at(self, table_id: str) -> None:
        async with self._awake.holding(table_id) as table:
            if self._services.clock() < table.wait.since + LIFETIME:
                await table.look_at_the_clock()
                return
        await self._awake.close(table_id)
