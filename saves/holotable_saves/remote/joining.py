"""A guest's side of a game across machines: reaching the host, as often as it takes, and talking to it."""

import asyncio
from contextlib import suppress

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from holotable_core.engine.messages import Message, sentences, verbatim
from holotable_core.engine.text import printable, quoted
from holotable_core.games import GAMES
from holotable_saves.errors import CheatError, RemoteError
from holotable_saves.library.importing import import_log
from holotable_saves.live.commands import events_for
from holotable_saves.live.protocol import Choose, Command, RefusedError
from holotable_saves.log.reader import read_log
from holotable_saves.remote.allowance import Allowance
from holotable_saves.remote.check import check_log, made_elsewhere, unused_link
from holotable_saves.remote.explanations import FAREWELLS, check_the_version, no_answer
from holotable_saves.remote.follower import Follower
from holotable_saves.remote.invitation import Invitation
from holotable_saves.remote.journal import Journal, Moved
from holotable_saves.remote.messages import (
    PROTOCOL,
    Again,
    Begun,
    Checked,
    Company,
    Farewell,
    FromGuest,
    FromHost,
    GarbageError,
    Hello,
    Presence,
    Reason,
    Records,
    Refused,
    Said,
    Say,
    Version,
    Welcome,
    WholeLog,
    decode,
    encode,
    from_host,
)
from holotable_saves.remote.session import Session
from holotable_saves.remote.sockets import HANDSHAKE, calling

_PAUSES = (0.1, 2.0)  # Seconds between tries: the first, and the longest.


class _NotYetError(Exception):
    """The host is between two games."""


class Joining(Session):
    """Unless it is `patient`, it gives up if the host doesn't answer its first call."""

    def __init__(
        self, invitation: Invitation, journal: Journal | None = None, *, patient: bool = False
    ) -> None:
        super().__init__()
        self.invitation, self.is_connected, self.is_calling = invitation, False, True
        self._journal, self._patient = journal or Journal.find(invitation), patient
        self._follower: Follower | None = None
        self._host: int | None = None
        self._command: Command | None = None  # The latest, to send again if the line drops.
        self._outgoing: asyncio.Queue[FromGuest] = asyncio.Queue()
        if self._journal:
            self._take_up(self._journal)

    @property
    def file(self) -> Journal:
        assert self._journal
        return self._journal

    @property
    def save_name(self) -> str | None:
        return self._journal.path.stem if self._journal else None

    @property
    def has_log(self) -> bool:
        return bool(self._journal and self._journal.log)

    def delay(self) -> Message | None:
        if self.is_connected and self._journal:
            return super().delay()
        if self.is_calling:
            return Message("Calling the host at {address}…", address=str(self.invitation.address))
        if not self._journal:
            return Message("Waiting for the host to start a rematch.")
        if self._host is None:
            return Message("Waiting for the host to come back.")
        return Message("Waiting for {player}, the host, to come back.", player=self.names[self._host])

    def rematch(self) -> None:
        self._outgoing.put_nowait(Again())
        self._journal = self._follower = self._command = None
        self._clear_the_table()
        self._changed()

    def close(self) -> None:
        """All that it knows is on disk already."""

    async def run(self) -> None:
        pause = _PAUSES[0]
        while True:
            try:
                async with calling(self.invitation) as host:
                    await self._talk_to(host)
            except GarbageError:
                problem = Message(
                    "The host sent something that Holotable can't read, so it stopped listening."
                )
                raise RemoteError(problem) from None
            except _NotYetError:
                self._patient = True
            except (OSError, WebSocketException) as error:
                if not self._patient:
                    raise RemoteError(no_answer(self.invitation, error)) from None
            pause = _PAUSES[0] if self.is_connected else min(2 * pause, _PAUSES[1])
            self._lose_the_line()
            await asyncio.sleep(pause)
            await self.until(lambda: not self.has_log)  # With the log here, only a rematch needs the host.

    # One connection

    async def _talk_to(self, host: ClientConnection) -> None:
        async with asyncio.timeout(HANDSHAKE):
            follower = await self._greet(host)
        self._outgoing = asyncio.Queue()
        writing = asyncio.create_task(self._write_to(host))
        patience, kinds = Allowance(200, 100), from_host(GAMES[follower.journal.head.game])
        try:
            while True:
                message: FromHost = decode(await host.recv(), kinds)
                if isinstance(message, WholeLog):
                    await self._check(host, follower, message)
                else:
                    self._act_on(follower, message)
                self._changed()
                await (asyncio.sleep(0) if isinstance(message, Records) else patience.wait())
        finally:
            writing.cancel()

    async def _write_to(self, host: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                await host.send(encode(await self._outgoing.get()), text=True)

    async def _greet(self, host: ClientConnection) -> Follower:
        stored = self._journal.head.commitment if self._journal else None
        await host.send(encode(Hello(PROTOCOL, self.invitation.token, stored)), text=True)
        check_the_version(decode(first := await host.recv(), Version).protocol)
        welcome: Welcome | Farewell = decode(first, Welcome | Farewell)
        if isinstance(welcome, Farewell):
            raise self._explain(welcome.reason)
        journal = (
            self._journal if self._journal and welcome.commitment == stored else self._start_anew(welcome)
        )
        if journal.invitation != self.invitation:
            journal.add(Moved(self.invitation.address))
        follower = self._follower = self._follower or Follower(journal)
        follower.reconnect()
        if follower.chain:
            await host.send(encode(follower.chain.claim), text=True)
        return follower

    def _start_anew(self, welcome: Welcome) -> Journal:
        """A chain serves one commitment only."""
        if welcome.game not in GAMES:
            raise RemoteError(
                Message(
                    "This version has no game called {game}. Upgrade Holotable.", game=quoted(welcome.game)
                )
            )
        if old := self._journal:
            self._journal = self._follower = self._table = None
            if not old.has_begun:
                old.discard()
            else:
                old.move_to_the_bin()
                news = Message(
                    "The host has dropped the game that you were playing, and started again with new dice."
                )
                if self.connections:
                    raise RemoteError(sentences(news, Message("Join again to play the new one.")))
                self.listener.tell(news)
        if welcome.stage == "over" and self._patient:
            raise _NotYetError
        if welcome.stage == "over":
            raise RemoteError(
                Message("That game is over. For a rematch, join again once the host starts one.")
            )
        if welcome.stage == "playing" and welcome.seat is not None:
            raise self._explain("taken")
        return self._take_up(Journal.create(self.invitation, welcome))

    def _take_up(self, journal: Journal) -> Journal:
        head, self._journal = journal.head, journal
        self.game, self.names = GAMES[head.game], head.names
        self.seats, self._host = () if head.seat is None else (head.seat,), head.host
        self.company = Company((), 0)
        return journal

    def _explain(self, reason: Reason) -> Exception:
        if reason == "rematch":
            if self.has_log:
                self.listener.tell(Message("The host has started a rematch, and is waiting for you."))
                self.listener.ring()
            return _NotYetError()
        if reason == "taken" and self._journal and not self._journal.has_begun:
            self._journal.discard()
            self._journal = None
        return RemoteError(FAREWELLS.get(reason, FAREWELLS["garbage"]))

    def _lose_the_line(self) -> None:
        if self.is_connected and self._journal and not self.has_log:
            self.listener.tell(Message("The connection to the host is lost. It will come back by itself."))
        self.is_connected = self.is_calling = False
        seats: list[Presence] = [
            presence if presence == "bot" or seat in self.seats else "away"
            for seat, presence in enumerate(self.company.seats)
        ]
        self.company = Company(tuple(seats), 0)
        self._changed()

    # What the host says

    def _act_on(self, follower: Follower, message: FromHost) -> None:
        match message:
            case Company(seats) if len(seats) == len(self.names):
                self.is_connected, self.is_calling, self._patient = True, False, True
                self._welcome(message)
            case Said(speaker) if isinstance(speaker, str) or speaker in range(len(self.names)):
                self._hear(message)
            case Refused(n, rule):
                if self._table and n == self._table.latest and not self.is_over:
                    self.listener.tell(verbatim(printable(rule)))
            case Farewell(_, reason):
                raise self._explain(reason)
            case Begun() | Records() if self.is_connected:
                was_behind = not follower.is_up_to_date
                links = follower.begin(message) if isinstance(message, Begun) else follower.follow(message)
                if links:
                    self._outgoing.put_nowait(links)
                if was_behind and follower.is_up_to_date:
                    self._catch_up(follower)
            case _:
                raise GarbageError

    def _catch_up(self, follower: Follower) -> None:
        table = self._table = follower.table
        assert table
        if not self.connections:
            self.connections = [follower.connect(seat, self._send) for seat in (None, *self.seats)]
            if not table.game.is_built_in(pack := table.started.pack):
                news = Message("The host has brought a pack of their own, {name}.", name=pack.quoted_name)
                self.listener.tell(news)
            if follower.unexplained:
                follower.journal.warn(made_elsewhere(follower.unexplained))
            if any(table.bots[seat] for seat in self.seats):
                self.listener.tell(Message("Your seat has gone to a bot. You can watch the rest."))
        elif self._command:
            with suppress(RefusedError):  # Then it did arrive.
                self._send(self._command)

    async def _check(self, host: ClientConnection, follower: Follower, whole: WholeLog) -> None:
        if not self.is_over or not follower.is_up_to_date or follower.journal.log:
            raise GarbageError
        journal, entries = follower.journal, follower.journal.every_entry()
        try:
            log = check_log(whole.content, journal.path, entries, follower.seat)
            saved = read_log(import_log(log).path)
        except CheatError:
            with suppress(ConnectionClosed):
                await host.send(encode(Checked(False)), text=True)
            raise
        with suppress(ConnectionClosed):
            await host.send(encode(Checked(True)), text=True)
        journal.warn(unused_link(log, entries, follower.seat))
        journal.replace_with(saved)

    # What this side says

    def _send(self, command: Command) -> None:
        assert self._table
        events_for(self._table, next(iter(self.seats), None), command)  # Refuses it as the host would.
        if isinstance(command, Choose) and self._follower:
            self._follower.note_the_choice(command.events)
        self._command = command
        self._outgoing.put_nowait(command)

    def _say(self, text: str) -> None:
        if not self.is_connected:
            raise RefusedError(Message("Nobody can hear you while you aren't connected to the host."))
        self._outgoing.put_nowait(Say(text))
