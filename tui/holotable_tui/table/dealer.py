"""The dealer runs a live game: asks people, waits for bots, saves each event, and only then shows it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from holotable_core.bots.roster import BOTS
from holotable_core.engine.events import Event, Throw
from holotable_core.engine.steps import Choice
from holotable_core.engine.story import Story
from holotable_core.engine.table import Table
from holotable_tui.background import in_background
from holotable_tui.table.advice import suggested
from holotable_tui.table.game_ui import GameUI
from holotable_tui.table.pacer import Pacer
from holotable_tui.table.scene import Motion, Scene, Selection, latest

Wait = Literal["cover", "choice", "throw", "moment"]


class Dealer:
    """`save` returns once events are on disk and on the table. `changed` is told when the scene changes."""

    def __init__(
        self,
        table: Table,
        ui: GameUI,
        pacer: Pacer,
        save: Callable[[Sequence[Event]], Awaitable[None]],
        changed: Callable[[], object],
    ) -> None:
        self.table, self.ui, self.pacer = table, ui, pacer
        self.people = table.started.people
        self.seat = next(iter(table.people or self.people), None)  # Whose place is shown.
        self._waiting: Wait | None = None
        self._ask: Selection | None = None
        self.hurried = False
        self.watched = asyncio.Event()  # The game stands still while another screen hides it.
        self._save, self._changed = save, changed
        self._shared = ui.secrets and len(self.people) > 1
        self._covered = self._shared
        self._go = asyncio.Event()
        self._story = Story(table, self.people if len(self.people) == 1 else ())
        self._moving: Sequence[Scene[Any]] | None = None  # With the hand open, and covered.

    @property
    def waiting(self) -> Wait | None:
        """A choice can't be made from under the cover."""
        return "cover" if self._waiting == "choice" and self._covered else self._waiting

    @property
    def selection(self) -> Selection | None:
        return None if self._covered else self._ask

    @property
    def scene(self) -> Scene[Any]:
        return self._moving[self._covered] if self._moving else self._still(covered=self._covered)

    def _still(self, *, covered: bool) -> Scene[Any]:
        viewers = () if covered or self.seat is None else (self.seat,)
        event, throw = latest(self.table, len(self.table.in_effect) - 1, viewers)
        view, story = self.table.state.view(viewers), self._story.passages
        return Scene(view, story, event, throw, self.seat, covered, self.selection, self.waiting == "throw")

    async def run(self, first: Sequence[Event] = ()) -> None:
        """To the end of the game. To interrupt it, cancel it and run it again with those events `first`."""
        self._moving = self._ask = self._waiting = None
        if first and self.table.winner is None:  # It may have ended while the person made up their mind.
            await self._save(first)
            self._hide_the_hand()
        self._story.catch_up()
        self._changed()
        while self.table.winner is None:
            await self.watched.wait()
            events = await self._next()
            await self.watched.wait()
            covered = self._still(covered=self.ui.secrets)
            seat, before = self.seat, self._still(covered=False)
            await self._save(events)
            self._hide_the_hand()
            # Lifting the next person's cover while the event moves must not show the last one's hand.
            await self._show((before if self.seat == seat else covered, covered), events[-1])

    def go_on(self) -> None:
        """A person's Enter. It never lifts a cover."""
        if self.waiting not in (None, "cover") and (self._ask is None or self._ask.answer):
            self._waiting = self._ask = None
            self._go.set()

    def toggle_cover(self) -> None:
        """With several people, a hand that a bot has taken over stays covered."""
        self._covered = not self._covered or (self._shared and self.seat not in self.table.people)
        self._changed()

    def hurry(self) -> None:
        self.hurried, self.pacer.tempo = True, 0

    async def _next(self) -> Sequence[Event]:
        table, step = self.table, self.table.step
        if isinstance(step, Choice):
            if (bot := table.bots[step.seat]) is None:
                return await self._choice_of_a_person(step)
            # A log may name a bot that this version doesn't have.
            return [await in_background(partial(BOTS.get(bot, BOTS["padawan"]), table.turn(detached=True)))]
        event = table.due()
        assert event
        if isinstance(event, Throw) and event.seat in table.people and not self.hurried:
            self._turn_to(event.seat)
            await self._wait_for("throw")
        return [event]

    async def _choice_of_a_person(self, choice: Choice) -> Sequence[Event]:
        self._turn_to(choice.seat)
        selection = self._ask = suggested(self.ui, self.table.state.view((choice.seat,)), choice)
        await self._wait_for("choice")
        assert selection.answer
        return selection.answer

    def _hide_the_hand(self) -> None:
        """Unless its owner has another choice to make at once, since the others will want to watch."""
        table, seat = self.table, self.table.state.rule.seat
        chooses_again = isinstance(table.step, Choice) and seat == self.seat and seat in table.people
        if self._shared and not chooses_again:
            self._covered = True
            self.seat = seat if seat in table.people else self.seat

    def _turn_to(self, seat: int) -> None:
        if seat != self.seat:
            self.seat, self._covered = seat, self._shared

    async def _wait_for(self, what: Wait) -> None:
        self._waiting = what
        self._go.clear()
        self._changed()
        await self._go.wait()
        self._waiting = None

    async def _show(self, before: Sequence[Scene[Any]], event: Event) -> None:
        def frame(progress: float) -> None:
            self._moving = [replace(scene, motion=Motion(event, progress)) for scene in before]
            self._changed()

        pace = self.ui.pace(before[0].view, event)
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
