"""A limit on how fast the other side may send something."""

import asyncio
from time import monotonic


class RateLimit:
    """So much at once, and then so much a second."""

    def __init__(self, burst: float, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._at = burst, monotonic()

    def spend(self, amount: float = 1) -> bool:
        """False, and nothing is spent, if that is over the limit."""
        now = monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        if allowed := amount <= self._left:
            self._left -= amount
        return allowed

    async def wait(self) -> None:
        """Spend one, as soon as that is allowed."""
        while not self.spend():
            await asyncio.sleep(1 / self._rate)
