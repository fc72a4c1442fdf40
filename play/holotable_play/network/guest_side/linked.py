"""A terminal's side of a table that it came to by a link. It has a page's seat, and a guest's checks."""

import asyncio
import os
from contextlib import AbstractAsyncContextManager
from typing import Any

from websockets.asyncio.client import ClientConnection

from holotable_core.engine.events import Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.text import printable
from holotable_play.host.protocol import ClosedError, RefusedError, TryLaterError
from holotable_play.network.guest_side.calling import Calling, NotYetError
from holotable_play.network.guest_side.calls import answer_from, calling_at
from holotable_play.network.guest_side.check import older_copy
from holotable_play.network.guest_side.explanations import no_answer_from
from holotable_play.network.guest_side.game_copy import GameCopy
from holotable_play.network.guest_side.journal import Journal, LinkHead
from holotable_play.network.messages import Welcome
from holotable_play.network.requests import Enter, SeatABot, Seated, Sorry, Standing, Subscribe
from holotable_play.network.sockets import HANDSHAKE
from holotable_play.tasks import first_of
from holotable_saves.errors import AbandonedError, RemoteError


class Linked(Calling):
    def __init__(self, journal: Journal) -> None:
        assert isinstance(journal.head, LinkHead)
        self._head = journal.head
        super().__init__(self._head.url, journal, patient=journal.head.seat is not None)
        self.takes_days = self._head.takes_days
        self._window, self._has_entered = os.urandom(16).hex(), False
        self._standing = Standing()
        self._obstacle: Message | None = None  # Why it isn't connected, if there is more to say than that.
        self._must_call_again = asyncio.Event()

    @property
    def link(self) -> str:
        return f"{self._head.url}#{self._head.table_code}"

    @property
    def awaited(self) -> list[int]:
        if self._table or not (self.takes_days or self._standing.free or self._stage != "lobby"):
            return super().awaited
        return [*self._standing.free]  # A seat only needs to be taken.

    def delay(self) -> Message | None:
        if self.is_calling and self.takes_days:
            return Message("Calling the server at {address}…", address=self._head.url)
        if self.is_connected or self.is_calling:
            return super().delay()
        return self._obstacle or (Message("Waiting for the server.") if self.takes_days else super().delay())

    def absent_guests(self) -> list[int]:
        return [*self._standing.overdue]

    async def give_to_a_bot(self, seat: int, bot: str) -> None:
        if seat not in self._standing.overdue:
            raise RefusedError(self.why_no_bot())
        self._outgoing.put_nowait(SeatABot(seat, bot))

    def topic_of(self, seat: int) -> str | None:
        return self._standing.topic and printable(self._standing.topic)

    async def subscribe(self, seat: int, language: str | None) -> None:
        if not self.offers_notices:
            await super().subscribe(seat, language)
        self._outgoing.put_nowait(Subscribe(language))
        try:
            await asyncio.wait_for(self.until(lambda: bool(self.topic_of(seat)) == bool(language)), HANDSHAKE)
        except TimeoutError:
            raise RefusedError(no_answer_from(self._head.url, TimeoutError())) from None

    async def rematch(self) -> None:
        journal = await asyncio.to_thread(self.file.for_a_rematch)
        self._forget_the_game()
        self._take_up(journal)
        self.is_connected = False  # And yet nothing is lost.
        self._must_call_again.set()
        self._changed()

    def _take_up(self, journal: Journal) -> Journal:
        assert isinstance(journal.head, LinkHead)
        self._head = journal.head
        return super()._take_up(journal)

    # One connection

    def _call(self) -> AbstractAsyncContextManager[ClientConnection]:
        return calling_at(self._head.url)

    def _no_answer(self, error: Exception) -> Message:
        return no_answer_from(self._head.url, error)

    def _kinds_for(self, game: Game) -> Any:
        return super()._kinds_for(game) | Standing | Sorry

    async def _talk_to(self, host: ClientConnection) -> None:
        self._must_call_again.clear()
        try:
            await first_of(super()._talk_to(host), self._must_call_again.wait())
        except TryLaterError as error:
            self._obstacle = error.message
        except RefusedError as error:
            if not self.has_log:
                raise self._end_with(error) from None
        raise NotYetError

    def _end_with(self, error: RefusedError) -> RemoteError:
        if not isinstance(error, ClosedError):
            return RemoteError(error.message)
        self.file.move_to_the_bin()
        self._journal = None
        return AbandonedError(sentences(error.message, Message("Your copy of it is in the bin.")))

    async def _greet(self, host: ClientConnection) -> GameCopy:
        head, journal = self._head, self._journal
        after = head.id if head.awaits_the_next else None
        stored = head.commitment if journal and not after else None
        welcome = await answer_from(
            host, Enter(head.code, self._window, self._has_entered, stored, after), Welcome
        )
        self._stage, self._has_entered, self._obstacle = welcome.stage, True, None
        if journal and welcome.commitment == stored:
            return self._copy_of(journal)
        if journal and journal.has_begun:
            raise older_copy(journal)
        self._forget_the_game()
        return self._copy_of(self._take_up(await asyncio.to_thread(self._renewed, journal, welcome)))

    def _renewed(self, old: Journal | None, welcome: Welcome) -> Journal:
        """A lobby has a new seed each time that it wakes. The seat's code is never without a file."""
        head = self._head
        if old and (head.id, head.game, head.seat) == (welcome.id, welcome.game, welcome.seat):
            old.change_the_head(commitment=welcome.commitment, players=tuple(map(Player, welcome.names)))
            return old
        journal = Journal.at_a_table(head.url, Seated(head.code, head.table_code, head.takes_days, welcome))
        if old:
            old.discard()
        return journal

    async def _act_on(self, game_copy: GameCopy, message: object) -> None:
        match message:
            case Standing(free, overdue, wishing) if {*free, *overdue, *wishing} <= {*range(len(self.names))}:
                for seat in {*wishing} - {*self._standing.wishing, *self.seats}:
                    self.listener.tell(Message("{player} would like a rematch.", player=self.names[seat]))
                self._standing, self.offers_notices = message, message.offers_notices
            case Sorry(kind="notice"):
                self.listener.tell(message.message)
            case Sorry():
                raise message.error
            case _:
                await super()._act_on(game_copy, message)
