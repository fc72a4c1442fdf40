"""What the people at one keyboard know of a live game. The screens and plain mode both build on it."""

from collections.abc import Iterable
from typing import Any, Self

from holotable_core.engine.events import Event, HandedOver
from holotable_core.engine.messages import Message
from holotable_core.engine.story import Passage, Seen, first_at
from holotable_play.host.host import Host
from holotable_play.host.protocol import AnyUpdate, ChoiceQuestion, Command, Connection, ThrowQuestion
from holotable_tui.table.scene import Scene, scene_at


class Feed:
    """One connection, and what its updates add up to.

    `update` is the latest. `view`, `seen` and `story` stay as they were until `accept`, so that a move can
    be animated first.
    """

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.update = connection.first_update
        self.seen: list[Seen[Event]] = []
        self.story: list[Passage] = []
        self.accept()

    def accept(self) -> None:
        update = self.update
        self.view = update.view
        self.seen[update.start :] = update.seen
        self.story[first_at(self.story, update.start) :] = update.story

    def scene(self) -> Scene[Any]:
        return scene_at(self.view, self.seen, len(self.seen) - 1, self.story)


class Client:
    """It has a connection for each of its people, and a spectator's for what they may all see."""

    def __init__(self, connections: Iterable[Connection]) -> None:
        self.feeds = {connection.first_update.seat: Feed(connection) for connection in connections}
        self.seats = [seat for seat in self.feeds if seat is not None]

    @classmethod
    def local(cls, host: Host, seat: int | None = None) -> Self:
        """For one seat of a game in this process, or else for all of its people."""
        spectator = host.connect(None)
        seats = spectator.first_update.info.people if seat is None else [seat]
        return cls([spectator, *map(host.connect, seats)])

    @property
    def public_update(self) -> AnyUpdate:
        """The latest update that everyone may see."""
        return self.feeds[None].update

    @property
    def main_feed(self) -> Feed:
        """Its one person's feed or, if several share the screen, the spectator's."""
        return self.feeds[self.seats[0] if len(self.seats) == 1 else None]

    @property
    def playing(self) -> list[int]:
        """Its seats that have not been handed to a bot."""
        return [seat for seat in self.seats if self.public_update.bots[seat] is None]

    @property
    def question(self) -> ChoiceQuestion[Event] | ThrowQuestion | None:
        """What the host is waiting to hear from this client."""
        return self.feeds[self.answering].update.question

    @property
    def answering(self) -> int | None:
        """Whose connection the question came by. A bot's throw of real dice is put to the spectator's."""
        seat = self.public_update.view.rule.seat
        return seat if seat in self.playing else None

    @property
    def absent(self) -> int | None:
        """A person who must choose now, is not at this keyboard, and has no other to play at."""
        update = self.public_update
        seat = update.chooser
        return None if seat is None or seat in self.seats or update.bots[seat] or update.info.guests else seat

    def last_to_choose(self) -> int | None:
        """Whose choice a take-back would undo. If none has made one, the host will say so."""
        people = set(self.playing)
        for record in reversed(self.feeds[None].seen):
            if isinstance(record.event, HandedOver):
                people.add(record.event.seat)  # Before this, its choices were a person's.
            elif record.by == "player" and not record.forced and record.rule.seat in people & {*self.seats}:
                return record.rule.seat
        return next(iter(self.seats), None)

    async def send(self, seat: int | None, command: Command) -> None:
        """Raises `RefusedError`."""
        await self.feeds[seat].connection.send(command)

    async def receive(self) -> None:
        """Wait for the next change, which every connection hears of. `accept` it before the next call."""
        for feed in self.feeds.values():
            feed.update = await feed.connection.receive()

    def accept(self) -> None:
        for feed in self.feeds.values():
            feed.accept()

    def close(self) -> None:
        for feed in self.feeds.values():
            feed.connection.close()


def throwing_notice(*, automatic: bool) -> Message:
    if automatic:
        return Message("Your rolls and spins are now made without waiting.")
    return Message("Your rolls and spins now wait for you.")
