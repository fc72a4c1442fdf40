"""A guest's side of a game across machines, which an invitation opens."""

import asyncio
from contextlib import AbstractAsyncContextManager

from websockets.asyncio.client import ClientConnection

from holotable_core.engine.messages import Message
from holotable_core.games import GAMES
from holotable_play.host.protocol import RefusedError
from holotable_play.network.guest_side.calling import Calling, NotYetError
from holotable_play.network.guest_side.check import (
    older_copy,
)
from holotable_play.network.guest_side.explanations import (
    check_the_version,
    no_answer,
    unknown_game,
)
from holotable_play.network.guest_side.game_copy import GameCopy
from holotable_play.network.guest_side.journal import Journal, Moved
from holotable_play.network.invitation import Invitation
from holotable_play.network.messages import (
    PROTOCOL,
    Again,
    Farewell,
    Hello,
    Version,
    Welcome,
    decode,
    encode,
)
from holotable_play.network.sockets import calling
from holotable_saves.errors import RemoteError


class Joining(Calling):
    def __init__(
        self, invitation: Invitation, journal: Journal | None = None, *, patient: bool = False
    ) -> None:
        super().__init__(str(invitation.address), journal or Journal.find(invitation), patient=patient)
        self.invitation = invitation

    async def rematch(self) -> None:
        if self._host_has_left:
            raise RefusedError(self._no_rematch())
        self._outgoing.put_nowait(Again())
        self._forget_the_game()
        self._changed()

    def _call(self) -> AbstractAsyncContextManager[ClientConnection]:
        return calling(self.invitation)

    def _no_answer(self, error: Exception) -> Message:
        return no_answer(self.invitation, error)

    async def _greet(self, host: ClientConnection) -> GameCopy:
        stored = self._journal.head.commitment if self._journal else None
        await host.send(encode(Hello(PROTOCOL, self.invitation.token, stored)), text=True)
        check_the_version(decode(first := await host.recv(), Version).protocol)
        welcome: Welcome | Farewell = decode(first, Welcome | Farewell)
        if isinstance(welcome, Farewell):
            raise self._explain(welcome.reason)
        self._stage, self._host_has_left = welcome.stage, False
        journal = (
            self._journal
            if self._journal and welcome.commitment == stored
            else await self._start_anew(welcome)
        )
        if journal.invitation != self.invitation:
            await asyncio.to_thread(journal.add, Moved(self.invitation.address))
        game_copy = self._copy_of(journal)
        if game_copy.chain:
            await host.send(encode(game_copy.chain.claim), text=True)
        return game_copy

    async def _start_anew(self, welcome: Welcome) -> Journal:
        """A chain serves one commitment only."""
        if welcome.game not in GAMES:
            raise unknown_game(welcome.game)
        if old := self._journal:
            if old.has_begun:
                raise older_copy(old)
            old.discard()
            self._forget_the_game()
        if welcome.stage == "abandoned":
            raise RemoteError(Message("That game was abandoned."))
        if welcome.stage == "over" and self._patient:
            raise NotYetError
        if welcome.stage == "over":
            raise RemoteError(
                Message("That game is over. For a rematch, join again once the host starts one.")
            )
        if welcome.stage == "playing" and welcome.seat is not None:
            raise self._explain("taken")
        return self._take_up(await asyncio.to_thread(Journal.create, self.invitation, welcome))
