"""The dealer runs a live game: asks people, waits for bots, saves each event, and only then shows it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from holotable_core.bots.roster import BOTS
from holotable_core.engine.events import Event, Throw
from holotable_core.engine.steps import Choice
from holotable_core.engine.table import Table
from holotable_replays.story import Story
from holotable_tui.background import in_background
from holotable_tui.table.advice import suggested
from holotable_tui.table.look import Look
from holotable_tui.table.pacer import Pacer
from holotable_tui.table.scene import Ask, Motion, Scene, latest

Wait = Literal["cover", "choice", "throw", "moment"]


class Dealer:
    """`save` returns once events are on disk and on the table. `changed` is told when the scene changes."""

    def __init__(
        self,
        table: Table,
        look: Look,
        pacer: Pacer,
        save: Callable[[Sequence[Event]], Awaitable[None]],
        changed: Callable[[], object],
    ) -> None:
        self.table, self.look, self.pacer = table, look, pacer
        self.people = table.started.people
        self.seat = next(iter(table.people or self.people), None)  # Whose place is shown.
        self.waiting: Wait | None = None
        self.ask: Ask | None = None
        self.hurried = False
        self.watched = asyncio.Event()  # The game stands still while another screen hides it.
        self._save, self._changed = save, changed
        self._shared = look.secrets and len(self.people) > 1
        self._covered = self._shared
        self._go = asyncio.Event()
        self._story = Story(table, self.people if len(self.people) == 1 else ())
        self._moving: Scene[Any] | None = None

    @property
    def scene(self) -> Scene[Any]:
        if self._moving:
            return self._moving
        eyes = () if self._covered or self.seat is None else (self.seat,)
        event, throw = latest(self.table, len(self.table.standing) - 1, eyes)
        view, story = self.table.state.view(eyes), self._story.passages
        return Scene(view, story, event, throw, self.seat, self._covered, self.ask, self.waiting == "throw")

    async def run(self, first: Sequence[Event] = ()) -> None:
        """To the end of the game. To interrupt it, cancel it and run it again with those events `first`."""
        self._moving = self.ask = self.waiting = None
        if first and self.table.winner is None:  # It may have ended while the person made up their mind.
            await self._save(first)
        self._story.catch_up()
        self._changed()
        while self.table.winner is None:
            await self.watched.wait()
            events = await self._next()
            await self.watched.wait()
            before = replace(self.scene, throwing=False)
            await self._save(events)
            self._hide_the_hand()
            await self._show(before, events[-1])

    def go_on(self) -> None:
        """A person's Enter. It never lifts a cover."""
        if self.waiting not in (None, "cover") and (self.ask is None or self.ask.answer):
            self.waiting = self.ask = None
            self._go.set()

    def uncover(self) -> None:
        self._covered = False
        if self.waiting == "cover":
            self._go.set()
        self._changed()

    def hurry(self) -> None:
        self.hurried, self.pacer.tempo = True, 0

    async def _next(self) -> Sequence[Event]:
        table, step = self.table, self.table.step
        if isinstance(step, Choice):
            if (bot := table.bots[step.seat]) is None:
                return await self._ask(step)
            # A log may name a bot that this version doesn't have.
            return [await in_background(partial(BOTS.get(bot, BOTS["padawan"]), table.turn(detached=True)))]
        event = table.due()
        assert event
        if isinstance(event, Throw) and event.seat in table.people and not self.hurried:
            self._turn_to(event.seat)
            await self._wait_for("throw")
        return [event]

    async def _ask(self, choice: Choice) -> Sequence[Event]:
        self._turn_to(choice.seat)
        if self._covered:
            await self._wait_for("cover")
        ask = self.ask = suggested(self.look, self.table.state.view((choice.seat,)), choice)
        await self._wait_for("choice")
        assert ask.answer
        return ask.answer

    def _hide_the_hand(self) -> None:
        """As soon as the turn leaves its owner, since the next person may already be looking."""
        if (seat := self.table.state.rule.seat) != self.seat:
            self._covered = self._shared
            if self._shared and seat in self.table.people:
                self.seat = seat

    def _turn_to(self, seat: int) -> None:
        if seat != self.seat:
            self.seat, self._covered = seat, self._shared

    async def _wait_for(self, what: Wait) -> None:
        self.waiting = what
        self._go.clear()
        self._changed()
        await self._go.wait()
        self.waiting = None

    async def _show(self, before: Scene[Any], event: Event) -> None:
        def frame(progress: float) -> None:
            self._moving = replace(before, motion=Motion(event, progress))
            self._changed()

        pace = self.look.pace(before.view, event)
        self.pacer.begin()
        await self.pacer.move(pace.motion, frame)
        self._moving = None
        self._story.catch_up()
        self._changed()
        if pace.held and self.table.people and not self.hurried:
            await self._wait_for("moment")
        elif not self._waits_at_once(event):
            await self.pacer.rest(pace.rest)

    def _waits_at_once(self, event: Event) -> bool:
        """A person who has just chosen, and is next again, needs no time to take in their own move."""
        seat = self.table.state.rule.seat
        chosen = self.table.history[-1][0] == "player" and getattr(event, "seat", None) == seat
        return chosen and seat in self.table.people and isinstance(self.table.due(), Throw | None)
