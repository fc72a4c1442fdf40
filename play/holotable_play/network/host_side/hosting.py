"""The host's side of a game across machines, from the lobby to the next game."""

import asyncio
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, ExitStack, nullcontext, suppress
from time import monotonic
from typing import NoReturn, Self

from msgspec.structs import replace

from holotable_core.bots.roster import BOTS
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.events import Abandoned, Player
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, listed, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.pack import Pack
from holotable_core.games import game_named
from holotable_play.host.host import Think, think_in_a_thread
from holotable_play.host.open_game import OpenGame, fresh_seed
from holotable_play.host.protocol import ClosedError, HandOver, RefusedError, TryLaterError, for_a_visitor
from holotable_play.network.host_side.browsers import Browsers
from holotable_play.network.host_side.hosted_game import HostedGame
from holotable_play.network.host_side.next_game import agreed_game, gone, players_for
from holotable_play.network.host_side.ports import doubts_about_the_address, open_ports
from holotable_play.network.host_side.relay import Relay
from holotable_play.network.host_side.room import Room
from holotable_play.network.invitation import Invitation
from holotable_play.network.messages import Revoked, Said
from holotable_play.network.session import CHAT_KEPT, LOG_WAIT, PATIENCE, Session, checked_line
from holotable_play.people import Attendance, Presence
from holotable_saves.errors import AbandonedError
from holotable_saves.library.last_played import note_played
from holotable_saves.library.remote_files import mark_seat
from holotable_saves.library.saved_games import name_in_command

SHORT_WAIT = 5.0  # Seconds. A guest who is waiting for the host calls more often than that.
ABANDONED = Message("The game is abandoned, and its hands and seed can now be seen.")


class Hosting(Session):
    """It listens from the moment that it is made. Without a `game` that has begun, it opens the lobby.

    It answers terminals itself. Whoever runs it must have `pages_socket` served, if there is one.
    A server's table has no port of its own, and is given the `url` of the server's.
    """

    game: Game
    invitations: dict[int | None, Invitation]
    is_host = True

    def __init__(
        self, room: Room, game: OpenGame | None = None, *, url: str = "", think: Think = think_in_a_thread
    ) -> None:
        super().__init__()
        if game and not game.table.is_over:  # It may have been killed just as the game began.
            room = replace(room, owed=tuple(sorted(room.keys)), has_begun=True)
        self.hosted = HostedGame(room, self._changed, self._tell, self._pass_on, self.takes_days)
        self.browsers = Browsers(self.hosted)
        self.log_wait = LOG_WAIT
        self.remarks: deque[Said | Revoked] = deque(maxlen=CHAT_KEPT)  # This game's chat, as it is sent.
        self._think = think
        self._server, self.pages_socket = (None, None) if url else open_ports(self.hosted)
        self.url = url or (self.room.pages_url() if room.pages else "")
        self._open_the_lobby()
        self._was_over = game is not None and game.table.is_over
        if game:
            self._take_up(game)
        self._changed()

    @property
    def room(self) -> Room:
        return self.hosted.room

    @property
    def file(self) -> OpenGame:
        assert self.hosted.relay
        return self.hosted.relay.game

    @property
    def save_name(self) -> str:
        return name_in_command(self.file.path) if self._table else self.room.id

    @property
    def has_log(self) -> bool:
        return self.is_over

    @property
    def owed(self) -> tuple[int, ...]:
        return self.room.owed

    @property
    def link(self) -> str | None:
        return f"{self.url}#{self.browsers.pages.table_code}" if self.url else None

    @property
    def has_begun(self) -> bool:
        return self.hosted.relay is not None

    def visiting(self, code: str) -> AbstractAsyncContextManager[Self]:
        """A host has only this table, whatever the code."""
        return nullcontext(self)

    async def run(self) -> NoReturn:
        if not self._table and (doubts := sentences(*doubts_about_the_address(self.room))):
            self._tell(doubts)
        async with self._server.serving() if self._server else nullcontext():
            await self._play_each_game()

    async def _play_each_game(self) -> NoReturn:
        while True:
            await self.until(lambda: self.hosted.relay or self._can_begin)
            if relay := self.hosted.relay or await self._begin():
                await relay.run()
                if self.is_abandoned:
                    await self.deliver_the_log()
                    raise AbandonedError(abandoned(self.room, self.save_name))
                while self.hosted.relay is relay:
                    await self._follow_the_wishes()

    async def _follow_the_wishes(self) -> None:
        """Until anything changes, or for a moment, since someone who is away is not awaited for ever."""
        if game := agreed_game(self.hosted):
            try:
                await self.next_game(game, players_for(game, self.hosted, gone(self.hosted)))
            except HolotableError as error:
                self.hosted.wishes = {}
                self.report(error.message)
                for window in self.browsers.windows:
                    window.notices.append(for_a_visitor(error))
                self._changed()
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(1 if self.hosted.wishes else None):
                await self.change.wait()

    @property
    def expected(self) -> list[int]:
        """Those who are owed the log and worth waiting for. One whose seat went to a bot may never return."""
        return [seat for seat in self.owed if self._was_over or self.attendance.seats[seat] != "bot"]

    async def deliver_the_log(self) -> None:
        """Gives everyone a while to take it."""

        def is_done() -> bool:
            peers, seats = self._server.peers if self._server else (), self.attendance.seats
            unaware = self.is_abandoned and any(seats[seat] == "away" for seat in self.room.browsers)
            return not (self.expected or unaware) and all(peer.has_checked for peer in peers)

        with suppress(TimeoutError):
            await asyncio.wait_for(self.until(is_done), self.log_wait)

    # Seats

    @property
    def awaited(self) -> list[int]:
        """In the lobby, a browser's seat only needs to be taken."""
        room = self.room
        return [s for s in super().awaited if self._table or s in room.tokens or s in room.free_seats]

    def absent_guests(self) -> list[int]:
        """Those whose seat may be given to a bot. A game can't begin with nobody on another machine."""
        guests, relay = self.room.remote_seats, self.hosted.relay
        absent = [seat for seat in guests if self.attendance.seats[seat] == "away"]
        if not relay:
            return absent if len(guests) > 1 else []
        peers = self._server.peers if self._server else []
        for seat in self.awaited:  # A guest's own check of this time begins when they connect.
            since = max([relay.moved_at, *[peer.arrived_at for peer in peers if peer.seat == seat]])
            if monotonic() > since + PATIENCE and (seat == self.asked or relay.links.lacks(seat)):
                absent.append(seat)
        return [] if relay.table.is_over else [seat for seat in guests if seat in absent]

    def delay(self) -> Message | None:
        if self._server and self._server.ahead and not self.is_abandoned:
            players = self.names_of(sorted(self._server.ahead))
            return Message("Your copy of the game is older than that of {players}.", players=players)
        return super().delay()

    def why_no_bot(self) -> Message:
        if not self._table and len(self.room.remote_seats) == 1:
            return Message("A hosted game can't begin without a guest.")
        return Message(
            "Only the seat of an absent guest can be given to a bot. "
            "One who holds the game up for {seconds} seconds counts as absent.",
            seconds=int(PATIENCE),
        )

    async def give_to_a_bot(self, seat: int, bot: str) -> None:
        async with self.hosted.changing_the_room:
            if seat not in self.absent_guests():
                raise RefusedError(self.why_no_bot())
            if relay := self.hosted.relay:
                await relay.obey(seat, HandOver(relay.table.latest, bot))
                return
            entries = self.room.entries
            entries[seat] = Player(self.names[seat], bot)
            await self.hosted.keep(self.room.seating(entries))
            self.invitations = {seat: self.invitations[seat] for seat in self.room.invitations()}
        self._changed()

    def overdue_for(self, player: int | None) -> list[int]:
        """The seats that this player may give to a bot. Where someone hosts the game, only they may."""
        plays = self.takes_days and player is not None and self.attendance.seats[player] != "bot"
        return [seat for seat in self.absent_guests() if seat != player] if plays else []

    async def seat_a_bot_for(self, seat: int, bot: str, *, asked_by: int) -> None:
        if seat not in self.overdue_for(asked_by) or bot not in BOTS:
            raise RefusedError(Session.why_no_bot(self))
        await self.give_to_a_bot(seat, bot)

    async def revoke(self, seat: int) -> str:
        """Replace the link of a browser's seat. Returns the new one, for the host to pass on."""
        await self.browsers.revoke(seat)
        self._pass_on(Revoked(seat))
        return f"{self.url}#{self.browsers.pages.seat_codes[self.names[seat]]}"

    # The next game

    async def rematch(self) -> None:
        await self.next_game(self.game, self.room.entries)

    async def next_game(
        self,
        game: Game,
        entries: Sequence[str | Player] | None = None,
        options: Mapping[str, int | str] | None = None,
        pack: Pack | None = None,
    ) -> None:
        """Back to the lobby, with the same links and invitations. What isn't given stays, if it can."""
        async with self.hosted.changing_the_room:
            if not self.is_over:
                raise RefusedError(Message("The next game can begin once this one is over."))
            before, is_same = self.room, game is self.game
            room = before.for_the_next_game().seating(
                entries or players_for(game, self.hosted),
                game=game.name,
                options=dict(before.options if options is None and is_same else options or {}),
                pack=pack or (before.pack if is_same else game.pack),
                earlier=before.earlier | {self.hosted.commitment: before.id},
            )
            try:
                await self.hosted.keep(room)
            finally:  # It may have been kept even if this was cancelled.
                if self.room is not before:
                    await self._leave_the_table(before)

    async def _leave_the_table(self, before: Room) -> None:
        relay = self.hosted.relay
        assert relay
        relay.host.stop()
        if not before.owed:
            before.discard()
        self.remarks.clear()  # Their seats may be others' now.
        self._open_the_lobby()
        self._changed()
        await asyncio.shield(asyncio.to_thread(relay.game.close))

    def wish_for(self, game: Game | None, seat: int) -> None:
        """With no game, it is for whichever the others pick."""
        if self.is_over and self.hosted.wishes.get(seat, "") != (wish := game.name if game else None):
            self.hosted.wishes[seat], player = wish, self.names[seat]
            self._tell(
                Message("{player} would like to play {game} next.", player=player, game=game.title)
                if game
                else Message("{player} would like a rematch.", player=player)
            )
            self._changed()

    # Stopping

    async def cancel(self) -> None:
        """If the last guest has arrived meanwhile, the game is abandoned instead."""
        async with self.hosted.changing_the_room:
            if not self._table:
                self.room.discard()
                self.browsers.close(ClosedError(Message("The host has cancelled the game.")))
                if self._server:
                    self._server.cancel()
                self._changed()
        await self.abandon()

    async def abandon(self) -> None:
        """End the game for good, with no winner. `run` stops once the guests have been told."""
        if relay := self.hosted.relay:
            await relay.host.settled()
            if not relay.table.is_over:
                self.log_wait = SHORT_WAIT
                await relay.host.record(Abandoned())

    def say_goodbye(self) -> None:
        """To the pages. Unless the game has ended, they keep trying to come back."""
        farewell = Message("The host has left. The game is saved, and goes on here once they are back.")
        if self._table and self._table.is_over:
            farewell = self.delay() or Message("The host has closed the table.")
        self.browsers.close((RefusedError if self.is_over or self.is_abandoned else TryLaterError)(farewell))
        super()._changed()

    def close(self) -> None:
        if relay := self.hosted.relay:
            relay.close()
            if relay.table.is_over and not self.owed:
                self.room.discard()
        if self._server:
            self._server.close()
        if self.pages_socket:
            self.pages_socket.close_if_idle()

    # Beginning

    def _open_the_lobby(self) -> None:
        """Each time with a new seed, since guests make their chains for one game only."""
        room, self.hosted.seed, self.hosted.relay = self.room, fresh_seed(), None
        self.game, self.names, self.seats = game_named(room.game), room.names, room.own_seats
        self.invitations, self.attendance, self._was_over = room.invitations(), Attendance((), 0), False
        self.hosted.wishes, self.browsers.selections = {}, {}
        self._clear_the_table()
        if self._server:
            self._server.open_the_lobby()
        if not self.takes_days:
            note_played(room.path)

    @property
    def awaits_a_player(self) -> bool:
        """In the lobby."""
        return not (self.has_begun or self._can_begin)

    @property
    def _can_begin(self) -> bool:
        claims = self._server.claims if self._server else {}
        return claims.keys() == self.room.tokens.keys() and not self.room.free_seats

    async def _begin(self) -> Relay | None:
        hosted = self.hosted

        def write() -> OpenGame:
            room = hosted.room
            if claims:
                room = room.saved(keys={seat: claim.key for seat, claim in claims.items()})
            started = room.started(hosted.seed, {seat: claim.chain for seat, claim in claims.items()})
            game = OpenGame.begin(self.game, started, game_id=room.id)
            with ExitStack() as unless_it_works:
                unless_it_works.callback(game.close)
                hosted.room = room.saved(has_begun=True, owed=tuple(sorted(claims)))
                unless_it_works.pop_all()
            for seat in room.own_seats:
                mark_seat(room.id, seat)
            return game

        async with hosted.changing_the_room:
            if not self._can_begin:
                return None
            claims = dict(self._server.claims if self._server else {})
            writing = asyncio.get_running_loop().run_in_executor(None, write)
            try:
                self._take_up(await asyncio.shield(writing))
            except asyncio.CancelledError:  # The thread can't be stopped, and its log would stay locked.
                (await writing).close()
                raise
        self._changed()
        return hosted.relay

    def _take_up(self, game: OpenGame) -> None:
        game.table.throws_wait = not self.takes_days
        relay = self.hosted.relay = Relay(game, self._think, self._changed, self.report)
        self.hosted.seed, self._table = game.table.started.seed, game.table
        if not self.takes_days:  # A server has no screen to show them on.
            self.connections = [relay.host.connect(seat) for seat in (None, *self.seats)]
        if self._server:
            self._server.begin()

    # Telling everyone

    def _changed(self) -> None:
        room, server = self.room, self._server
        if self.names != room.names:  # The guests know the game by its old names.
            self._open_the_lobby()
        self.hosted.onlookers = [
            each.name for each in self.browsers.windows if each.name and each.name not in room.names
        ]
        visitors = self.hosted.present = [
            *self.browsers.present,
            *[peer.seat for peer in (server.present() if server else ())],
        ]
        bots = self._table.bots if self._table else [player.bot for player in room.players]
        seats: list[Presence] = [
            "bot" if bot else "here" if s in visitors or s in self.seats else "away"
            for s, bot in enumerate(bots)
        ]
        self._welcome(Attendance(tuple(seats), visitors.count(None)))
        if server:
            server.update(self.attendance)
        super()._changed()

    def _tell(self, news: Message) -> None:
        self.listener.tell(news)

    def report(self, problem: Message) -> None:
        """To whoever runs it."""
        self._tell(problem)

    def say_for(self, seat: int | None, text: str) -> None:
        """A line of chat from a window. Raises `RefusedError`."""
        if text := checked_line(text):
            self._pass_on(Said("spectator" if seat is None else seat, text))

    def _say(self, text: str) -> None:
        self._pass_on(Said(self.seats[0] if self.seats else "host", text))

    def _pass_on(self, said: Said | Revoked) -> None:
        self.remarks.append(said)
        if self._server:
            self._server.post(said)
        self._hear(said)


def abandoned(room: Room, save: str) -> Message:
    """What its host is told."""
    if not room.owed:
        return sentences(ABANDONED, Message("Every guest has been told.") if room.tokens else None)
    players = listed([shown_name(room.names[seat]) for seat in room.owed])
    command = f"holotable resume {save}"
    return sentences(
        ABANDONED, Message("To tell {players} later: {command}", players=players, command=command)
    )
