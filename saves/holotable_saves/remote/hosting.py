"""The host's side of a game across machines: who may come in, the lobby, and what each guest is told."""

import asyncio
import hmac
from contextlib import suppress
from time import monotonic
from typing import Any, Self

from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed

from holotable_core.engine.chance import seed_commitment
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.table import Table
from holotable_core.games import game_named
from holotable_saves.errors import SaveError
from holotable_saves.library.remote_files import hosted_log, room_path
from holotable_saves.library.saved_games import name_in_command
from holotable_saves.live.open_game import OpenGame, fresh_id, fresh_seed
from holotable_saves.live.protocol import Command, HandOver, RefusedError
from holotable_saves.log.reader import read_log
from holotable_saves.remote.addresses import listen_on
from holotable_saves.remote.allowance import Allowance
from holotable_saves.remote.messages import (
    PROTOCOL,
    Checked,
    Claim,
    Company,
    Farewell,
    FromGuest,
    GarbageError,
    Hello,
    Links,
    Presence,
    Reason,
    Refused,
    Said,
    Say,
    Speaker,
    Version,
    Welcome,
    decode,
    encode,
    from_guest,
)
from holotable_saves.remote.peer import Peer
from holotable_saves.remote.referee import Referee
from holotable_saves.remote.room import Room
from holotable_saves.remote.session import LOG_WAIT, Session
from holotable_saves.remote.sockets import HANDSHAKE, Gate, Visitor
from holotable_saves.remote.tls import host_context

MOST_SPECTATORS = 20
PATIENCE = 120.0  # Seconds for which a connected guest may keep everyone waiting before they count as absent.


class _TurnedAwayError(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Hosting(Session):
    """It listens from the moment that it is made. Without a `game` that has begun, it opens the lobby."""

    is_host = True
    game: Game
    _room: Room

    def __init__(self, room: Room, game: OpenGame | None = None) -> None:
        super().__init__()
        self.game = game_named(room.game)
        self._context = host_context(room.identity)
        self._gate = Gate(listen_on(room.listen))
        self._peers: list[Peer] = []
        self._referee: Referee | None = None
        try:
            self._open_the_lobby(room.saved(listen=room.listen._replace(port=self._gate.getsockname()[1])))
        except BaseException:
            self._gate.close()
            raise
        self._was_over = game is not None and game.table.winner is not None
        if game:
            self._seed = game.table.started.seed
            self._take_up(game)

    # For the person who hosts

    @property
    def file(self) -> OpenGame:
        assert self._referee
        return self._referee.game

    @property
    def save_name(self) -> str:
        return name_in_command(self.file.path) if self._referee else self._room.id

    @property
    def has_log(self) -> bool:
        return self.is_over

    @property
    def owed(self) -> tuple[int, ...]:
        return self._room.owed

    async def run(self) -> None:
        async with self._gate.serving(self._context, self._serve):
            while True:
                await self.until(lambda: self._referee or self._claims.keys() == self._room.tokens.keys())
                await (self._referee or self._begin()).run()
                await self.until(lambda: not self.is_over)  # A rematch.

    async def deliver_the_log(self) -> None:
        """Gives everyone a while to take it. A guest whose seat went to a bot may never come back."""

        def is_done() -> bool:
            assert self._table
            expected = [seat for seat in self._room.owed if self._was_over or not self._table.bots[seat]]
            return not expected and all(peer.has_checked for peer in self._peers)

        with suppress(TimeoutError):
            await asyncio.wait_for(self.until(is_done), LOG_WAIT)

    def absent_guests(self) -> list[int]:
        """Those whose seat may be given to a bot."""
        away = [seat for seat in self._room.tokens if self.company.seats[seat] == "away"]
        if not (referee := self._referee):
            return away if len(self._room.tokens) > 1 else []
        if monotonic() > referee.moved_at + PATIENCE:
            away += [seat for seat in self.awaited if seat == self.asked or referee.links.lacks(seat)]
        return [] if self.is_over else [seat for seat in self._room.tokens if seat in away]

    def give_to_a_bot(self, seat: int, bot: str) -> None:
        if seat not in self.absent_guests():
            raise RefusedError(Message("Only the seat of an absent guest can be given to a bot."))
        if self._referee:
            self._referee.obey(seat, HandOver(0, bot))
            return
        players = [replace(p, bot=bot) if s == seat else p for s, p in enumerate(self._room.players)]
        tokens = {each: token for each, token in self._room.tokens.items() if each != seat}
        self._room = self._room.saved(players=tuple(players), tokens=tokens)
        self.invitations = self._room.invitations()
        self._changed()

    def rematch(self) -> Self:
        before = self._room
        room = before.saved(
            id=fresh_id(), keys={}, owed=(), earlier=before.earlier | {self._commitment: before.id}
        )
        before.discard()
        for peer in self._peers:
            peer.dismiss("rematch")
        self.file.close()
        self._peers, self._referee, self._table, self._was_over = [], None, None, False
        self.connections, self._last_asked = [], None
        self._open_the_lobby(room)
        return self

    def cancel(self) -> None:
        """Forget a game that hasn't begun. Its invitations stop working."""
        if not self._referee:
            self._room.discard()

    def close(self) -> None:
        if self._referee:
            self._referee.close()
        self._gate.close_if_idle()

    def _say(self, text: str) -> None:
        self._pass_on(self.seats[0] if self.seats else "host", text)

    # The lobby

    @property
    def _commitment(self) -> str:
        return seed_commitment(self._seed)

    def _open_the_lobby(self, room: Room) -> None:
        """Each time with a new seed, which is stored only once the game begins."""
        self._room, self._seed = room, fresh_seed()
        self._claims: dict[int, Claim] = {}
        self.names, self.seats = tuple([player.name for player in room.players]), room.own_seats
        self.invitations = room.invitations()
        self.company = Company((), 0)
        self._changed()

    def _begin(self) -> Referee:
        keys = {seat: claim.key for seat, claim in self._claims.items()}
        self._room = self._room.saved(keys=keys, owed=tuple(sorted(keys)))
        started = self._room.started(self._seed, {seat: claim.chain for seat, claim in self._claims.items()})
        return self._take_up(OpenGame.begin(self.game, started, game_id=self._room.id))

    def _take_up(self, game: OpenGame) -> Referee:
        referee = self._referee = Referee(game, self._changed, lambda news: self.listener.tell(news))
        self.connections = [referee.host.connect(seat) for seat in (None, *self.seats)]
        self._table = game.table
        for peer in self._present():
            peer.table = game.table
        self._changed()
        return referee

    # Connections

    def _present(self) -> list[Peer]:
        """Without any who have only come for the log of an earlier game."""
        return [peer for peer in self._peers if peer.commitment == self._commitment]

    def _changed(self) -> None:
        peers = self._present()
        bots = self._table.bots if self._table else [player.bot for player in self._room.players]
        here = {*self.seats, *[peer.seat for peer in peers]}
        seats: list[Presence] = [
            "bot" if bot else "here" if s in here else "away" for s, bot in enumerate(bots)
        ]
        company = Company(tuple(seats), sum(peer.seat is None for peer in peers))
        for peer in self._peers:
            peer.update(company)
        self._welcome(company)
        super()._changed()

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
        if not (seats := self._room.seats_with(hello.token)):
            raise _TurnedAwayError("unknown")
        seat, earlier = seats[0], self._earlier_game(hello.commitment)
        commitment = str(hello.commitment) if earlier else self._commitment
        table = earlier or self._table
        stage: Any = "lobby" if not table else "playing" if table.winner is None else "over"
        game_id, host = str(table.started.id) if table else self._room.id, next(iter(self.seats), None)
        welcome = Welcome(PROTOCOL, game_id, self.game.name, self.names, host, seat, commitment, stage)
        await visitor.send(encode(welcome), text=True)
        claim = None if seat is None else decode(await visitor.recv(), Claim)
        if not earlier and commitment != self._commitment:
            raise _TurnedAwayError("rematch")
        self._make_room(seat, None if earlier else claim)
        self._peers.append(peer := Peer(visitor, seat, commitment, earlier or self._table))
        self._gate.admit(visitor)
        self._changed()
        return peer

    def _earlier_game(self, commitment: str | None) -> Table | None:
        """For someone who missed the end of the game before a rematch."""
        if (game_id := self._room.earlier.get(str(commitment))) and (log := hosted_log(room_path(game_id))):
            with suppress(HolotableError):
                return read_log(log).valid_table()
        return None

    def _make_room(self, seat: int | None, claim: Claim | None) -> None:
        """The newer connection to a seat wins, if it holds the seat's chain."""
        older = [peer for peer in self._peers if peer.seat == seat]
        if seat is None:
            if len(older) >= MOST_SPECTATORS:
                raise _TurnedAwayError("full")
            return
        if seat not in self._room.tokens:
            raise _TurnedAwayError("unknown")
        if claim:
            key = self._room.keys.get(seat, "") if self._table else self._claims.get(seat, claim).key
            if not hmac.compare_digest(key, claim.key):
                raise _TurnedAwayError("taken")
        for peer in older:
            if claim or peer not in self._present():
                self._peers.remove(peer)
                peer.dismiss("replaced")
        if claim:
            self._claims[seat] = claim

    def _let_go(self, peer: Peer) -> None:
        if peer in self._peers:
            if peer.seat is not None and peer in self._present():
                del self._claims[peer.seat]
            self._peers.remove(peer)
            self._changed()

    async def _listen_to(self, peer: Peer) -> None:
        """Until it is dismissed. Whatever doesn't move the game on is taken in only slowly."""
        patience, kinds = Allowance(20, 4), from_guest(self.game)
        while peer in self._peers:
            data = await peer.visitor.recv()
            try:
                if peer in self._peers and not await self._until_saved(peer, decode(data, kinds)):
                    await patience.wait()
            except GarbageError:
                self._throw_out(peer, "garbage", Message("It was not a valid message."))

    async def _until_saved(self, peer: Peer, message: FromGuest) -> bool:
        while True:
            try:
                return self._act_on(peer, message)
            except SaveError as error:
                assert self._referee
                await self._referee.wait_for_the_disk(error)

    def _act_on(self, peer: Peer, message: FromGuest) -> bool:
        """Whether it was something that the game was waiting for."""
        referee = self._referee if peer.table is self._table else None
        if isinstance(message, Say):
            self._pass_on("spectator" if peer.seat is None else peer.seat, message.text)
        elif isinstance(message, Checked):
            self._note_the_check(peer, message.passed)
        elif not referee:
            raise GarbageError
        elif not isinstance(message, Links):
            return self._obey(referee, peer, message)
        elif peer.seat is None:
            raise GarbageError
        else:
            wanted = peer.seat in self.awaited and referee.links.lacks(peer.seat)
            if referee.take_links(peer.seat, message):
                return wanted and (peer.seat not in self.awaited or not referee.links.lacks(peer.seat))
            self._throw_out(peer, "wrong_link", Message("It was not the link of their chain that was due."))
        return False

    def _obey(self, referee: Referee, peer: Peer, command: Command) -> bool:
        try:
            referee.obey(peer.seat, command)
        except RefusedError as error:
            peer.post(Refused(command.n, str(error)))
            if command.n == referee.game.table.latest and not self.is_over:  # Anyone's may come too late.
                self._report(peer, error.message)
            return False
        before, peer.answered = peer.answered, command.n
        return before != command.n

    def _throw_out(self, peer: Peer, reason: Reason, what: Message) -> None:
        self._report(peer, what)
        peer.dismiss(reason)
        self._let_go(peer)

    def _report(self, peer: Peer, reason: Message) -> None:
        if peer.seat is not None:
            news = Message(
                "{player} sent something that was refused. {reason}",
                player=self.names[peer.seat],
                reason=reason,
            )
            self.listener.tell(news)

    def _pass_on(self, speaker: Speaker, text: str) -> None:
        for peer in self._present():
            peer.post(Said(speaker, text))
        self._hear(Said(speaker, text))

    def _note_the_check(self, peer: Peer, passed: bool) -> None:
        if peer.table is None or peer.table.winner is None:
            raise GarbageError
        if peer.table is self._table and peer.seat is not None and peer.seat in self._room.owed:
            self._room = self._room.saved(owed=tuple([s for s in self._room.owed if s != peer.seat]))
            if not self._room.owed:
                self._room.discard()
            if not passed:
                self.listener.tell(Message("The log failed {player}'s check.", player=self.names[peer.seat]))
        peer.has_checked = True
        self._changed()
