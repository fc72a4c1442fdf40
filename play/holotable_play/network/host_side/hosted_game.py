"""The game that a host has now, from its lobby on. Its guests' server and its browser seats share it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from holotable_core.engine.chance import seed_commitment
from holotable_core.engine.messages import Message
from holotable_core.engine.table import Table
from holotable_play.network.host_side.relay import Relay
from holotable_play.network.host_side.room import Room
from holotable_play.network.messages import Said


@dataclass
class HostedGame:
    """Its session hears of it through the three functions."""

    room: Room
    changed: Callable[[], None]
    tell: Callable[[Message], None]
    pass_on: Callable[[Said], None]
    seed: str = ""  # It is stored only once the game begins.
    relay: Relay | None = None
    changing_the_room: asyncio.Lock = field(default_factory=asyncio.Lock)
    present: list[int | None] = field(default_factory=list)  # Each connection's seat. A watcher has none.
    onlookers: list[str] = field(default_factory=list)  # The watchers who had a seat in an earlier game.
    # By seat, the game that its player would like next. A guest can only ask for another, whichever it is.
    wishes: dict[int, str | None] = field(default_factory=dict)

    @property
    def commitment(self) -> str:
        return seed_commitment(self.seed)

    @property
    def table(self) -> Table | None:
        return self.relay.table if self.relay else None

    async def keep(self, room: Room) -> None:
        """On disk first. The caller holds `changing_the_room`."""
        self.room = await asyncio.to_thread(room.saved)
