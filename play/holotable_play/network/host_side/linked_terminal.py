"""The host's end of a terminal that came by a link: a window like a page's, and a guest's messages."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Protocol

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.games import game_named
from holotable_core.language.catalogues import language_named
from holotable_play.host.protocol import (
    Choose,
    Command,
    HandOver,
    MakeThrow,
    RefusedError,
    TryLaterError,
    for_a_visitor,
)
from holotable_play.network.host_side.browsers import Window
from holotable_play.network.host_side.hosted_game import seat_in
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.host_side.peer import RecordStream
from holotable_play.network.host_side.relay import Relay
from holotable_play.network.messages import (
    PROTOCOL,
    Ahead,
    Checked,
    Farewell,
    FromGuest,
    GarbageError,
    Say,
    decode,
    from_guest,
)
from holotable_play.network.requests import Enter, SeatABot, Seated, Sorry, Standing, Subscribe, Take
from holotable_play.people import Attendance
from holotable_play.rate_limit import RateLimit
from holotable_play.tasks import first_of
from holotable_saves.errors import SaveError


class Line(Protocol):
    async def receive(self) -> str: ...

    async def send(self, message: object) -> None: ...


async def take_a_seat(hosting: Hosting, request: Take) -> Seated:
    """Raises `HolotableError`."""
    browsers, hosted = hosting.browsers, hosting.hosted
    window = browsers.enter(request.code, request.window, is_returning=bool(request.window))
    try:
        if request.seat is not None and not window.name:
            await browsers.take(window, request.seat)
        welcome = hosted.welcome(browsers.seat_of(window), hosted.commitment, hosted.table)
        return Seated(window.code, browsers.pages.table_code, hosting.takes_days, welcome)
    finally:
        browsers.leave(window)


def window_for(hosting: Hosting, request: Enter) -> Window:
    """Raises `RefusedError`. One that has come for a rematch only leaves its wish, until that begins."""
    room, names = hosting.room, hosting.browsers.pages.holders_of(request.code)
    if names and request.after == room.id:
        if (seat := room.browser_seat_of(names[0])) is not None and seat not in hosting.hosted.wishes:
            hosting.wish_for(None, seat)
        raise TryLaterError(Message("Waiting for the others to agree on the next game."))
    return hosting.browsers.enter(request.code, request.window, is_returning=request.is_returning)


class LinkedTerminal:
    def __init__(self, line: Line, hosting: Hosting, window: Window, request: Enter) -> None:
        self._line, self._hosting, self._window = line, hosting, window
        hosted = hosting.hosted
        self._earlier = hosted.earlier_game(request.commitment)
        self._commitment = str(request.commitment) if self._earlier else hosted.commitment
        self._seat = (
            seat_in(self._earlier, window.name) if self._earlier else hosting.browsers.seat_of(window)
        )
        self._records = RecordStream(self._seat)
        self._sent: dict[type, object] = {}
        self._heard = hosting.remarks[-1] if hosting.remarks and request.is_returning else None

    async def run(self) -> None:
        """Until it is dismissed, or its game is followed by another. Raises `RefusedError`."""
        hosted = self._hosting.hosted
        if not self._window.name:
            await self._hosting.browsers.arrivals.wait()
        await self._line.send(hosted.welcome(self._seat, self._commitment, self._earlier or hosted.table))
        await first_of(self._keep_informed(), self._listen())

    @property
    def _is_current(self) -> bool:
        return self._commitment == self._hosting.hosted.commitment

    async def _keep_informed(self) -> None:
        while self._earlier or self._is_current:
            change = self._hosting.change
            for message in [*self._news()]:
                await self._line.send(message)
            if self._window.farewell:
                raise self._window.farewell
            await change.wait()
        await self._line.send(Farewell(PROTOCOL, "rematch"))

    def _news(self) -> Iterator[object]:
        hosting, seat = self._hosting, self._seat
        if self._earlier:
            yield from self._if_new(
                Attendance(tuple(["bot" if bot else "away" for bot in self._earlier.bots]), 0)
            )
            yield from self._records.news(self._earlier)
            return
        seats = hosting.room.free_seats, hosting.overdue_for(seat), hosting.hosted.wishes
        free, overdue, wishing = map(tuple, seats)
        notices = (False, None) if seat is None else (hosting.offers_notices, hosting.topic_of(seat))
        if not self._window.farewell:
            yield from self._if_new(Standing(free, overdue, wishing, *notices))
            yield from self._if_new(hosting.attendance)
        if table := hosting.hosted.table:
            yield from self._records.news(table)
        unheard = [*takewhile(lambda each: each is not self._heard, reversed(hosting.remarks))]
        self._heard = next(iter(unheard), self._heard)
        yield from reversed(unheard)
        while self._window.notices:
            yield Sorry(str.__str__(self._window.notices.pop(0)), "notice")

    def _if_new(self, message: object) -> Iterator[object]:
        if self._sent.get(type(message)) != message:
            self._sent[type(message)] = message
            yield message

    async def _listen(self) -> None:
        """Whatever doesn't move the game on is taken in only slowly."""
        patience = RateLimit(10, 1)
        kinds = from_guest(game_named(self._hosting.room.game)) | SeatABot | Subscribe
        while True:
            try:
                if await self._obey(decode(await self._line.receive(), kinds)):
                    continue
            except GarbageError:
                raise RefusedError(Message("It was not a valid message.")) from None
            except HolotableError as error:
                self._tell_of(error)
            await patience.wait()

    def _tell_of(self, error: HolotableError) -> None:
        self._window.notices.append(for_a_visitor(error))
        self._hosting.hosted.changed()

    async def _until_saved(self, relay: Relay, command: Command) -> None:
        for attempt in count():
            try:
                await relay.obey(self._seat, command)
                return
            except SaveError as error:
                if not attempt:
                    self._tell_of(error)
                await relay.wait_for_the_disk(error)

    async def _obey(self, message: FromGuest | SeatABot | Subscribe) -> bool:
        """Whether it was a move."""
        hosting, relay, seat = self._hosting, self._hosting.hosted.relay, self._seat
        if self._window.farewell or not self._is_current:
            return False
        match message:
            case Say(text):
                hosting.say_for(seat, text)
            case Checked(False) | Ahead() if seat is not None:
                hosting.report(Message("A terminal's copy of this game differs from the log."))
            case SeatABot(absent, bot) if seat is not None:
                await hosting.seat_a_bot_for(absent, bot, asked_by=seat)
            case Subscribe(language) if seat is not None:
                await hosting.subscribe(seat, language and language_named(language))
            case Choose() | MakeThrow() | HandOver() if relay:
                if message.n != relay.table.latest and not isinstance(message, HandOver):
                    return False  # It is late, or sent again, and the game's news is on its way.
                await self._until_saved(relay, message)
                return True
            case Checked() | Ahead():
                pass
            case _:
                raise GarbageError
        return False
