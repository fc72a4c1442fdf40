"""The time that events take on screen."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from holotable_saves.preferences.settings import Speed

TEMPOS: dict[Speed, float] = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
_FRAME = 0.05


class Pacer:
    """`tempo` multiplies every duration. `skip` cuts short whatever is under way."""

    def __init__(self, tempo: float, *, still: bool) -> None:
        self.tempo = tempo
        self.busy = False
        self._still = still  # Reduced motion: things pause, but don't move.
        self._skipped = asyncio.Event()

    def begin(self) -> None:
        self._skipped.clear()

    def skip(self) -> None:
        self._skipped.set()

    async def move(self, seconds: float, frame: Callable[[float], object]) -> None:
        start, duration = monotonic(), 0 if self._still else seconds * self.tempo
        while (elapsed := monotonic() - start) < duration and not self._skipped.is_set():
            frame(elapsed / duration)
            await self._wait(_FRAME)

    async def rest(self, seconds: float) -> None:
        await (self._wait(seconds * self.tempo) if self.tempo else asyncio.sleep(0))

    async def _wait(self, seconds: float) -> None:
        self.busy = True
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._skipped.wait()
        finally:
            self.busy = False
