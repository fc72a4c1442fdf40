"""Following a game that another machine runs: calling it, as often as it takes, and talking to it."""

import asyncio
from abc import abstractmethod
from contextlib import AbstractAsyncContextManager, suppress
from ssl import SSLCertVerificationError
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed, WebSocketException

from holotable_core.engine.chance import seed_commitment
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, sentences, verbatim
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import printable
from holotable_core.games import GAMES
from holotable_play.host.protocol import RefusedError
from holotable_play.network.guest_side.check import (
    OTHER_SEED,
    cheat,
    check_log,
    made_elsewhere,
    seat_given_away,
    unused_link,
)
from holotable_play.network.guest_side.explanations import FAREWELLS
from holotable_play.network.guest_side.game_copy import GameCopy
from holotable_play.network.guest_side.journal import Journal
from holotable_play.network.messages import (
    Ahead,
    Begun,
    Checked,
    Farewell,
    FromHost,
    GarbageError,
    Reason,
    Records,
    Refused,
    Revoked,
    Said,
    Say,
    Stage,
    WholeLog,
    decode,
    encode,
    from_host,
)
from holotable_play.network.session import Session
from holotable_play.network.sockets import HANDSHAKE
from holotable_play.people import Attendance, Presence
from holotable_play.rate_limit import RateLimit
from holotable_saves.errors import AbandonedError, CheatError, OlderCopyError, RemoteError
from holotable_saves.library.importing import import_log
from holotable_saves.library.saved_games import name_in_command
from holotable_saves.log.reader import read_log

_PAUSES = (0.1, 2.0)  # Seconds between tries: the first, and the longest.


class NotYetError(Exception):
    """The host is away, or between two games."""


class _RematchError(Exception):
    """The stored game is dealt with, and the host is waiting in the next."""


class Calling(Session):
    """Unless it is `patient`, it gives up if the host doesn't answer its first call."""

    def __init__(self, address: str, journal: Journal | None, *, patient: bool) -> None:
        super().__init__()
        self._address, self.is_connected, self.is_calling = address, False, True
        self._journal, self._patient = journal, patient
        self._game_copy: GameCopy | None = None
        self._host: int | None = None
        self._stage: Stage = "lobby"  # As it was on connecting.
        self._host_has_left = self._has_log = False
        self._outgoing: asyncio.Queue[object] = asyncio.Queue()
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
        return self._has_log

    def delay(self) -> Message | None:
        if self.is_connected and self._journal:
            return super().delay()
        if self.is_calling:
            return Message("Calling the host at {address}…", address=self._address)
        if not self._journal:
            return Message("Waiting for the host to start a rematch.")
        if self._host is None:
            return Message("Waiting for the host to come back.")
        return Message("Waiting for {player}, the host, to come back.", player=self.names[self._host])

    @property
    def given_away(self) -> list[int]:
        own = self.seats if self._game_copy and self._game_copy.has_asked_to_leave else ()
        return [seat for seat in super().given_away if seat not in own]

    def close(self) -> None:
        if self._journal:
            self._journal.close()

    async def run(self) -> None:
        try:
            await self._keep_calling()
        except RemoteError as error:
            journal = self._journal
            if not (self.is_calling and journal and journal.head.seat is None):
                raise
            journal.move_to_the_bin()  # The host has no reason to come back for a spectator.
            advice = Message(
                "The game that you were watching is now in the bin. If it goes on, join it again."
            )
            raise RemoteError(sentences(error.message, advice)) from None

    async def _keep_calling(self) -> None:
        pause = _PAUSES[0]
        while True:
            try:
                async with self._call() as host:
                    try:
                        await self._talk_to(host)
                    except OlderCopyError:
                        await self._report_an_older_copy(host)
                        raise
            except GarbageError:
                problem = Message(
                    "The host sent something that Holotable can't read, so it stopped listening."
                )
                raise RemoteError(problem) from None
            except _RematchError:
                self.is_connected, self.is_calling = False, True
                continue
            except NotYetError:
                self._patient = True
            except (OSError, WebSocketException) as error:
                if not self._patient or isinstance(error, SSLCertVerificationError):
                    raise RemoteError(self._no_answer(error)) from None
            pause = _PAUSES[0] if self.is_connected else min(2 * pause, _PAUSES[1])
            self._lose_the_line()
            await asyncio.sleep(pause)
            await self.until(lambda: not self.has_log)  # With the log here, only a rematch needs the host.

    # One connection

    @abstractmethod
    def _call(self) -> AbstractAsyncContextManager[ClientConnection]: ...

    @abstractmethod
    def _no_answer(self, error: Exception) -> Message: ...

    @abstractmethod
    async def _greet(self, host: ClientConnection) -> GameCopy: ...

    def _kinds_for(self, game: Game) -> Any:
        return from_host(game)

    def _copy_of(self, journal: Journal) -> GameCopy:
        self._game_copy = self._game_copy or GameCopy(
            journal, lambda command: self._outgoing.put_nowait(command)
        )
        self._game_copy.reconnect()
        return self._game_copy

    async def _talk_to(self, host: ClientConnection) -> None:
        async with asyncio.timeout(HANDSHAKE):
            game_copy = await self._greet(host)
        self._outgoing = asyncio.Queue()
        writing = asyncio.create_task(self._write_to(host))
        patience, kinds = RateLimit(200, 100), self._kinds_for(GAMES[game_copy.journal.head.game])
        try:
            while True:
                message: FromHost = decode(await host.recv(), kinds)
                if isinstance(message, WholeLog):
                    await self._check(host, game_copy, message)
                else:
                    await self._act_on(game_copy, message)
                self._changed()
                await (asyncio.sleep(0) if isinstance(message, Records) else patience.wait())
        finally:
            writing.cancel()

    async def _write_to(self, host: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                await host.send(encode(await self._outgoing.get()), text=True)

    async def _report_an_older_copy(self, host: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            await host.send(encode(Ahead()), text=True)
        if self._stage == "abandoned":
            raise self._bin_the_abandoned_game()

    def _bin_the_abandoned_game(self) -> AbandonedError:
        """Its host has no log that this guest could check."""
        self.file.move_to_the_bin()
        self._journal = None
        return AbandonedError(sentences(self._abandoned(), Message("Your copy of it is in the bin.")))

    def _forget_the_game(self) -> None:
        self.close()
        self._journal, self._game_copy, self._has_log = None, None, False
        self._clear_the_table()

    @property
    def _host_name(self) -> str:
        return Message("The host") if self._host is None else shown_name(self.names[self._host])

    def _abandoned(self) -> Message:
        return Message("{host} has abandoned the game, so nobody wins.", host=self._host_name)

    def _no_rematch(self) -> Message:
        return Message("{host} has left, so there is no rematch.", host=self._host_name)

    def _take_up(self, journal: Journal) -> Journal:
        head, self._journal = journal.head, journal
        journal.hold()
        self.game, self.names = GAMES[head.game], head.names
        self.seats, self._host = () if head.seat is None else (head.seat,), head.host
        self.attendance = Attendance((), 0)
        return journal

    def _explain(self, reason: Reason) -> Exception:
        if reason == "rematch":
            if self.has_log:
                self.listener.tell(Message("The host has started a rematch, and is waiting for you."))
                self.listener.ring()
            self.is_connected = False  # And yet nothing is lost.
            return NotYetError()
        if reason == "left":
            return self._note_that_the_host_left()
        if reason in ("taken", "cancelled") and self._journal and not self._journal.has_begun:
            self._journal.discard()
            self._journal = None
        elif reason == "cancelled" and self._journal:  # Its host has lost the log.
            return self._bin_the_abandoned_game()
        return RemoteError(FAREWELLS.get(reason, FAREWELLS["garbage"]))

    def _note_that_the_host_left(self) -> Exception:
        self._host_has_left = True
        if not self._journal:
            return RemoteError(self._no_rematch())
        if not self.has_log:
            self.listener.tell(Message("{host} has left; the game is saved.", host=self._host_name))
        return NotYetError()

    def _lose_the_line(self) -> None:
        if self.is_connected and self._journal and not self.has_log and not self._host_has_left:
            self.listener.tell(
                Message("The connection to the host is lost. The game is saved, and goes on once it is back.")
            )
        self.is_connected = self.is_calling = False
        seats: list[Presence] = [
            presence if presence == "bot" or seat in self.seats else "away"
            for seat, presence in enumerate(self.attendance.seats)
        ]
        self.attendance = Attendance(tuple(seats), 0)
        self._changed()

    # What the host says

    async def _act_on(self, game_copy: GameCopy, message: object) -> None:
        match message:
            case Attendance(seats) if len(seats) == len(self.names):
                self.is_connected, self.is_calling, self._patient = True, False, True
                self._welcome(message)
            case Said(speaker) if isinstance(speaker, str) or speaker in range(len(self.names)):
                self._hear(message)
            case Revoked(seat) if seat < len(self.names):
                self._hear(message)
            case Refused(n, rule):
                if self._table and n == self._table.latest and not self.is_over:
                    self.listener.tell(verbatim(printable(rule)))
            case Farewell(_, reason):
                raise self._explain(reason)
            case Begun() | Records() if self.is_connected:
                was_behind, known = not game_copy.is_up_to_date, self.given_away
                links = await (
                    game_copy.begin(message) if isinstance(message, Begun) else game_copy.follow(message)
                )
                if links:
                    self._outgoing.put_nowait(links)
                if was_behind and game_copy.is_up_to_date:
                    await self._catch_up(game_copy)
                for seat in self.given_away if self.connections else ():
                    if seat not in known:
                        self.listener.tell(seat_given_away(self.names[seat], is_own=seat in self.seats))
            case _:
                raise GarbageError

    async def _catch_up(self, game_copy: GameCopy) -> None:
        table = self._table = game_copy.table
        assert table
        if not self.connections and self._stage in ("abandoned", "earlier"):
            return  # There is only its log to fetch.
        if not self.connections:
            self.connections = [game_copy.connect(seat) for seat in (None, *self.seats)]
            if not table.game.is_built_in(pack := table.started.pack):
                news = Message("The host has brought a pack of their own, {name}.", name=pack.quoted_name)
                self.listener.tell(news)
            if game_copy.unexplained:
                game_copy.journal.warn(made_elsewhere(game_copy.unexplained))
        elif command := game_copy.last_command:  # It may have been lost with the line.
            with suppress(RefusedError):  # Then it did arrive.
                await game_copy.obey(game_copy.seat, command)

    async def _check(self, host: ClientConnection, game_copy: GameCopy, whole: WholeLog) -> None:
        if not (self._table and self._table.is_over) or not game_copy.is_up_to_date or self.has_log:
            raise GarbageError
        journal, entries = game_copy.journal, game_copy.journal.every_entry()
        try:
            log = check_log(whole.content, journal.path, entries, game_copy.seat)
            if seed_commitment(log.started.seed) != journal.head.commitment:
                raise cheat(0, OTHER_SEED)
            saved = read_log((await asyncio.to_thread(import_log, log)).path)
        except CheatError:
            with suppress(ConnectionClosed):
                await host.send(encode(Checked(False)), text=True)
            raise
        with suppress(ConnectionClosed):
            await host.send(encode(Checked(True)), text=True)
        journal.warn(unused_link(log, entries, game_copy.seat))
        await asyncio.to_thread(journal.replace_with, saved)
        self._has_log = True  # Only now, or a rematch could clear the table while that thread still works.
        replay = Message("To watch it: {command}", command=f"holotable replay {name_in_command(saved.path)}")
        if self.is_abandoned:
            raise AbandonedError(sentences(self._abandoned(), journal.take_notices(), replay))
        if not self.connections:
            missed = Message("The game that you left is over, and the host has started a rematch.")
            self.listener.tell(sentences(missed, journal.take_notices(), replay))
            self._forget_the_game()
            raise _RematchError

    def _say(self, text: str) -> None:
        if not self.is_connected:
            raise RefusedError(Message("Nobody can hear you while you aren't connected to the host."))
        self._outgoing.put_nowait(Say(text))
