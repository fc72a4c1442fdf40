"""One window's connection, from its first message to its last."""

import asyncio
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import thread_time
from typing import NoReturn

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.games import GAMES
from holotable_core.language.translation import translated
from holotable_play.host.protocol import RefusedError
from holotable_play.network.host_side.browsers import Window
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.network.messages import Said
from holotable_play.network.session import checked_line
from holotable_play.rate_limit import RateLimit
from holotable_play.tasks import first_of
from holotable_saves.errors import SaveError
from holotable_web import messages
from holotable_web.messages import INVALID, Changes, Hello, Tap
from holotable_web.page import Page
from holotable_web.rendering import first_language
from holotable_web.sitting import CANNOT_SAVE, Sitting

_GREETING = 10.0  # Seconds.
_HEARTBEAT = 2.0  # Seconds of silence at most, so that a page soon knows when it has lost the host.
_TAPS = (200, 40)  # At once, and then each second. A key that is held down repeats more slowly.
_COSTLY = (10, 0.5)  # Of those, the ones that every other page must draw, or that send a whole game.
_WATCHERS_SHARE = 0.2  # Of the host's time, for all of them together.
_TOO_FAST = Message("That was too much at once. Wait a moment.")


async def visit(socket: WebSocket, hosting: Hosting, tempo: float, admit: Callable[[], None]) -> None:
    """`admit` is called once it has shown a code."""
    language = first_language(())
    with suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        try:
            hello = await asyncio.wait_for(_receive(socket), _GREETING)
            if not isinstance(hello, Hello):
                raise RefusedError(INVALID)
            language = first_language(hello.languages)
            window = hosting.browsers.enter(hello.code, hello.window, is_returning=hello.is_returning)
        except RefusedError as error:
            await _send(socket, Changes(farewell=translated(error.message, language)))
        else:
            admit()
            await _Visit(socket, hosting, window, language, tempo, hello.is_still).run()
        await socket.close()


async def _receive(socket: WebSocket) -> Hello | Tap:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return messages.decode(message.get("text") or "")


async def _send(socket: WebSocket, changes: Changes) -> None:
    await socket.send_text(msgspec.json.encode(changes, enc_hook=str).decode())


class _Visit:
    """Only its own task writes to it, and skips what is out of date, so a slow window delays no other."""

    def __init__(
        self, socket: WebSocket, hosting: Hosting, window: Window, language: str, tempo: float, is_still: bool
    ) -> None:
        self._socket, self._hosting, self._window = socket, hosting, window
        self._tempo, self._is_still = tempo, is_still
        self._page = Page(hosting, window, language)
        self._is_stale = asyncio.Event()
        self._costly = RateLimit(*_COSTLY)

    async def run(self) -> None:
        window = self._window
        try:
            if self._hosting.connections and not window.name:
                await self._hosting.browsers.arrivals.wait()
            await first_of(self._follow_each_game(), self._follow_the_people(), self._draw(), self._listen())
        except WebSocketDisconnect:
            raise
        except Exception as error:  # The game goes on. Nothing else would tell of it, as nothing is logged.
            place = traceback.extract_tb(error.__traceback__)[-1]
            window.farewell = Message(
                "A page stopped because of a bug: {error} in {file}, line {line}.",
                error=type(error).__name__,
                file=Path(place.filename).name,
                line=place.lineno or 0,
            )
            self._hosting.listener.tell(window.farewell)
        finally:
            self._hosting.browsers.leave(window)
        farewell = translated(window.farewell or "", self._page.language)
        await _send(self._socket, Changes(farewell=farewell, may_return=window.may_return))

    async def _follow_each_game(self) -> NoReturn:
        hosting = self._hosting
        while True:
            await hosting.until(lambda: hosting.connections)
            sitting = Sitting(hosting, self._window, self._tempo, self._is_still, self._is_stale.set)
            self._page.sitting = sitting
            await first_of(sitting.run(), hosting.until(sitting.is_past))

    async def _follow_the_people(self) -> None:
        """Most changes are moves, which the sitting shows in its own time."""
        hosting, hosted, before = self._hosting, self._hosting.hosted, None
        while not self._window.farewell:
            people = hosting.attendance, hosted.room, hosted.relay, {**hosted.wishes}, [*hosting.chat]
            if people != before:
                before = people
                self._is_stale.set()
            await hosting.change.wait()

    async def _draw(self) -> NoReturn:
        await asyncio.sleep(0)  # By then a game that is under way has given its question.
        self._is_stale.set()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT):
                    await self._is_stale.wait()
            began = thread_time()
            changes = self._page.changes() if self._is_stale.is_set() else Changes()
            self._is_stale.clear()
            rest = self._rest_after(began)
            await _send(self._socket, changes)
            await asyncio.sleep(rest)

    async def _listen(self) -> None:
        taps = RateLimit(*_TAPS)
        while taps.spend():
            message, rest = None, 0.0
            try:
                message = await _receive(self._socket)
                began = thread_time()
                await self._obey(message)
                rest = self._rest_after(began) if isinstance(message, messages.Replay) else 0
            except HolotableError as error:  # That of a disk names the host's folders.
                message = None
                self._window.notices.append(CANNOT_SAVE if isinstance(error, SaveError) else error.message)
            if not isinstance(message, messages.Confirm):  # The next scene answers that.
                self._is_stale.set()
            await asyncio.sleep(rest)  # Even none lets others go between messages that came together.
        self._window.farewell, self._window.may_return = _TOO_FAST, True

    def _rest_after(self, began: float) -> float:
        """As long as the work took. Watchers, however many, share a smaller part of the host's time."""
        watchers = self._hosting.attendance.spectators * (self._page.seat is None)
        return (thread_time() - began) * (watchers / _WATCHERS_SHARE or 1)

    async def _obey(self, message: Hello | Tap) -> None:
        hosting, page, seat = self._hosting, self._page, self._page.seat
        if self._window.farewell:
            return
        if isinstance(message, messages.Costly) and not self._costly.spend():
            raise RefusedError(_TOO_FAST)
        match message:
            case messages.Take(wanted, name):
                await hosting.browsers.take(self._window, wanted, name.strip())
            case messages.Rename(name) if seat is not None:
                await hosting.browsers.rename(seat, name)
            case messages.Say(text):
                if text := checked_line(text):
                    hosting.hosted.pass_on(Said("spectator" if seat is None else seat, text))
            case messages.Wish(game) if seat is not None and game in GAMES:
                hosting.wish_for(GAMES[game], seat)
            case messages.Show(panel):
                page.panel = "table" if panel == page.panel else panel
            case messages.Speak(language):
                page.speak(first_language([language]))
            case messages.Zoom():
                page.is_whole = not page.is_whole
            case Hello() | messages.Rename() | messages.Wish():
                raise RefusedError(INVALID)
            case _ if page.sitting:
                page.sitting.obey(message)
            case _:
                raise RefusedError(Message("The game has not begun."))
