"""The game that a host has now, from its lobby on. Its guests' server and its browser seats share it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from holotable_core.engine.chance import seed_commitment
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.engine.table import Table
from holotable_play.network.host_side.relay import Relay
from holotable_play.network.host_side.room import Room
from holotable_play.network.messages import PROTOCOL, Said, Stage, Welcome
from holotable_saves.library.remote_files import hosted_log, room_path
from holotable_saves.log.reader import read_log


@dataclass
class HostedGame:
    """Its session hears of it through the three functions."""

    room: Room
    changed: Callable[[], None]
    tell: Callable[[Message], None]
    pass_on: Callable[[Said], None]
    takes_days: bool = False  # On a server, someone who is away has not left.
    seed: str = ""  # It is stored only once the game begins.
    relay: Relay | None = None
    changing_the_room: asyncio.Lock = field(default_factory=asyncio.Lock)
    present: list[int | None] = field(default_factory=list)  # Each connection's seat. A watcher has none.
    onlookers: list[str] = field(default_factory=list)  # The watchers who had a seat in an earlier game.
    # By seat, the game that its player would like next. A terminal only asks for another, whichever it is.
    wishes: dict[int, str | None] = field(default_factory=dict)

    @property
    def commitment(self) -> str:
        return seed_commitment(self.seed)

    @property
    def table(self) -> Table | None:
        return self.relay.table if self.relay else None

    def earlier_game(self, commitment: str | None) -> Table | None:
        """For a terminal that missed the end of the game before a rematch."""
        if (game_id := self.room.earlier.get(str(commitment))) and (log := hosted_log(room_path(game_id))):
            with suppress(HolotableError):
                return read_log(log).valid_table()
        return None

    def welcome(self, seat: int | None, commitment: str, table: Table | None) -> Welcome:
        """What a terminal is first told, of this game or of an earlier one."""
        room = self.room
        game, names = (table.game.name, table.started.names) if table else (room.game, room.names)
        return Welcome(
            protocol=PROTOCOL,
            id=str(table.started.id) if table else room.id,
            game=game,
            names=names,
            host=next(iter(room.own_seats), None) if names == room.names else None,
            seat=seat,
            commitment=commitment,
            stage=self._stage_of(table),
        )

    def _stage_of(self, table: Table | None) -> Stage:
        if table is not self.table:
            return "earlier"
        if table and table.is_over:
            return "abandoned" if table.is_abandoned else "over"
        return "playing" if table else "lobby"

    async def keep(self, room: Room) -> None:
        """On disk first. The caller holds `changing_the_room`."""
        writing = asyncio.get_running_loop().run_in_executor(None, room.saved)
        try:
            await asyncio.shield(writing)
        finally:  # Even if this is cancelled, the thread isn't, and a later write must not come before it.
            await asyncio.wait([writing])
            self.room = self.room if writing.exception() else writing.result()


def seat_in(earlier: Table, name: str | None) -> int | None:
    """In an earlier game, someone may have sat elsewhere, or not at all."""
    names = earlier.started.names
    return names.index(name) if name in names else None
