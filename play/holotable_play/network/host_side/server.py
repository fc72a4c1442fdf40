"""The host's end of the protocol: who may come in, and what is done with each message."""

import asyncio
import hmac
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from websockets.exceptions import ConnectionClosed

from holotable_core.engine.chance import seed_commitment
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.engine.table import Table
from holotable_core.games import game_named
from holotable_play.host.open_game import fresh_seed
from holotable_play.host.protocol import Command, RefusedError
from holotable_play.network.addresses import listen_on
from holotable_play.network.hash_chains import WrongChainLinkError
from holotable_play.network.host_side.peer import Peer
from holotable_play.network.host_side.relay import Relay
from holotable_play.network.host_side.room import Room
from holotable_play.network.messages import (
    PROTOCOL,
    Again,
    Ahead,
    ChainLinks,
    Checked,
    Claim,
    Farewell,
    FromGuest,
    GarbageError,
    Hello,
    Reason,
    Refused,
    Said,
    Say,
    Stage,
    Version,
    Welcome,
    decode,
    encode,
    from_guest,
)
from holotable_play.network.sockets import HANDSHAKE, ListeningSocket, Visitor
from holotable_play.network.tls import host_context
from holotable_play.people import Attendance, Presence
from holotable_play.rate_limit import RateLimit
from holotable_saves.errors import SaveError
from holotable_saves.library.last_played import note_played
from holotable_saves.library.remote_files import hosted_log, room_path
from holotable_saves.log.reader import read_log

MOST_SPECTATORS = 20


class _TurnedAwayError(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Server:
    """It listens from the moment that it is made. Its session hears of it through the three functions."""

    def __init__(
        self,
        room: Room,
        changed: Callable[[], None],
        tell: Callable[[Message], None],
        hear: Callable[[Said], None],
    ) -> None:
        self._changed, self._tell, self._hear = changed, tell, hear
        self._socket = ListeningSocket(listen_on(room.listen))
        self.peers: list[Peer] = []
        self._is_cancelled = False
        self.changing_the_room = asyncio.Lock()
        self.ahead: set[int] = set()  # The guests who have said that this copy of the game is an older one.
        try:
            self.open_the_lobby(room.saved(listen=room.listen._replace(port=self._socket.getsockname()[1])))
        except SaveError:
            self.close()
            raise

    def open_the_lobby(self, room: Room) -> None:
        """Each time with a new seed, which is stored only once the game begins."""
        for peer in self.peers:
            peer.dismiss("rematch")
        self.room, self.seed, self.peers = room, fresh_seed(), []
        self.claims: dict[int, Claim] = {}  # Of the guests who are connected.
        self.relay: Relay | None = None
        note_played(room.path)

    def begin(self, relay: Relay) -> None:
        self.relay, self.seed = relay, relay.table.started.seed
        for peer in self._present():
            peer.table = relay.table

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        async with self._socket.serving(host_context(self.room.identity), self._serve):
            try:
                yield
            finally:
                self.close()

    def cancel(self) -> None:
        """Forget a game that hasn't begun. Its invitations stop working."""
        self.room.discard()
        self._is_cancelled = True
        self._dismiss(self._present(), "cancelled")

    def close(self) -> None:
        self._dismiss(self.peers, "left")
        self._socket.close_if_idle()

    def _dismiss(self, peers: list[Peer], reason: Reason) -> None:
        self.peers = [peer for peer in self.peers if peer not in peers]
        for peer in peers:
            peer.dismiss_at_once(reason)

    def update_everyone(self) -> Attendance:
        """Of any new records, and of who is here, which it returns."""
        table, peers = self._table, self._present()
        bots = table.bots if table else [player.bot for player in self.room.players]
        here = {*self.room.own_seats, *[peer.seat for peer in peers]}
        seats: list[Presence] = [
            "bot" if bot else "here" if s in here else "away" for s, bot in enumerate(bots)
        ]
        attendance = Attendance(tuple(seats), sum(peer.seat is None for peer in peers))
        for peer in self.peers:
            peer.update(attendance)
        return attendance

    def pass_on(self, said: Said) -> None:
        for peer in self._present():
            peer.post(said)
        self._hear(said)

    @property
    def commitment(self) -> str:
        return seed_commitment(self.seed)

    @property
    def _table(self) -> Table | None:
        return self.relay.table if self.relay else None

    def _present(self) -> list[Peer]:
        """Without any who have only come for the log of an earlier game."""
        commitment = self.commitment
        return [peer for peer in self.peers if peer.commitment == commitment]

    # Coming and going

    async def _serve(self, visitor: Visitor) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            try:
                async with asyncio.timeout(HANDSHAKE):
                    peer = await self._greet(visitor)
            except (GarbageError, _TurnedAwayError) as error:
                reason = error.reason if isinstance(error, _TurnedAwayError) else "garbage"
                await visitor.send(encode(Farewell(PROTOCOL, reason)), text=True)
                return
            writing = asyncio.create_task(peer.keep_informed())
            try:
                self._changed()
                await self._listen_to(peer)
                await asyncio.wait([writing], timeout=HANDSHAKE)  # For its farewell.
            finally:
                writing.cancel()
                self._let_go(peer)

    async def _greet(self, visitor: Visitor) -> Peer:
        first = await visitor.recv()
        if decode(first, Version).protocol != PROTOCOL:
            raise _TurnedAwayError("version")
        hello: Hello = decode(first, Hello)
        if not (seats := self.room.seats_with(hello.token)):
            raise _TurnedAwayError("unknown")
        seat, earlier = seats[0], self._earlier_game(hello.commitment)
        if self._is_cancelled and not earlier:
            raise _TurnedAwayError("cancelled")
        commitment = str(hello.commitment) if earlier else self.commitment
        await visitor.send(encode(self._welcome(seat, commitment, earlier or self._table)), text=True)
        claim = None if seat is None else decode(await visitor.recv(), Claim | Ahead)
        if isinstance(claim, Ahead):
            await self._note_an_older_copy(seat)
            raise _TurnedAwayError("unknown")
        async with self.changing_the_room:
            if not earlier and commitment != self.commitment:
                raise _TurnedAwayError("rematch")
            self._make_room(seat, commitment, None if earlier else claim)
        self.peers.append(peer := Peer(visitor, seat, commitment, earlier or self._table))
        self._socket.admit(visitor)
        return peer

    def _welcome(self, seat: int | None, commitment: str, table: Table | None) -> Welcome:
        room = self.room
        return Welcome(
            protocol=PROTOCOL,
            id=str(table.started.id) if table else room.id,
            game=room.game,
            names=room.names,
            host=next(iter(room.own_seats), None),
            seat=seat,
            commitment=commitment,
            stage=self._stage_of(table),
        )

    def _stage_of(self, table: Table | None) -> Stage:
        if table is not self._table:
            return "earlier"
        if table and table.is_over:
            return "abandoned" if table.is_abandoned else "over"
        return "playing" if table else "lobby"

    def _earlier_game(self, commitment: str | None) -> Table | None:
        """For someone who missed the end of the game before a rematch."""
        if (game_id := self.room.earlier.get(str(commitment))) and (log := hosted_log(room_path(game_id))):
            with suppress(HolotableError):
                return read_log(log).valid_table()
        return None

    def _make_room(self, seat: int | None, commitment: str, claim: Claim | None) -> None:
        """The newer connection to a seat wins, if it holds the seat's chain."""
        older = [peer for peer in self.peers if (peer.seat, peer.commitment) == (seat, commitment)]
        if seat is None:
            if len(older) >= MOST_SPECTATORS:
                raise _TurnedAwayError("full")
            return
        if seat not in self.room.tokens:  # It went to a bot a moment ago.
            raise _TurnedAwayError("unknown")
        if claim:
            key = self.room.keys.get(seat, "") if self.relay else self.claims.get(seat, claim).key
            if not hmac.compare_digest(key, claim.key):
                raise _TurnedAwayError("taken")
            self.claims[seat] = claim
            self.ahead.discard(seat)
        for peer in older:
            self.peers.remove(peer)
            peer.dismiss("replaced")

    def _let_go(self, peer: Peer) -> None:
        if peer.seat is not None and peer in self._present():
            del self.claims[peer.seat]
        if peer in self.peers:
            self.peers.remove(peer)
            self._changed()

    # Messages

    async def _listen_to(self, peer: Peer) -> None:
        """Until it is dismissed. Whatever doesn't move the game on is taken in only slowly."""
        patience, kinds = RateLimit(20, 4), from_guest(game_named(self.room.game))
        while peer in self.peers:
            data = await peer.visitor.recv()
            try:
                if not await self._until_saved(peer, decode(data, kinds)):
                    await patience.wait()
            except GarbageError:
                self._throw_out(peer, "garbage", Message("It was not a valid message."))
            except WrongChainLinkError:
                self._throw_out(
                    peer, "wrong_link", Message("It was not the link that their chain called for.")
                )

    async def _until_saved(self, peer: Peer, message: FromGuest) -> bool:
        while peer in self.peers:
            try:
                return await self._act_on(peer, message)
            except SaveError as error:
                assert self.relay
                await self.relay.wait_for_the_disk(error)
        return True

    async def _act_on(self, peer: Peer, message: FromGuest) -> bool:
        """Whether it was something that the game was waiting for."""
        if isinstance(message, Say):
            self.pass_on(Said("spectator" if peer.seat is None else peer.seat, message.text))
            return False
        if isinstance(message, Checked):
            await self._note_the_check(peer, message.passed)
            return False
        if isinstance(message, Ahead):
            await self._note_an_older_copy(peer.seat)
            return False
        if isinstance(message, Again):
            if peer.seat is not None and peer.has_checked and peer.table is self._table:
                self._tell(Message("{player} would like a rematch.", player=self.room.names[peer.seat]))
            return False
        if not self.relay or peer.table is not self._table:
            raise GarbageError
        if isinstance(message, ChainLinks):
            return await self.relay.take_links(peer.seat, message)
        return await self._obey(self.relay, peer, message)

    async def _obey(self, relay: Relay, peer: Peer, command: Command) -> bool:
        try:
            await relay.obey(peer.seat, command)
        except RefusedError as error:
            peer.post(Refused(command.n, str(error)))
            if command.n == relay.table.latest:  # Anyone's may come too late.
                self._report(peer, error.message)
            return False
        before, peer.answered = peer.answered, command.n
        return before != command.n

    async def _note_the_check(self, peer: Peer, passed: bool) -> None:
        if peer.table is None or not peer.table.is_over:
            raise GarbageError
        if peer.table is self._table and peer.seat is not None and peer.seat in self.room.owed:
            await self._note_delivery(peer.seat)
            if not passed:
                self._tell(Message("The log failed {player}'s check.", player=self.room.names[peer.seat]))
        elif peer.table is not self._table and peer.seat is not None:
            with suppress(HolotableError):  # That game's keys may be gone already.
                await asyncio.to_thread(
                    Room.read(room_path(str(peer.table.started.id))).delivered_to, peer.seat
                )
        peer.has_checked = True
        self._changed()

    async def _note_delivery(self, seat: int) -> None:
        async with self.changing_the_room:
            room = await asyncio.to_thread(self.room.delivered_to, seat)
            if room.id == self.room.id:  # Unless a rematch has begun meanwhile.
                self.room = room

    async def _note_an_older_copy(self, seat: int | None) -> None:
        if seat is None or seat in self.ahead:
            return
        if self._table and self._table.is_abandoned:  # They have heard so, and can't use this log.
            await self._note_delivery(seat)
        else:
            self.ahead.add(seat)
            self._tell(
                Message(
                    "{player} has moves that you lack, so yours is an older copy of this game. "
                    "Quit, and put back the newer one, or end the game for good: holotable abandon {save}",
                    player=self.room.names[seat],
                    save=self.room.id,
                )
            )
        self._changed()

    def _throw_out(self, peer: Peer, reason: Reason, what: Message) -> None:
        if peer in self.peers:
            peer.dismiss(reason)
            self._let_go(peer)
            self._report(peer, what)

    def _report(self, peer: Peer, reason: Message) -> None:
        if peer.seat is not None:
            name = self.room.names[peer.seat]
            self._tell(
                Message("{player} sent something that was refused. {reason}", player=name, reason=reason)
            )
