"""One of a server's tables while it is in memory: a host with no seat, for a game that may take days."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, NoReturn, cast

from msgspec.structs import replace

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.language.translation import translated
from holotable_play.club.files import DAY, UNSETTLED, TableFile, Wait
from holotable_play.club.notices import Notices
from holotable_play.host.host import Think
from holotable_play.host.open_game import OpenGame
from holotable_play.host.protocol import ClosedError, RefusedError
from holotable_play.network.host_side.browsers import Window
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.next_game import agreed_game
from holotable_play.network.messages import Revoked, Said
from holotable_play.network.session import Session
from holotable_play.tasks import first_of
from holotable_saves.errors import FileError

REMINDER, WEEK, LIFETIME = 2 * DAY, 7 * DAY, 90 * DAY

_REMARKS_KEPT = 30
_NOTES_GATHER = 1.0  # Seconds, so that a quick exchange is one write.


class Services(NamedTuple):
    """What a server gives each of its tables."""

    url: str
    clock: Callable[[], float]
    think: Think
    notices: Notices | None
    report: Callable[[Message], None]  # To its operator.


def is_due(room: TableFile, wait: Wait, now: float) -> int:
    """Which notice the player who is asked should get if they are away: 1, 2 for the reminder, or none."""
    is_subscribed = wait.asked is not None and room.code_of(wait.asked) in room.subscribers
    notice = 1 + (now >= wait.since + REMINDER)
    return notice if is_subscribed and notice > wait.notices else 0


def read_game(room: TableFile) -> OpenGame | None:
    """Raises `HolotableError` if the table or its log is damaged."""
    room.check()
    if not (room.has_begun or room.log_size):
        return None
    game = OpenGame.resume(room.log_path)
    if (game.table.started.id, game.table.started.names) != (room.id, room.names):
        game.close()
        raise FileError(Message("This is the log of another game. Put the right one back."), room.log_path)
    return game


class ClubTable(Hosting):
    """Its file is written when it goes to sleep, and not for each move, which the log has."""

    takes_days = True

    def __init__(self, room: TableFile, game: OpenGame | None, services: Services) -> None:
        self._services, self.offers_notices = services, services.notices is not None
        self._wait = room.wait
        self._witness: Window | None = None  # It has shown this turn to its player.
        self._has_tried = False  # To send the notice that is due.
        self._a_notice_is_due, self._has_notes = asyncio.Event(), asyncio.Event()
        super().__init__(room, game, url=services.url, think=services.think)
        self.hosted.wishes = dict(room.wishes) if self.is_over else {}
        for remark in room.remarks:
            self._pass_on(remark)

    @property
    def room(self) -> TableFile:
        return cast(TableFile, self.hosted.room)

    @property
    def wait(self) -> Wait:
        has_seen_it = self._witness is not None and not self._witness.is_lost
        return replace(self._wait, notices=max(self._wait.notices, int(has_seen_it)))

    @property
    def is_waiting(self) -> bool:
        """Whether nothing more happens until a person comes."""
        is_finished = self.is_over and not agreed_game(self.hosted)
        is_in_the_lobby = not self.has_begun and bool(self.room.free_seats)
        return self._wait.asked is not None or is_finished or is_in_the_lobby

    @property
    def is_sending(self) -> bool:
        return self._a_notice_is_due.is_set()

    async def serve(self) -> None:
        """Until it is cancelled. No move waits for a notice."""
        await first_of(self.run(), self._send_each_notice(), self._save_each_note())

    async def look_at_the_clock(self) -> None:
        """Returns once any notice that is due has been tried."""
        self._has_tried = False
        self._changed()
        await self.until(lambda: not self.is_sending)

    # Absent players

    def absent_guests(self) -> list[int]:
        return self.awaited if self._services.clock() >= self._wait.since + WEEK else []

    def why_no_bot(self) -> Message:
        return Session.why_no_bot(self)

    def topic_of(self, seat: int) -> str | None:
        notices, code = self._services.notices, self.room.code_of(seat)
        return notices.topic(code) if notices and code in self.room.subscribers else None

    async def subscribe(self, seat: int, language: str | None) -> None:
        if not self.offers_notices:
            await super().subscribe(seat, language)
        async with self.hosted.changing_the_room:
            languages = self.room.subscribers | {self.room.code_of(seat): language}
            await self._save(subscribers={code: each for code, each in languages.items() if each})
        self._changed()

    @property
    def _notice_due(self) -> int:
        is_looking = self._window_of(self._wait.asked) is not None
        if is_looking or self._has_tried or not self.offers_notices:
            return 0
        return is_due(self.room, self.wait, self._services.clock())

    def _window_of(self, seat: int | None) -> Window | None:
        name = "" if seat is None else self.names[seat]
        return next(
            (each for each in self.browsers.windows if each.name == name and not each.is_hidden), None
        )

    async def _send(self, notice: int) -> None:
        wait, services, self._has_tried = self._wait, self._services, True
        assert services.notices
        assert wait.asked is not None
        code = self.room.code_of(wait.asked)
        text = Message("It is your turn in {game}.", game=self.game.title)
        if notice > 1:
            text = Message("{game} is still waiting for your move.", game=self.game.title)
        await services.notices.send(code, translated(text, self.room.subscribers[code]), services.url)
        if self._wait.turn == wait.turn:
            self._wait = replace(self._wait, notices=notice)

    async def _send_each_notice(self) -> NoReturn:
        while True:
            await self._a_notice_is_due.wait()
            while notice := self._notice_due:
                with self._reporting():
                    await self._send(notice)
                    await self.save()
            self._a_notice_is_due.clear()
            self._changed()

    # Its file

    async def _save_each_note(self) -> NoReturn:
        """The chat and the wishes, which no log has."""
        while True:
            await self._has_notes.wait()
            await asyncio.sleep(_NOTES_GATHER)
            self._has_notes.clear()
            if self._notes != (self.room.remarks, self.room.wishes):
                await self.try_to_save()

    @property
    def _notes(self) -> tuple[tuple[Said | Revoked, ...], dict[int, str | None]]:
        return tuple(self.remarks)[-_REMARKS_KEPT:], {**self.hosted.wishes}

    async def try_to_save(self) -> bool:
        with self._reporting():
            await self.save()
            return True
        return False

    async def save(self) -> None:
        async with self.hosted.changing_the_room:
            await self._save()

    async def _save(self, **changes: Any) -> None:
        wait = replace(self.wait, log_size=self.room.log_size if self.is_waiting else UNSETTLED)
        remarks, wishes = self._notes
        if (room := replace(self.room, wait=wait, remarks=remarks, wishes=wishes, **changes)) != self.room:
            await self.hosted.keep(room)

    async def put_away(self, farewell: RefusedError) -> None:
        """Once `serve` has ended."""
        self.offers_notices = False
        self._a_notice_is_due.clear()
        self.browsers.close(farewell)
        self._changed()
        if relay := self.hosted.relay:
            await relay.host.settled()
            relay.host.stop()
            await asyncio.to_thread(relay.game.close)
        self._changed()
        if not isinstance(farewell, ClosedError):
            await self.save()

    def wish_for(self, game: Game | None, seat: int) -> None:
        super().wish_for(game, seat)
        self._has_notes.set()

    def _pass_on(self, said: Said | Revoked) -> None:
        super()._pass_on(said)
        self._has_notes.set()

    # Following the game

    def _changed(self) -> None:
        table, asked = self._table, self.asked
        # A seat that goes to a bot is no move, and changes nothing for whoever is asked.
        moves = len(table.history) - sum(map(bool, table.bots)) if table else len(self.room.pages.seat_codes)
        if (turn := f"{self.room.id}:{table is not None:d}:{moves}") != self._wait.turn:
            self._wait, self._witness, self._has_tried = Wait(self._services.clock(), turn), None, False
        self._wait = replace(self._wait, asked=asked, winner=table.winner if table else None)
        self._witness = self._window_of(asked) or self._witness
        if self._notice_due:
            self._a_notice_is_due.set()
        super()._changed()

    def report(self, problem: Message) -> None:
        self._services.report(Message("Table {table}: {problem}", table=self.room.table_id, problem=problem))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except HolotableError as error:
            self.report(error.message)
