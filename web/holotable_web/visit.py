"""One window's connection, from its first message to its last."""

import asyncio
from contextlib import suppress
from time import thread_time
from typing import NoReturn

from starlette.websockets import WebSocketDisconnect

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.games import GAMES
from holotable_core.language.translation import translated
from holotable_play.club.club import Club
from holotable_play.host.protocol import RefusedError, TryLaterError, for_a_visitor
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.links import is_for_a_table
from holotable_play.rate_limit import RateLimit
from holotable_play.tasks import described, first_of
from holotable_web import messages
from holotable_web.club_page import ClubPage
from holotable_web.line import GREETING, HEARTBEAT, Line
from holotable_web.messages import INVALID, TOO_FAST, Changes, Hello, Tap
from holotable_web.page import Page
from holotable_web.rendering import first_language
from holotable_web.sitting import Sitting

_TAPS = (200, 40)  # At once, and then each second. A key that is held down repeats more slowly.
_COSTLY = (10, 0.5)  # Of those, the ones that every other page must draw, or that send a whole game.
_WATCHERS_SHARE = 0.2  # Of the host's time, for all of them together.


async def visit(line: Line, venue: Hosting | Club, tempo: float) -> None:
    language = first_language(())
    try:
        hello = messages.decode(await asyncio.wait_for(line.receive(), GREETING))
        if not isinstance(hello, Hello):
            raise RefusedError(INVALID)
        language = first_language(hello.languages)
        if isinstance(venue, Club) and not is_for_a_table(hello.code):
            return await ClubPage(line, venue, hello).run()
        async with venue.visiting(hello.code) as hosting:
            await _Visit(line, hosting, hello, tempo).run()
    except RefusedError as error:
        await line.send(_farewell(error, language))


def _farewell(error: RefusedError, language: str) -> Changes:
    return Changes(farewell=translated(error.message, language), may_return=isinstance(error, TryLaterError))


class _Visit:
    """Only its own task writes to it, and skips what is out of date, so a slow window delays no other."""

    def __init__(self, line: Line, hosting: Hosting, hello: Hello, tempo: float) -> None:
        self._line, self._hosting, self._tempo, self._is_still = line, hosting, tempo, hello.is_still
        self._window = hosting.browsers.enter(
            hello.code, hello.window, is_returning=hello.is_returning, is_hidden=hello.is_hidden
        )
        self._page = Page(hosting, self._window, first_language(hello.languages))
        self._is_stale = asyncio.Event()
        self._costly = RateLimit(*_COSTLY)
        line.admit()

    async def run(self) -> None:
        window = self._window
        try:
            if self._hosting.has_begun and not window.name:
                await self._hosting.browsers.arrivals.wait()
            await first_of(self._follow_each_game(), self._follow_the_people(), self._draw(), self._listen())
        except WebSocketDisconnect:
            raise
        except Exception as error:  # The game goes on. Nothing else would tell of it, as nothing is logged.
            window.farewell = RefusedError(described(error))
            self._hosting.report(window.farewell.message)
        finally:
            self._hosting.browsers.leave(window, is_lost=self._line.is_lost)
        assert window.farewell
        await self._line.send(_farewell(window.farewell, self._page.language))

    async def _follow_each_game(self) -> NoReturn:
        hosting = self._hosting
        while True:
            await hosting.until(lambda: hosting.has_begun)
            sitting = Sitting(hosting, self._window, self._tempo, self._is_still, self._is_stale.set)
            self._page.sitting = sitting
            self._is_stale.set()
            await first_of(sitting.run(), hosting.until(sitting.is_past))

    async def _follow_the_people(self) -> None:
        """Most changes are moves, which the sitting shows in its own time."""
        hosting, hosted, before = self._hosting, self._hosting.hosted, None
        while not self._window.farewell:
            people = (
                hosting.attendance,
                hosted.room,
                hosted.relay,
                {**hosted.wishes},
                [*hosting.chat],
                hosting.overdue_for(self._page.seat),
            )
            if people != before:
                before = people
                self._is_stale.set()
            await hosting.change.wait()

    async def _draw(self) -> NoReturn:
        await asyncio.sleep(0)  # By then a game that is under way has given its question.
        self._is_stale.set()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await self._is_stale.wait()
            if self._page.is_between_games:  # The lobby would only flash by.
                self._is_stale.clear()
                continue
            began = thread_time()
            changes = self._page.changes() if self._is_stale.is_set() else Changes()
            self._is_stale.clear()
            rest = self._rest_after(began)
            await self._line.send(changes)
            await asyncio.sleep(rest)

    async def _listen(self) -> None:
        taps = RateLimit(*_TAPS)
        while taps.spend():
            message, rest = None, 0.0
            try:
                message = messages.decode(await self._line.receive())
                began = thread_time()
                await self._obey(message)
                rest = self._rest_after(began) if isinstance(message, messages.Replay) else 0
            except HolotableError as error:
                message = None
                self._window.notices.append(for_a_visitor(error))
            if not isinstance(message, messages.Confirm):  # The next scene answers that.
                self._is_stale.set()
            await asyncio.sleep(rest)  # Even none lets others go between messages that came together.
        self._window.farewell = TryLaterError(TOO_FAST)

    def _rest_after(self, began: float) -> float:
        """As long as the work took. Watchers, however many, share a smaller part of the host's time."""
        watchers = self._hosting.attendance.spectators * (self._page.seat is None)
        return (thread_time() - began) * (watchers / _WATCHERS_SHARE or 1)

    async def _obey(self, message: Hello | Tap) -> None:
        hosting, page, seat = self._hosting, self._page, self._page.seat
        if self._window.farewell:
            return
        if isinstance(message, messages.Costly) and not self._costly.spend():
            raise RefusedError(TOO_FAST)
        match message:
            case messages.Take(wanted, name):
                await hosting.browsers.take(self._window, wanted, name.strip())
            case _ if isinstance(message, messages.FromAPlayer) and seat is not None:
                await self._obey_a_player(seat, message)
            case messages.Say(text):
                hosting.say_for(seat, text)
            case messages.Hide(is_hidden):
                self._window.is_hidden = is_hidden
                hosting.hosted.changed()
            case messages.Show(panel):
                page.panel = "table" if panel == page.panel else panel
            case messages.Speak(language):
                page.speak(first_language([language]))
            case messages.Zoom():
                page.is_whole = not page.is_whole
            case _ if isinstance(message, Hello | messages.Open | messages.FromAPlayer):
                raise RefusedError(INVALID)
            case _ if page.sitting:
                page.sitting.obey(message)
            case _:
                raise RefusedError(Message("The game has not begun."))

    async def _obey_a_player(self, seat: int, message: Tap) -> None:
        hosting, page = self._hosting, self._page
        match message:
            case messages.Rename(name):
                await hosting.browsers.rename(seat, name)
            case messages.Wish(game) if game in GAMES:
                hosting.wish_for(GAMES[game], seat)
            case messages.Subscribe(is_wanted):
                await hosting.subscribe(seat, page.language if is_wanted else None)
                page.panel = "notices"
            case messages.SeatABot(absent):
                await hosting.seat_a_bot_for(absent, "padawan", asked_by=seat)
            case _:
                raise RefusedError(INVALID)
