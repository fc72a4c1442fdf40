"""What the people at one keyboard know of a live game, from the updates that they have taken in."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import astuple

from holotable_core.engine.events import Event, HandedOver, Throw
from holotable_core.engine.story import Passage, Seen, first_at
from holotable_play.host.connection import Connection
from holotable_play.host.protocol import AnyUpdate, ChoiceQuestion, ThrowQuestion
from holotable_play.scene import Scene, scene_at


class Feed:
    """One connection, and what its updates add up to."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.seen: list[Seen[Event]] = []
        self.story: tuple[Passage, ...] = ()
        self.take_in(connection.first_update)

    def take_in(self, update: AnyUpdate) -> None:
        self.update = update
        self.seen[update.start :] = update.seen
        self.story = self.story[: first_at(self.story, update.start)] + update.story
        self._scene: Scene[Any] | None = None

    def scene(self) -> Scene[Any]:
        self._scene = self._scene or scene_at(self.update.view, self.seen, len(self.seen) - 1, self.story)
        return self._scene


class Feeds(dict[int | None, Feed]):
    """One for each person, by seat, and a spectator's for what they may all see.

    One person who never covers their hand needs no spectator's, and their own stands in for it.
    """

    def __init__(self, connections: Iterable[Connection]) -> None:
        super().__init__({connection.seat: Feed(connection) for connection in connections})
        self.seats, self.each = [seat for seat in self if seat is not None], [*self.values()]
        self.setdefault(None, self.each[0])

    @property
    def public(self) -> AnyUpdate:
        """The latest update that everyone may see."""
        return self[None].update

    @property
    def shared(self) -> Feed:
        """The one person's feed or, if several share the screen, the spectator's."""
        return self[self.seats[0] if len(self.seats) == 1 else None]

    @property
    def playing(self) -> list[int]:
        """The seats that have not been handed to a bot."""
        return [seat for seat in self.seats if self.public.bots[seat] is None]

    @property
    def answering(self) -> int | None:
        """Whose connection a question would come by. A bot's throw of real dice is put to the spectator's."""
        seat = self.public.view.rule.seat
        return seat if seat in self.playing else None

    @property
    def question(self) -> ChoiceQuestion[Event] | ThrowQuestion | None:
        return self[self.answering].update.question

    @property
    def has_news(self) -> bool:
        """Every connection hears of each change at once."""
        return bool(self[None].connection.waiting)

    @property
    def is_overtaken(self) -> bool:
        """Whether a person has chosen or thrown since the latest update that was taken in."""
        for update in self[None].connection.waiting:
            by, rule, event, forced = astuple(update.seen[-1])
            has_waited = isinstance(event, Throw) and update.info.throws_wait and not rule.is_chosen_throw
            if (has_waited or (by == "player" and not forced)) and update.bots[rule.seat] is None:
                return True
        return False

    def take_in_news(self) -> None:
        for feed in self.each:
            feed.take_in(feed.connection.take())

    def last_to_choose(self) -> int | None:
        """Whose choice a take-back would undo. If none has made one, the host will say so."""
        people = set(self.playing)
        for record in reversed(self[None].seen):
            if isinstance(record.event, HandedOver):
                people.add(record.event.seat)  # Before this, its choices were a person's.
            elif record.by == "player" and not record.forced and record.rule.seat in people & {*self.seats}:
                return record.rule.seat
        return next(iter(self.seats), None)
