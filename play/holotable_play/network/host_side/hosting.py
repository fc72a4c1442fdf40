"""The host's side of a game across machines, from the lobby to a rematch."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import NoReturn

from msgspec.structs import replace

from holotable_core.engine.events import Abandoned
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, listed, sentences
from holotable_core.engine.names import shown_name
from holotable_core.games import game_named
from holotable_play.host.open_game import OpenGame, fresh_id
from holotable_play.host.protocol import HandOver, RefusedError
from holotable_play.network.addresses import own_hosts
from holotable_play.network.host_side.relay import Relay
from holotable_play.network.host_side.room import Room
from holotable_play.network.host_side.server import Server
from holotable_play.network.messages import Said
from holotable_play.network.session import LOG_WAIT, PATIENCE, Session
from holotable_play.people import Attendance
from holotable_saves.errors import AbandonedError
from holotable_saves.library.saved_games import name_in_command

SHORT_WAIT = 5.0  # Seconds. A guest who is waiting for the host calls more often than that.
ABANDONED = Message("The game is abandoned, and its hands and seed can now be seen.")


class Hosting(Session):
    """It listens from the moment that it is made. Without a `game` that has begun, it opens the lobby."""

    game: Game
    is_host = True

    def __init__(self, room: Room, game: OpenGame | None = None) -> None:
        super().__init__()
        self.game, self.names, self.seats = game_named(room.game), room.names, room.own_seats
        if game and not game.table.is_over:  # It may have been killed just as the game began.
            room = replace(room, owed=tuple(sorted(room.keys)))
        self._server = Server(room, self._changed, self._tell, self._hear)
        self.invitations = self._server.room.invitations()
        self._was_over = game is not None and game.table.is_over
        self.log_wait = LOG_WAIT
        if game:
            self._take_up(game)
        self._changed()

    @property
    def file(self) -> OpenGame:
        assert self._server.relay
        return self._server.relay.game

    @property
    def save_name(self) -> str:
        return name_in_command(self.file.path) if self._table else self._server.room.id

    @property
    def has_log(self) -> bool:
        return self.is_over

    @property
    def owed(self) -> tuple[int, ...]:
        return self._server.room.owed

    async def run(self) -> NoReturn:
        server = self._server
        async with server.serving():
            self._offer_other_addresses()
            while True:
                await self.until(lambda: server.relay or server.claims.keys() == server.room.tokens.keys())
                await (server.relay or await self._begin()).run()
                if self.is_abandoned:
                    await self.deliver_the_log()
                    raise AbandonedError(abandoned(self._server.room, self.save_name))
                await self.until(lambda: not self.is_over)  # A rematch.

    @property
    def expected(self) -> list[int]:
        """Those who are owed the log and worth waiting for. One whose seat went to a bot may never return."""
        return [seat for seat in self.owed if self._was_over or self.attendance.seats[seat] != "bot"]

    async def deliver_the_log(self) -> None:
        """Gives everyone a while to take it."""

        def is_done() -> bool:
            return not self.expected and all(peer.has_checked for peer in self._server.peers)

        with suppress(TimeoutError):
            await asyncio.wait_for(self.until(is_done), self.log_wait)

    def absent_guests(self) -> list[int]:
        """Those whose seat may be given to a bot. A game can't begin without any guest."""
        guests, relay = self._server.room.tokens, self._server.relay
        absent = [seat for seat in guests if self.attendance.seats[seat] == "away"]
        if not relay:
            return absent if len(guests) > 1 else []
        for peer in self._server.peers:  # A guest's own check of this time begins when they connect.
            is_late = monotonic() > max(relay.moved_at, peer.arrived_at) + PATIENCE
            if (
                is_late
                and peer.seat in self.awaited
                and (peer.seat == self.asked or relay.links.lacks(peer.seat))
            ):
                absent.append(peer.seat)
        return [] if relay.table.is_over else [seat for seat in guests if seat in absent]

    def delay(self) -> Message | None:
        if self._server.ahead and not self.is_abandoned:
            players = self.names_of(sorted(self._server.ahead))
            return Message("Your copy of the game is older than that of {players}.", players=players)
        return super().delay()

    def why_no_bot(self) -> Message:
        """For a seat that isn't among those."""
        if not self._table and len(self._server.room.tokens) == 1:
            return Message("A hosted game can't begin without a guest.")
        return Message(
            "Only the seat of an absent guest can be given to a bot. "
            "One who holds the game up for {seconds} seconds counts as absent.",
            seconds=int(PATIENCE),
        )

    async def give_to_a_bot(self, seat: int, bot: str) -> None:
        server = self._server
        if seat not in self.absent_guests():
            raise RefusedError(self.why_no_bot())
        if server.relay:
            await server.relay.obey(seat, HandOver(server.relay.table.latest, bot))
            return
        players = [replace(p, bot=bot) if s == seat else p for s, p in enumerate(server.room.players)]
        tokens = {each: token for each, token in server.room.tokens.items() if each != seat}
        server.room = replace(server.room, players=tuple(players), tokens=tokens)
        del self.invitations[seat]
        async with server.changing_the_room:
            await asyncio.to_thread(server.room.saved)
        self._changed()

    def rematch(self) -> None:
        server, before = self._server, self._server.room
        earlier = before.earlier | {server.commitment: before.id}
        self.file.close()
        server.open_the_lobby(before.saved(id=fresh_id(), keys={}, owed=(), earlier=earlier))
        self._clear_the_table()
        self._was_over, self.attendance = False, Attendance((), 0)
        self._changed()

    async def cancel(self) -> None:
        """If the last guest has arrived meanwhile, the game is abandoned instead."""
        async with self._server.changing_the_room:
            if not self._table:
                self._server.cancel()
        await self.abandon()

    async def abandon(self) -> None:
        """End the game for good, with no winner. `run` stops once the guests have been told."""
        if relay := self._server.relay:
            await relay.host.settled()
            if not relay.table.is_over:
                self.log_wait = SHORT_WAIT
                await relay.host.record(Abandoned())

    def close(self) -> None:
        if self._server.relay:
            self._server.relay.close()
        self._server.close()

    async def _begin(self) -> Relay:
        server, claims = self._server, dict(self._server.claims)

        def write() -> OpenGame:
            room = server.room.saved(keys={seat: claim.key for seat, claim in claims.items()})
            started = room.started(server.seed, {seat: claim.chain for seat, claim in claims.items()})
            game = OpenGame.begin(self.game, started, game_id=room.id)
            server.room = room.saved(owed=tuple(sorted(claims)))  # From here on, a missing log is a lost one.
            return game

        async with server.changing_the_room:
            relay = self._take_up(await asyncio.to_thread(write))
        self._changed()
        return relay

    def _offer_other_addresses(self) -> None:
        room = self._server.room
        if not (self._table or room.address) and room.listen.is_everywhere and (others := own_hosts()[1:]):
            self._tell(
                Message(
                    "This machine is also at {addresses}. "
                    "A guest on one of those networks can put that address in their invitation.",
                    addresses=listed(
                        [Message("{name} ({note})", name=host, note=adapter) for host, adapter in others]
                    ),
                )
            )

    def _take_up(self, game: OpenGame) -> Relay:
        self._server.begin(relay := Relay(game, self._changed, self._tell))
        self.connections = [relay.host.connect(seat) for seat in (None, *self.seats)]
        self._table = game.table
        return relay

    def _changed(self) -> None:
        self._welcome(self._server.update_everyone())
        super()._changed()

    def _tell(self, news: Message) -> None:
        self.listener.tell(news)

    def _say(self, text: str) -> None:
        self._server.pass_on(Said(self.seats[0] if self.seats else "host", text))


def abandoned(room: Room, save: str) -> Message:
    """What its host is told."""
    if not room.owed:
        return sentences(ABANDONED, Message("Every guest has been told."))
    players = listed([shown_name(room.names[seat]) for seat in room.owed])
    command = f"holotable resume {save}"
    return sentences(
        ABANDONED, Message("To tell {players} later: {command}", players=players, command=command)
    )
