"""Running the screens in a real terminal, and leaving it usable however that ends."""

import asyncio
import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from threading import Timer
from types import FrameType
from typing import TYPE_CHECKING, Any, cast

from rich.console import Console
from textual.driver import Driver
from textual.worker import WorkerFailed

from holotable_core.engine.messages import Message
from holotable_core.engine.text import printable
from holotable_saves.preferences.settings import Speed
from holotable_tui import screens
from holotable_tui.app import HolotableApp
from holotable_tui.language import translated

if TYPE_CHECKING:
    from holotable_play.host.open_game import OpenGame
    from holotable_play.network.session import Session
    from holotable_replays.playback.timeline import Timeline

CRASHED = 70  # EX_SOFTWARE: 1 and 2 have other meanings.

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_GRACE = 2.0  # Seconds to restore a terminal, which may be gone.


class _GuardedApp(HolotableApp):
    crash: Exception | None = None
    stopped_by = 0
    leaving = False

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            from textual.drivers import win32

            from holotable_tui.terminal.parser import InputParser

            vars(win32)["XTermParser"] = InputParser  # Its driver has no other way to be given a parser.
            return super().get_driver_class()
        else:  # noqa: RET505 - so that mypy knows which system this is for
            from holotable_tui.terminal.unix import UnixDriver

            return UnixDriver

    def on_load(self) -> None:
        # Textual would print a crash with its local variables, which hold hands and the seed.
        self.error_console = Console(file=io.StringIO())
        loop = asyncio.get_running_loop()

        def stop(number: int, frame: FrameType | None) -> None:
            self.stopped_by = number
            backstop = Timer(_GRACE, os._exit, [128 + number])
            backstop.daemon = True
            backstop.start()
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.exit)

        for number in _SIGNALS:
            signal.signal(number, stop)
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _SIGNALS)

    def on_ready(self) -> None:
        gc.set_threshold(50_000)  # From the first frame on, each search for garbage must be short.

    def exit(self, *args: Any, **kwargs: Any) -> None:
        self.leaving = True
        super().exit(*args, **kwargs)

    def _handle_exception(self, error: Exception) -> None:  # Textual has no public way to hear of one.
        if not self.leaving:  # A screen that opens as the app ends fails, and does no harm.
            self.crash = self.crash or _cause_of(error)
        super()._handle_exception(error)


def _cause_of(error: Exception) -> Exception:
    """A worker and a group of tasks each wrap the error that stopped them."""
    if isinstance(error, WorkerFailed) and isinstance(error.error, Exception):
        return _cause_of(error.error)
    return _cause_of(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error


def open_home() -> int:
    return _run(None)


def open_table(open_game: "OpenGame", speed: str | None, seat: int | None = None) -> int:
    return _run(lambda app: app.open_table(open_game, seat), cast(Speed | None, speed))


def open_remote(session: "Session", speed: str | None) -> int:
    return _run(lambda app: app.open_remote(session, or_quit=True), cast(Speed | None, speed))


def open_replay(timeline: "Timeline", at: int | None, seat: int | None) -> int:
    return _run(lambda app: app.push_screen(screens.ReplayScreen(timeline, at or 0, seat)))


def open_calendar(day: date, speed: str | None) -> int:
    return _run(lambda app: app.push_screen(screens.CalendarScreen(day)), cast(Speed | None, speed))


def open_puzzles(folder: Path | None) -> int:
    return _run(lambda app: app.push_screen(screens.PuzzleSearchScreen(folder)))


def _run(opening: Callable[[HolotableApp], object] | None, speed: Speed | None = None) -> int:
    """Returns the exit status."""
    sys.setswitchinterval(0.0005)  # So that work in a thread soon gives way to a key.
    app = _GuardedApp(opening, speed)
    gc.freeze()  # Searching all that the imports made, for garbage, would hold up a key now and then.
    app.run()
    with suppress(OSError):  # The terminal may be gone.
        for news in dict.fromkeys(app.announced):
            print(printable(translated(Message("Note: {text}", text=news))), file=sys.stderr)
    if app.failure:
        raise app.failure
    if app.crash:
        place = traceback.extract_tb(app.crash.__traceback__)[-1]
        text = Message(
            "Holotable stopped because of a bug: {error} in {file}, line {line}.\n"
            "Your game is safe. Continue it with: holotable resume",
            error=type(app.crash).__name__,
            file=Path(place.filename).name,
            line=place.lineno or 0,
        )
        print(translated(text), file=sys.stderr)
        return CRASHED
    return 128 + app.stopped_by if app.stopped_by else 0
