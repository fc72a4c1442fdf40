"""The host's end of the protocol: who may come in, and what is done with each message."""

import asyncio
import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from websockets.exceptions import ConnectionClosed

from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.engine.table import Table
from holotable_core.games import game_named
from holotable_play.host.protocol import Command, RefusedError
from holotable_play.network.hash_chains import WrongChainLinkError
from holotable_play.network.host_side.hosted_game import HostedGame, seat_in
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
    Revoked,
    Said,
    Say,
    Version,
    decode,
    encode,
    from_guest,
)
from holotable_play.network.sockets import HANDSHAKE, GuestSocket, Visitor
from holotable_play.network.tls import host_context
from holotable_play.people import Attendance
from holotable_play.rate_limit import RateLimit
from holotable_saves.errors import SaveError
from holotable_saves.library.remote_files import room_path

MOST_SPECTATORS = 20


class _TurnedAwayError(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Server:
    """It listens from the moment that it is made."""

    def __init__(self, hosted: HostedGame) -> None:
        self._hosted, self._changed, self._tell = hosted, hosted.changed, hosted.tell
        self.socket = GuestSocket(hosted.room.listen)
        self.peers: list[Peer] = []
        self.claims: dict[int, Claim] = {}  # Of the guests who are connected.
        self.ahead: set[int] = set()  # The guests who have said that this copy of the game is an older one.
        self._is_cancelled = False

    def open_the_lobby(self) -> None:
        """Whoever is here calls again, and learns of the new game."""
        for peer in self.peers:
            peer.dismiss("rematch")
        self.peers, self.claims = [], {}

    def begin(self) -> None:
        for peer in self.present():
            peer.table = self._table

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        assert self.room.identity
        async with self.socket.serving(host_context(self.room.identity), self._serve):
            try:
                yield
            finally:
                self.close()

    def cancel(self) -> None:
        """Its invitations stop working."""
        self._is_cancelled = True
        self._dismiss(self.present(), "cancelled")

    def close(self) -> None:
        self._dismiss(self.peers, "left")
        self.socket.close_if_idle()

    def _dismiss(self, peers: list[Peer], reason: Reason) -> None:
        self.peers = [peer for peer in self.peers if peer not in peers]
        for peer in peers:
            peer.dismiss_at_once(reason)

    def update(self, attendance: Attendance) -> None:
        """Tell everyone of any new records, and of who is here."""
        if not self.room.tokens:
            self._dismiss(self.present(), "unknown")
        for peer in self.peers:
            peer.update(attendance)

    def post(self, message: Said | Revoked) -> None:
        for peer in self.present():
            peer.post(message)

    @property
    def room(self) -> Room:
        return self._hosted.room

    @property
    def _table(self) -> Table | None:
        return self._hosted.table

    def present(self) -> list[Peer]:
        """Without any who have only come for the log of an earlier game."""
        commitment = self._hosted.commitment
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
        seat, earlier = seats[0], self._hosted.earlier_game(hello.commitment)
        if earlier and seat is not None:
            seat = seat_in(earlier, self.room.names[seat])
        if self._is_cancelled and not earlier:
            raise _TurnedAwayError("cancelled")
        commitment = str(hello.commitment) if earlier else self._hosted.commitment
        await visitor.send(encode(self._hosted.welcome(seat, commitment, earlier or self._table)), text=True)
        claim = None if seat is None else decode(await visitor.recv(), Claim | Ahead)
        if isinstance(claim, Ahead):
            await self._note_an_older_copy(seat)
            raise _TurnedAwayError("unknown")
        async with self._hosted.changing_the_room:
            if not earlier and commitment != self._hosted.commitment:
                raise _TurnedAwayError("rematch")
            self._make_room(seat, commitment, None if earlier else claim)
        self.peers.append(peer := Peer(visitor, seat, commitment, earlier or self._table))
        self.socket.admit(visitor)
        return peer

    def _make_room(self, seat: int | None, commitment: str, claim: Claim | None) -> None:
        """The newer connection to a seat wins, if it holds the seat's chain."""
        older = [peer for peer in self.peers if (peer.seat, peer.commitment) == (seat, commitment)]
        if seat is None:
            if len(older) >= MOST_SPECTATORS:
                raise _TurnedAwayError("full")
            return
        if claim and seat not in self.room.tokens:  # It went to a bot a moment ago.
            raise _TurnedAwayError("unknown")
        if claim:
            key = self.room.keys.get(seat, "") if self._hosted.relay else self.claims.get(seat, claim).key
            if not hmac.compare_digest(key, claim.key):
                raise _TurnedAwayError("taken")
            self.claims[seat] = claim
            self.ahead.discard(seat)
        for peer in older:
            self.peers.remove(peer)
            peer.dismiss("replaced")

    def _let_go(self, peer: Peer) -> None:
        if peer.seat is not None and peer in self.present():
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
                assert self._hosted.relay
                await self._hosted.relay.wait_for_the_disk(error)
        return True

    async def _act_on(self, peer: Peer, message: FromGuest) -> bool:
        """Whether it was something that the game was waiting for."""
        if isinstance(message, Say):
            seat = peer.seat if peer in self.present() else None
            self._hosted.pass_on(Said("spectator" if seat is None else seat, message.text))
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
                self._hosted.wishes[peer.seat] = None
                self._changed()
            return False
        if not self._hosted.relay or peer.table is not self._table:
            raise GarbageError
        if isinstance(message, ChainLinks):
            return await self._hosted.relay.take_links(peer.seat, message)
        return await self._obey(self._hosted.relay, peer, message)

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
        game_id = self.room.id
        async with self._hosted.changing_the_room:
            if (room := self.room).id == game_id:  # Unless a rematch has begun meanwhile.
                self._hosted.room = await asyncio.to_thread(room.delivered_to, seat, keep=bool(room.pages))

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
            name = (peer.table.started if peer.table else self.room).names[peer.seat]
            self._tell(
                Message("{player} sent something that was refused. {reason}", player=name, reason=reason)
            )
