"""The host runs a game, with no screen. It checks a command, saves it, and then sends each seat an update."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence

from holotable_core.albums.rivals import bot_or_rival
from holotable_core.bots.roster import padawan
from holotable_core.bots.search import usual_budget
from holotable_core.engine.events import Event, HandedOver, LinksReleased
from holotable_core.engine.game import Game
from holotable_core.engine.steps import Choice
from holotable_core.engine.table import Table
from holotable_core.engine.turn import Turn
from holotable_play.host.background import in_background
from holotable_play.host.commands import events_for
from holotable_play.host.connection import Connection
from holotable_play.host.open_game import OpenGame
from holotable_play.host.protocol import Command
from holotable_play.host.updates import Updater, is_spared, question_for
from holotable_saves.errors import SaveError

Think = Callable[[Game, str, Turn], Awaitable[Event]]
"""Finds the move of the bot with that name, away from the event loop."""


async def think_in_a_thread(game: Game, bot: str, turn: Turn) -> Event:
    return await in_background(lambda cancelled: bot_or_rival(game, bot, usual_budget(cancelled))(turn))


class Host:
    """It owns the table, the log and the bots. It has no task or port of its own, so a process can hold many.

    A `SaveError` reaches whoever made the call that needed the write. Nothing has changed then, and the same
    call may be made again.
    """

    def __init__(self, game: OpenGame, think: Think = think_in_a_thread) -> None:
        self._game, self._table, self._think = game, game.table, think
        self._connections: list[Connection] = []
        self._thinking: asyncio.Future[Event] | None = None
        self._writing: asyncio.Task[SaveError | None] | None = None
        self._has_thrown = False  # A person has asked for the throw that is due, ahead of a guest's dice.
        self._changed = asyncio.Event()

    def connect(self, seat: int | None) -> Connection:
        """A line for a person's seat, or with None for a spectator."""
        alike = (each.updater for each in self._connections if each.seat == seat)
        connection = Connection(self, next(alike, None) or Updater(self._table, seat))
        self._connections.append(connection)
        return connection

    def disconnect(self, connection: Connection) -> None:
        self._connections = [each for each in self._connections if each is not connection]
        if not (self._connections or self._table.started.is_hosted):
            self._stop_thinking()
        self._changed.set()  # A throw may have been waiting for this seat.

    def stop(self) -> None:
        """Whoever is still connected hears nothing more."""
        self._connections = []
        self._stop_thinking()

    async def obey(self, seat: int | None, command: Command) -> None:
        await self.settled()
        if events := events_for(self._table, seat, command):
            await self.record(*events)
        else:
            self._has_thrown = True

    async def advance(self) -> None:
        """Make the next move if it needs no person, or else wait for something to change."""
        if self._writing:
            await self.settled()
        elif event := self._due() or _forced_move(self._table) or self._move_of_a_bot():
            await self.record(event)
        else:
            self._changed.clear()
            await self._changed.wait()

    async def settled(self) -> None:
        """Until no write is under way. The table then stays as it is until the caller next waits."""
        while self._writing:
            await asyncio.wait([self._writing])

    async def record(self, *events: Event) -> None:
        """On a `settled` table. The write is a task of its own, so that it can't be cancelled halfway."""
        assert not self._writing
        writing = self._writing = asyncio.create_task(self._write(events))
        if error := await asyncio.shield(writing):
            raise error

    async def _write(self, events: Sequence[Event]) -> SaveError | None:
        following = [] if self._table.throws_wait else [*_what_follows(self._table, events)]
        try:
            await asyncio.to_thread(self._game.save, *events, *following)
        except SaveError as error:
            return error
        finally:
            self._writing = None
            self._changed.set()
        for move in events, *zip(following):
            self._play(move)
        return None

    def _play(self, move: Sequence[Event]) -> None:
        for event in move:
            self._table.play(event)
        if not isinstance(move[0], LinksReleased):  # Those change nothing that anyone sees.
            self._has_thrown &= isinstance(move[0], HandedOver)
            self._stop_thinking()
            news = {updater: updater.news() for updater in {each.updater for each in self._connections}}
            for connection in self._connections:
                connection.waiting.append(news[connection.updater])

    def _due(self) -> Event | None:
        """A draw or a consequence. A throw waits for its person, who in a hosted game may be away."""
        started = self._table.started
        seats = started.people if started.is_hosted else [connection.seat for connection in self._connections]
        is_asked = not self._has_thrown and any(question_for(self._table, seat) for seat in seats)
        return None if is_asked else self._table.due()

    def _move_of_a_bot(self) -> Event | None:
        """None until the bot has finished thinking."""
        step = self._table.step
        if not isinstance(step, Choice) or (bot := self._table.bots[step.seat]) is None:
            return None
        if self._thinking is None:
            thinking = self._think(self._table.game, bot, self._table.turn(detached=True))
            self._thinking = asyncio.ensure_future(thinking)
            self._thinking.add_done_callback(lambda _: self._changed.set())
        return self._thinking.result() if self._thinking.done() else None

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
            self._thinking = None


def _forced_move(table: Table) -> Event | None:
    """Where only the order is open, as in an army of every fighter, it is the order that Enter gives."""
    if not is_spared(table):
        return None
    turn = table.turn()
    return padawan(turn) if table.started.hints else table.game.default_choice(table.state, turn.choice)


def _what_follows(table: Table, events: Sequence[Event]) -> Iterator[Event]:
    """All that happens up to the next real choice, so that one write can save it."""
    trial = table.copy()
    for event in events:
        trial.play(event)
    while following := trial.due() or _forced_move(trial):
        trial.play(following)
        yield following
