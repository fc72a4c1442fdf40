"""A server's tables as a whole: opening one, and finding one by a code."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import lru_cache

from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_play.club.awake import CLOSED, AwakeTables, unreadable
from holotable_play.club.files import ClubFile, Summary, TableFile, plan_table, table_ids
from holotable_play.club.masters import Masters
from holotable_play.club.notices import Notices
from holotable_play.club.table import ClubTable, Services
from holotable_play.club.timekeeper import Timekeeper
from holotable_play.host.protocol import ClosedError, RefusedError, TryLaterError
from holotable_play.network.addresses import Address
from holotable_play.network.host_side.browsers import UNKNOWN
from holotable_play.network.links import fresh_code, is_same_code, table_id_in
from holotable_play.network.listening import ListeningSocket
from holotable_play.rate_limit import RateLimit
from holotable_saves.errors import FileError, RemoteError, SaveError
from holotable_saves.files.home import folder
from holotable_saves.files.locked_file import take_lock
from holotable_saves.library.remote_files import table_path

_BUSY = Message("A server is running on this folder already. Stop it, or use another.")

MOST_TABLES = 20_000
MOST_WATCHERS = 500  # At all the tables together, so that there is always room for the seats.

_OPENINGS = (300, 1.0)  # At once, and then each second.
_OPENINGS_FROM_ONE_ADDRESS = (30, 0.1)
_CROWD = 16

WRONG_CODE = Message(
    "This is not the club's link. It may be cut short, or have been replaced. Ask whoever runs the server."
)
_NOT_A_TABLE = Message(
    "This is the club's link, and not a table's. To open a table, give it to host --server."
)
_FULL = Message("The server has as many tables as it can take. Ask whoever runs it to remove some.")
_TOO_FAST = Message("Too many tables are being opened just now. Try again in a minute.")
_WATCHED = Message("Too many people are watching on this server. Try again later.")


class Club:
    """Only one can be open on a folder, or else `BusyError` is raised. `report` tells its operator."""

    pages_socket: ListeningSocket | None = None

    def __init__(
        self,
        report: Callable[[Message], None],
        *,
        listen: Address | None = None,
        url: str | None = None,
        ntfy: str | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        with ExitStack() as unless_it_works:
            self._lock = unless_it_works.enter_context(take_lock(folder("club") / "serve.lock", _BUSY))
            self.file = ClubFile.read()
            if listen:
                self.pages_socket = unless_it_works.enter_context(self._socket_for(listen))
                listen = listen._replace(port=self.pages_socket.port)
                self.file = self.file.saved(listen=listen, url=url or f"http://{listen.reachable}/")
            unless_it_works.pop_all()
        self.url, self.clock = self.file.url, clock
        self._report_once = lru_cache(maxsize=1_000)(lambda problem, hour: report(problem))
        self._masters = Masters()
        services = Services(
            self.url, clock, self._masters.think, Notices(ntfy) if ntfy else None, self.report
        )
        self.awake = AwakeTables(services)
        self.timekeeper = Timekeeper(self.awake, services)
        self._openings = RateLimit(*_OPENINGS)
        self._openings_from = lru_cache(maxsize=1_000)(lambda address: RateLimit(*_OPENINGS_FROM_ONE_ADDRESS))
        self._count: int | None = None  # Of the tables, once anyone has opened one.
        self._lists = 0

    def _socket_for(self, listen: Address) -> ListeningSocket:
        """Where any port will do, it is the last one if that is free, so that the links go on working."""
        if not listen.port and self.file.listen:
            with suppress(RemoteError):
                return ListeningSocket(listen._replace(port=self.file.listen.port), _CROWD)
        return ListeningSocket(listen, _CROWD)

    def report(self, problem: Message) -> None:
        """Once an hour at most, however often it happens."""
        self._report_once(problem, self.clock() // 3600)

    def has_code(self, code: str) -> bool:
        return is_same_code(code, self.file.code)

    async def replace_the_link(self) -> None:
        self.file = await asyncio.to_thread(self.file.saved, code=fresh_code())

    def say_goodbye(self) -> None:
        self.awake.say_goodbye()

    async def close(self) -> None:
        await self.awake.stop()
        await self._masters.close()
        if self.pages_socket:
            self.pages_socket.close_if_idle()
        self._lock.close()

    async def open_table(
        self,
        code: str,
        address: str,
        game: Game,
        players: Sequence[str],
        options: Mapping[str, str],
        opener: int | None,
    ) -> str:
        """Returns the code of the opener's seat or, if they have none, the table's."""
        if not self.has_code(code):
            raise RefusedError(WRONG_CODE)
        room = plan_table(game, players, options, opener, self.clock())
        if self._count is None or self._count >= MOST_TABLES:
            self._count = len(table_ids())
        if self._count >= MOST_TABLES:
            raise RefusedError(_FULL)
        if not (self._openings_from(address).spend() and self._openings.spend()):
            raise RefusedError(_TOO_FAST)
        self._count += 1
        try:
            await asyncio.to_thread(room.saved)
        except SaveError as error:
            self.report(error.message)
            raise
        return next(iter(room.pages.seat_codes.values()), room.pages.table_code)

    @asynccontextmanager
    async def visiting(self, code: str) -> AsyncIterator[ClubTable]:
        """Only a right code wakes a table. Raises `RefusedError`."""
        summary = await self.summary(code)
        watchers = awake.attendance.spectators if (awake := self.awake.get(summary.room.table_id)) else 0
        may_want_a_seat = watchers < len(summary.room.free_seats)
        if summary.seat is None and not may_want_a_seat:
            self._check_the_crowd()
        async with self.awake.holding(summary.room.table_id) as table:
            yield table

    @contextmanager
    def showing_a_list(self) -> Iterator[None]:
        """Whoever has the club's page open counts as a watcher."""
        self._check_the_crowd()
        self._lists += 1
        try:
            yield
        finally:
            self._lists -= 1

    def _check_the_crowd(self) -> None:
        if self.awake.watchers + self._lists >= MOST_WATCHERS:
            raise TryLaterError(_WATCHED)

    async def summary(self, code: str) -> Summary:
        """Of the table that a code is for. Raises `RefusedError`."""
        if not (table_id := table_id_in(code)):
            raise RefusedError(_NOT_A_TABLE if self.has_code(code) else UNKNOWN)
        table = self.awake.get(table_id)
        room = table.room if table else await asyncio.to_thread(self._read, table_id, code)
        if not (holders := room.pages.holders_of(code)):
            raise RefusedError(UNKNOWN)
        return Summary(code, room, table.wait if table else room.wait, room.browser_seat_of(holders[0]))

    async def summaries(self, codes: Iterable[str]) -> list[Summary]:
        """Of those that work. The tables that wait for their seat come first, and the finished ones last."""
        found = []
        for code in dict.fromkeys(codes):
            with suppress(RefusedError):
                found.append(await self.summary(code))
        return sorted(
            found, key=lambda each: (not each.is_own_turn, each.wait.winner is not None, -each.wait.since)
        )

    def _read(self, table_id: str, code: str) -> TableFile:
        if os.path.lexists(path := table_path(table_id)):
            try:
                return TableFile.read(path)
            except FileError as error:
                self.report(error.message)
                raise unreadable(error) from None
        with suppress(FileError):
            if TableFile.read(table_path(table_id, closed=True)).pages.holders_of(code):
                raise ClosedError(CLOSED)
        raise RefusedError(UNKNOWN)
