"""The table that drives any game. Playing, resuming, replaying and auditing all go through it."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import takewhile
from operator import itemgetter

from holotable_core.engine.chance import RealDice, Seeded
from holotable_core.engine.errors import IllegalMoveError
from holotable_core.engine.events import (
    Abandoned,
    By,
    Event,
    HandedOver,
    LinksReleased,
    Reseeded,
    Started,
    TakenBack,
)
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.shared_dice import SharedDice
from holotable_core.engine.state import State, View, unshared
from holotable_core.engine.steps import Chance, Choice, Consequence, Over, Step
from holotable_core.engine.turn import Bot, Turn

Entry = tuple[By, Event]

_CHECKPOINT_EVERY = 32
_OPTIONS_QUOTED = 6


class Table:
    """A game in progress.

    `history` has every record, by its number. `in_effect` has the numbers of those that no take-back has
    undone, without those of links, which change nothing on the table. A *position* is an index into it.
    """

    throws_wait = True  # For their person, in a live game. On a server they don't, and only choices do.

    def __init__(self, game: Game, started: Started) -> None:
        self.game = game
        self.started = started
        self.state = game.start(started)
        self.step: Step | Abandoned = self.state.step()
        self.history: list[Entry] = [("table", started)]
        self.in_effect = [0]
        self.bots = [player.bot for player in started.players]
        self.source = _first_source(started)
        self._earlier_sources: list[Seeded] = []  # Those that a new seed has replaced.
        self._table_records = 1  # Among those in effect.
        self._earliest = started.parent.records if started.parent else 0  # For a take-back.
        self._checkpoints: list[tuple[int, State]] = []  # By position, in order.

    @property
    def winner(self) -> int | None:
        """The winning seat, once the game has ended."""
        return self.step.winner if isinstance(self.step, Over) else None

    @property
    def is_abandoned(self) -> bool:
        return isinstance(self.step, Abandoned)

    @property
    def is_over(self) -> bool:
        """Whether no record can follow, with or without a winner."""
        return isinstance(self.step, Over | Abandoned)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people are playing now."""
        return tuple(seat for seat, bot in enumerate(self.bots) if bot is None)

    @property
    def latest(self) -> int:
        """The number of the last record that a player can notice, which is any but one of links."""
        n = len(self.history) - 1
        while type(self.history[n][1]) is LinksReleased:
            n -= 1
        return n

    @property
    def sources(self) -> list[Seeded]:
        """Every source of chance that the game has had, in order. The last is the one in use."""
        return [*self._earlier_sources, self.source]

    def run_from(self, position: int) -> list[Event]:
        """The event at a position of `in_effect`, and the like choices that come straight after it."""
        events = (self.history[self.in_effect[at]][1] for at in range(position, len(self.in_effect)))
        first = next(events)
        return [first, *takewhile(first.is_like, events)]

    def copy(self) -> "Table":
        """A table at the same point, to try things on."""
        other = copy.copy(self)
        other.state, other._checkpoints = self.state.clone(), []
        other.history, other.in_effect, other.bots = self.history[:], self.in_effect[:], self.bots[:]
        other.source = self.source.copy()
        other.step = self.step if self.is_abandoned else other.state.step()
        return other

    def view(self, *seats: int) -> View:
        """What these seats may know. With none, what an onlooker may.

        It copies the pack too, so that the caller may change it. `state.view` is far quicker, and doesn't.
        """
        return unshared(self.state.view(seats))

    def turn(self, *, detached: bool = False) -> Turn:
        """The choice to make now. A detached turn can be thought about while the table moves on."""
        step = self.step
        if type(step) is not Choice:
            raise IllegalMoveError(
                self.state.rule.sentence, self._expected(), Message("a request for a choice")
            )
        events = len(self.in_effect) - self._table_records
        state = self.state.clone() if detached else self.state
        return Turn(self.game, state.view, step, self.source.bot_number, events)

    def due(self) -> Event | None:
        """The event that the seed or the rules call for now. None if people must act, and at the end."""
        step = self.step
        if type(step) is Chance:
            return self.source.outcome(step)
        return step.event if type(step) is Consequence else None

    def check(self, event: Event) -> By:
        """Who makes this event now. Raises `IllegalMoveError` if nobody may."""
        step = self.step
        if type(step) is Choice:
            if event in step.options:
                return "player"
        elif type(step) is Chance:
            if self.source.allows(step, event):
                return "chance"
        elif type(step) is Consequence and event == step.event:
            return "rules"
        if rule := self._objection(event):
            raise IllegalMoveError(rule, self._expected(), str(event))
        return "table"

    def play(self, event: Event, claimed: By | None = None) -> By:
        """Make one event, if it is legal and `claimed` is who makes it. An illegal one changes nothing."""
        by = self.check(event)
        if claimed and claimed != by:
            rule = Message("A record must name who made it.")
            raise IllegalMoveError(rule, f'by "{by}"', f'by "{claimed}"')
        if by == "table":
            self._arrange(event)
        else:
            self._advance(by, event)
        return by

    def run(self, bots: Sequence[Bot | None] = ()) -> None:
        """Play on until the end, or until a seat with no bot here has to choose, or a real die is thrown."""
        outcome, bot_number, view_of = self.source.outcome, self.source.bot_number, self.state.view
        while True:
            step = self.step
            if type(step) is Chance and (event := outcome(step)):
                self._advance("chance", event)
            elif type(step) is Consequence:
                self._advance("rules", step.event)
            elif type(step) is Choice and step.seat < len(bots) and (bot := bots[step.seat]):
                events = len(self.in_effect) - self._table_records
                event = bot(Turn(self.game, view_of, step, bot_number, events))
                try:  # The table's own event is played, and not one that merely equals it.
                    event = step.options[step.options.index(event)]
                except ValueError:
                    raise IllegalMoveError(self.state.rule.sentence, self._expected(), str(event)) from None
                self._advance("player", event)
            else:
                return

    def state_at(self, position: int) -> State:
        """A copy of the state just after a position, replayed from the nearest checkpoint."""
        checkpoints = self._checkpoints
        if not checkpoints:
            checkpoints.append((0, self.game.start(self.started)))
        nearest, state = checkpoints[bisect_right(checkpoints, position, key=itemgetter(0)) - 1]
        state = state.clone()
        for index in range(nearest + 1, position + 1):
            by, event = self.history[self.in_effect[index]]
            if by != "table":
                state.apply(event)
            if index == checkpoints[-1][0] + _CHECKPOINT_EVERY:
                checkpoints.append((index, state.clone()))
        return state

    def is_forced(self, state: State) -> bool:
        """Whether a person is spared the choice in this state of the game, since it has one answer.

        Others would learn something from a quick move, so in company only public facts count.
        """
        started = self.started
        return state.rule.is_forced(state, in_public=len(started.people) > 1 or started.is_hosted)

    def event_to_take_back(self, seats: Sequence[int]) -> TakenBack | None:
        """The event that would return to the last choice that a person made in one of these seats.

        A run of like choices, such as an army, goes back as one. A forced move is passed over.
        """
        if not self.started.take_backs or self.winner is not None:
            return None
        first: Event | None = None
        people = set(seats).intersection(self.people)
        for position, n in reversed(list(enumerate(self.in_effect))):
            by, event = self.history[n]
            seat = getattr(event, "seat", None)
            if isinstance(event, HandedOver) and event.seat in seats:
                people.add(event.seat)  # Before this, its choices were a person's.
            chosen = by == "player" and seat in people and n > self._earliest
            if first is not None and not (chosen and event.is_like(first)):
                return TakenBack(n)
            if chosen and not self.is_forced(self.state_at(position - 1)):
                first = event
        return None

    def _advance(self, by: By, event: Event) -> None:
        self.in_effect.append(n := len(self.history))
        self.history.append((by, event))
        if by == "chance":
            self.source.draws.append(n)
        state = self.state
        rule = state.rule = state.rule.apply(state, event)
        self.step = rule.step(state)

    def _arrange(self, event: Event) -> None:
        n = len(self.history)
        self.history.append(("table", event))
        if isinstance(event, TakenBack):
            self._rewind(event.to)
            return
        if isinstance(self.source, SharedDice):
            self.source.hear(event)
        if isinstance(event, LinksReleased):
            return
        self.in_effect.append(n)
        self._table_records += 1
        if isinstance(event, HandedOver):
            self.bots[event.seat] = event.bot
        elif isinstance(event, Reseeded):
            self._earlier_sources = self.sources
            self.source, self._earliest = Seeded(event.seed), max(n, self._earliest)
        elif isinstance(event, Abandoned):
            self.step = event

    def _rewind(self, n: int) -> None:
        while self.in_effect[-1] > n:
            by, event = self.history[self.in_effect.pop()]
            if by == "chance":
                self.source.draws.pop()
            self._table_records -= by == "table"
            if isinstance(event, HandedOver):
                self.bots[event.seat] = None
        position = len(self.in_effect) - 1
        del self._checkpoints[bisect_right(self._checkpoints, position, key=itemgetter(0)) :]
        self.state = self.state_at(position)
        self.step = self.state.step()
        if self._checkpoints[-1][0] < position:  # One take-back is often followed by another.
            self._checkpoints.append((position, self.state.clone()))

    def _objection(self, event: Event) -> Message | None:
        """The rule that forbids an event which is not the game's next step. None for a valid table event."""
        if isinstance(self.step, Over):
            return self.state.rule.sentence
        if self.is_abandoned:
            return Message("Nothing happens after a game has been abandoned.")
        if isinstance(event, Abandoned):
            is_allowed = self.started.is_hosted
            return None if is_allowed else Message("Only a game across machines can be abandoned.")
        if isinstance(event, TakenBack):
            return self._objection_to_take_back(event.to)
        if isinstance(event, HandedOver):
            is_a_person = event.seat in self.people
            return None if is_a_person else Message("Only a person's seat can be handed to a bot.")
        if isinstance(event, LinksReleased):
            if isinstance(self.source, SharedDice) and isinstance(self.step, Chance):
                return self.source.objection(event)
            return Message("Chain links are released only for a draw of shared dice.")
        if isinstance(event, Reseeded):
            parent = self.started.parent
            fresh = parent is not None and len(self.history) <= parent.records + 1
            return None if fresh else Message("The seed changes only where a game is played on from another.")
        if isinstance(self.step, Chance) and type(event) is self.step.kind:
            return self.source.rule(self.step)
        return self.state.rule.sentence

    def _objection_to_take_back(self, n: int) -> Message | None:
        if not self.started.take_backs:
            return Message("Take-backs are off in this game.")
        position = bisect_left(self.in_effect, n)
        in_effect = self._earliest <= n < self.in_effect[-1] and self.in_effect[position] == n
        if in_effect and self._was_a_choice(position):
            return None
        return Message("A take-back returns to an earlier choice of this game that was not taken back.")

    def _was_a_choice(self, position: int) -> bool:
        """Whether a choice was due just after a position. What came next tells, with no need to replay."""
        for later in range(position + 1, len(self.in_effect)):
            if (by := self.history[self.in_effect[later]][0]) != "table":
                return by == "player"
        return type(self.step) is Choice

    def _expected(self) -> str:
        if isinstance(self.step, Choice):
            options = self.step.options
            more = ("…",) if len(options) > _OPTIONS_QUOTED else ()
            return Message("one of {events}", events=(*map(str, options[:_OPTIONS_QUOTED]), *more))
        if event := self.due():
            return str(event)
        if isinstance(self.step, Chance) and isinstance(self.source, SharedDice):
            return Message("a draw for seat {seat}, after a chain link from each guest", seat=self.step.seat)
        if isinstance(self.step, Chance):
            return Message("a roll or spin for seat {seat}", seat=self.step.seat)
        return Message("no more records")


def _first_source(started: Started) -> Seeded:
    if started.dice == "shared":
        return SharedDice(started)
    return RealDice(started.seed) if started.dice == "real" else Seeded(started.seed)
