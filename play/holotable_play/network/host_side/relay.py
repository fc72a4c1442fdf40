"""A hosted game that has begun: it passes the guests' chain links and commands to its `Host`."""

import asyncio
from collections.abc import Callable
from time import monotonic

from holotable_core.engine.messages import Message
from holotable_play.host.host import Host, Think
from holotable_play.host.open_game import OpenGame
from holotable_play.host.protocol import Command, HandOver
from holotable_play.network.hash_chains import HeldChainLinks
from holotable_play.network.messages import ChainLinks
from holotable_saves.errors import SaveError

_TRY_SAVING_AGAIN = 1.0  # Seconds.


class Relay:
    """`changed` hears of each new record, and `tell` of a disk that refuses one."""

    def __init__(
        self, game: OpenGame, think: Think, changed: Callable[[], None], tell: Callable[[Message], None]
    ) -> None:
        self.game, self.table, self.host = game, game.table, Host(game, think)
        self.links = HeldChainLinks(game.table)
        self.moved_at = monotonic()
        self._changed, self._tell = changed, tell
        self._cannot_save = False
        self._one_at_a_time = asyncio.Lock()

    async def run(self) -> None:
        """To the end of the game. It never waits for a screen, since the others would have to wait too."""
        told = None
        while True:
            if told != self.table.latest:
                told, self.moved_at, self._cannot_save = self.table.latest, monotonic(), False
                self._changed()
            if self.table.is_over:
                return
            try:
                await self.host.advance()
            except SaveError as error:
                await self.wait_for_the_disk(error)

    async def wait_for_the_disk(self, error: SaveError) -> None:
        if not self._cannot_save:
            self._cannot_save = True
            self._tell(error.message)
        await asyncio.sleep(_TRY_SAVING_AGAIN)

    async def take_links(self, seat: int | None, message: ChainLinks) -> bool:
        """Whether any is new. Raises `WrongChainLinkError`."""
        async with self._one_at_a_time:
            await self.host.settled()
            is_new = self.links.add(seat, message)
            if self.links.complete_a_draw:
                await self._record_links()
            return is_new

    async def obey(self, seat: int | None, command: Command) -> None:
        async with self._one_at_a_time:
            if isinstance(command, HandOver) and seat is not None:
                await self._record_links()  # A chain link that has been released must still be used.
            await self.host.obey(seat, command)

    def close(self) -> None:
        self.host.stop()
        self.game.close()

    async def _record_links(self) -> None:
        await self.host.settled()
        if not self.table.is_over and (record := self.links.record()):
            await self.host.record(record)
            self.links.clear()
            self._changed()
