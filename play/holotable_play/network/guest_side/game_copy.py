"""A guest's copy of a game, from the records that the host sends.

A guest takes nothing on trust. Its own table checks each record against the rules and makes its updates, so
a host can't show it a false table, or get a link where no draw is due.
"""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from holotable_core.engine.errors import IllegalMoveError
from holotable_core.engine.events import Abandoned, Event, HandedOver, LinksReleased, Started
from holotable_core.engine.guest_table import GuestTable
from holotable_core.engine.messages import Message
from holotable_core.engine.steps import Chance, Choice
from holotable_play.host.commands import events_for
from holotable_play.host.connection import Connection
from holotable_play.host.protocol import AnyUpdate, Choose, Command, HandOver
from holotable_play.host.updates import Updater, is_spared, question_for
from holotable_play.network.guest_side.check import (
    FORGED,
    PART_OF_A_BATCH,
    PLAYED_ELSEWHERE,
    REWRITTEN,
    SEAT_TAKEN,
    cheat,
    older_copy,
)
from holotable_play.network.guest_side.journal import (
    Chose,
    Entry,
    GuestHead,
    Heard,
    Journal,
    LinkHead,
    Released,
)
from holotable_play.network.hash_chains import Chain, batch_size
from holotable_play.network.messages import Begun, ChainLinks, GarbageError, Records
from holotable_play.network.session import PATIENCE
from holotable_saves.errors import FileError, RemoteError
from holotable_saves.log.header import read_seedless_header
from holotable_saves.log.reader import MAX_LOG
from holotable_saves.log.records import canonical
from holotable_saves.log.strict_json import FormattingError, to_canonical

_AROUND_AN_EVENT = 32  # Bytes that a record takes in a log besides its event, and fewer than it really does.
_SLOWEST_LINE = 30  # Seconds by which the host's clock may have started before ours.


class GameCopy:
    """It raises `CheatError`, `OlderCopyError` or `GarbageError` if what the host has sent is wrong."""

    def __init__(self, journal: Journal, send: Callable[[Command], None]) -> None:
        self.journal, self.seat, self._send = journal, journal.head.seat, send
        self.last_command: Command | None = None
        self._delivered = asyncio.Event()
        head = journal.head
        self._came_by_a_link = isinstance(head, LinkHead)
        self.chain = Chain(head.secret) if isinstance(head, GuestHead) and self.seat is not None else None
        self.table: GuestTable | None = None
        self._heard = {entry.n: bytes(entry.record) for entry in journal.entries if isinstance(entry, Heard)}
        self._chosen = {
            (entry.n, bytes(entry.record)) for entry in journal.entries if isinstance(entry, Chose)
        }
        # The first choice for this seat, found on opening the game, that wasn't made here.
        self.unexplained = 0
        self.has_asked_to_leave = False
        self._size = 0
        self._connections: list[Connection] = []
        self.reconnect()

    def reconnect(self) -> None:
        """The host sends everything again."""
        self._next, self._promised, self._links_sent = 0, 1, 0
        self._moved_at = monotonic()

    @property
    def is_up_to_date(self) -> bool:
        return self._next >= self._promised

    def connect(self, seat: int | None) -> Connection:
        assert self.table
        self._connections.append(connection := Connection(self, Updater(self.table, seat)))
        return connection

    def disconnect(self, connection: Connection) -> None:
        """The line to the host belongs to the session, and outlasts the table."""

    async def advance(self) -> None:
        self._delivered.clear()
        await self._delivered.wait()

    async def obey(self, seat: int | None, command: Command) -> None:
        """A choice is on disk before it is sent."""
        assert self.table
        events = events_for(self.table, self.seat, command)  # Refuses it as the host would.
        if isinstance(command, Choose):
            chosen = list(enumerate(map(canonical, events), len(self.table.history)))
            await asyncio.to_thread(self.journal.add, *[Chose(n, Raw(record)) for n, record in chosen])
            self._chosen.update(chosen)
        self.has_asked_to_leave |= isinstance(command, HandOver)
        self.last_command = command
        self._send(command)

    async def begin(self, begun: Begun) -> ChainLinks | None:
        if self._next:
            raise GarbageError
        try:
            record = to_canonical(bytes(begun.started), 0)[0]
            game, started = read_seedless_header(msgspec.json.decode(record))
        except FormattingError:
            raise GarbageError from None
        except FileError as error:
            problem = Message("The host's game can't be played here. {problem}", problem=error.problem)
            raise RemoteError(problem) from None
        self._check_the_setup(started)
        if begun.records <= max(self._heard, default=0):
            raise older_copy(self.journal)
        self._promised = begun.records
        if not self.table:
            head, viewers = self.journal.head, () if self.seat is None else (self.seat,)
            self.table = GuestTable(game, replace(started, commitment=head.commitment), viewers)
            self.table.throws_wait = not (isinstance(head, LinkHead) and head.takes_days)
        return await self._save(self._note(record))

    async def follow(self, records: Records[Event | str]) -> ChainLinks | None:
        """The links that are now due, if any. They, and the records, are on disk before anyone sees them."""
        if not (table := self.table) or not 0 < records.first == self._next:
            raise GarbageError
        entries: list[Entry] = []
        updates: list[tuple[Connection, AnyUpdate]] = []
        for n, event in enumerate(records.events, records.first):
            record = canonical(event)
            if self._heard.get(n, record) != record and not _uses_links_from(n, records):
                raise older_copy(self.journal)  # Its host has made other choices since.
            if self.is_up_to_date and not self._came_by_a_link:
                self._check_the_wait(n, event)
            entries += (new := self._note(record))
            if new and isinstance(event, Event) and self._is_own_choice(event):
                self._check_the_choice(n, record)
            if n == len(table.history):
                if isinstance(event, LinksReleased):
                    self._check_the_batches(n, event)
                try:
                    table.follow(None if isinstance(event, str) else event)
                except IllegalMoveError as error:
                    raise cheat(n, _briefly(error)) from None
                if table.latest == n:
                    updates += [(each, each.updater.news()) for each in self._connections]
        links = await self._save(entries)
        for connection, update in updates:
            connection.waiting.append(update)
        self._delivered.set()
        return links

    def _check_the_batches(self, n: int, event: LinksReleased) -> None:
        assert self.table
        size = batch_size(self.table)  # With none due, the table has its own objection.
        if size and {*map(len, event.links)} - {0, size}:
            raise cheat(n, PART_OF_A_BATCH)

    def _check_the_wait(self, n: int, event: Event | str) -> None:
        """For a record that is made while this guest is connected."""
        assert self.table
        if isinstance(event, HandedOver) and event.seat == self.seat and not self.has_asked_to_leave:
            is_late = monotonic() > self._moved_at + PATIENCE - _SLOWEST_LINE
            if not (is_late and question_for(self.table, self.seat)):
                raise cheat(n, SEAT_TAKEN)
        elif not isinstance(event, HandedOver | LinksReleased):
            self._moved_at = monotonic()

    def _is_own_choice(self, event: Event) -> bool:
        assert self.table
        step = self.table.step
        is_asked = isinstance(step, Choice) and step.seat == self.seat and not self.table.bots[step.seat]
        return is_asked and not is_spared(self.table) and not isinstance(event, HandedOver | Abandoned)

    def _check_the_choice(self, n: int, record: bytes) -> None:
        if (n, record) in self._chosen or (self.unexplained and not self._connections):
            return
        if Chose(n, Raw(record)) in self.journal.every_entry():
            return
        if self._came_by_a_link:
            self.journal.warn(PLAYED_ELSEWHERE)
            return
        if self._connections:
            raise cheat(n, FORGED)
        self.unexplained = n  # This file may be an older copy of the guest's.

    def _check_the_setup(self, started: Started) -> None:
        head = self.journal.head
        if (started.game, started.names) != (head.game, head.names):
            raise GarbageError
        is_own_chain = not self.chain or started.players[self.seat or 0].chain == self.chain.claim.chain
        has_shared_dice = started.commitment == head.commitment and is_own_chain and started.guests
        if not (has_shared_dice or (self._came_by_a_link and started.dice == "seed" and started.is_hosted)):
            raise cheat(0, Message("It lacks the commitment or the chain that was agreed on."))
        if started.hints or any(player.collection or player.album for player in started.players):
            raise cheat(0, Message("It allows hints, or gives a player cards that were not dealt."))

    def _note(self, record: bytes) -> list[Entry]:
        """The entry for the next record, unless it has come before."""
        n, self._next = self._next, self._next + 1
        if n in self._heard:
            if self._heard[n] != record:
                raise cheat(n, REWRITTEN)
            return []
        self._heard[n] = record
        self._size += len(record) + _AROUND_AN_EVENT
        if self._size > MAX_LOG:
            raise GarbageError
        return [Heard(n, Raw(record))]

    async def _save(self, entries: Sequence[Entry]) -> ChainLinks | None:
        if links := self._links_due():
            self._links_sent = links.first + len(links.links)
            entries = [*entries, Released(self._next - 1, self._links_sent)]
        if entries:
            await asyncio.to_thread(self.journal.add, *entries)
        return links

    def _links_due(self) -> ChainLinks | None:
        table = self.table
        if not (table and self.chain and self.is_up_to_date and isinstance(table.step, Chance)):
            return None
        first = len(table.source.draws)
        if self.seat not in table.source.awaited or first < self._links_sent:
            return None
        return ChainLinks(first, tuple(self.chain.links[first : first + batch_size(table)]))


def _uses_links_from(n: int, records: Records[Event | str]) -> bool:
    """A host that has only lost records has lost the links that came after them too."""
    return any(isinstance(each, LinksReleased) for each in records.events[n - records.first :])


def _briefly(error: IllegalMoveError) -> Message:
    """What a guest's table expected may be only a stand-in."""
    return Message("{rule} It sent {found}.", rule=error.rule, found=error.found[:200])
