"""Between a client and its screen: it puts the host's questions to people, and animates each move."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from holotable_core.bots.mistakes import Finding
from holotable_core.bots.moves import Move, is_same
from holotable_core.engine.state import View
from holotable_play.host.protocol import (
    ChoiceQuestion,
    Choose,
    Command,
    MakeThrow,
    RefusedError,
    TakeBack,
)
from holotable_tui.table.advice import suggested
from holotable_tui.table.client import Client
from holotable_tui.table.cover import Cover
from holotable_tui.table.game_ui import GameUI, Pace
from holotable_tui.table.pacer import Pacer
from holotable_tui.table.real_dice import TypedThrow
from holotable_tui.table.scene import Motion, Scene, Selection
from holotable_tui.table.tutor import ask_the_tutor

Wait = Literal["cover", "choice", "throw", "pause"]
"""What a person must do before the game goes on: lift the cover, choose, throw, or just press Enter."""

Call = Callable[[], Awaitable[None]]

_FACE_DOWN = Pace(rest=0.06)
_HANDING_ON = 0.9  # Seconds in which the cover can't be lifted, after it has gone to the next person.


class TableController:
    """`until_saved` repeats a call to the host until it can write. `changed` hears of each new scene."""

    def __init__(
        self,
        client: Client,
        ui: GameUI,
        pacer: Pacer,
        until_saved: Callable[[Call], Awaitable[None]],
        changed: Callable[[], object],
    ) -> None:
        self.client, self.ui, self.pacer = client, ui, pacer
        self.cover = Cover(client, secrets=ui.secrets)
        self.typed: TypedThrow | None = None
        self.waits_to_throw: Callable[[], bool] = lambda: True  # And at a great moment.
        self.has_tutor = False
        self.doubt: Finding | None = None  # What the tutor has against the move that was just chosen.
        self.watched = asyncio.Event()  # The game stands still while another screen hides it.
        self._until_saved, self._changed = until_saved, changed
        self._usual_tempo = pacer.tempo
        self._hurried = self._skipping_ahead = False
        self._early_digits: list[str] = []
        self._waiting: Wait | None = None
        self._selection: Selection | None = None
        self._motion: Motion | None = None
        self._confirmed = asyncio.Event()

    @property
    def waiting(self) -> Wait | None:
        """A choice can't be made from under the cover."""
        return "cover" if self._waiting == "choice" and self.cover.is_down else self._waiting

    @property
    def selection(self) -> Selection | None:
        return None if self.cover.is_down else self._selection

    @property
    def scene(self) -> Scene[Any]:
        return replace(
            self.client.feeds[None if self.cover.is_down else self.cover.seat].scene(),
            seat=self.cover.seat,
            covered=self.cover.is_down,
            selection=self.selection,
            throwing=self.waiting == "throw",
            motion=self._motion,
        )

    @property
    def can_skip_ahead(self) -> bool:
        """Whether all the people have finished, and are only watching bots on their way to the finale."""
        return bool(self.pacer.tempo and self.client.playing) and self._only_bots_are_left()

    def _only_bots_are_left(self) -> bool:
        view, bots = self.client.main_feed.view, self.client.public_update.bots
        are_done = all(bot or self.ui.is_done(view, seat) for seat, bot in enumerate(bots))
        return are_done and bool(bots[view.rule.seat]) and not self.ui.is_finale(view)

    def skip_ahead(self) -> None:
        if self.can_skip_ahead:
            self._skipping_ahead, self.pacer.tempo = True, 0

    async def run(self) -> None:
        """To the end of the game."""
        self._changed()
        while self.client.public_update.winner is None:
            await self.watched.wait()
            async with asyncio.TaskGroup() as tasks:
                # The game can change before the answer comes, as it does with a take-back.
                answering = tasks.create_task(self._answer())
                await self._until_saved(self.client.receive)
                answering.cancel()
                self.cover.follow_the_turn()
            await self.watched.wait()
            await self._animate()

    async def interrupt(self, seat: int | None, command: Command) -> None:
        """Send a command that no question asked for. Raises `RefusedError`."""
        self.pacer.skip()
        await self._send(seat, command)
        if isinstance(command, TakeBack):  # Someone is playing again.
            self._hurried = self._skipping_ahead = False
            self.pacer.tempo = self._usual_tempo
        if self._waiting == "pause":
            self.confirm()

    def confirm(self) -> None:
        """A person's Enter. It never lifts a cover, sends half an army, or invents a throw."""
        incomplete = (self._selection and not self._selection.answer) or (self.typed and not self.typed.value)
        if self.waiting not in (None, "cover") and not incomplete:
            self._waiting = self._selection = self.typed = None
            self._confirmed.set()

    def type_key(self, key: str) -> None:
        """A digit of a real throw may come while the last one is still being shown."""
        if self.typed:
            self.typed.press(key)
            self._changed()
        elif not self.waiting:
            self._early_digits = [*self._early_digits[-1:], key]

    def toggle_cover(self) -> None:
        self.cover.toggle()
        self._changed()

    def hurry(self) -> None:
        """From now on nothing pauses, and only real dice wait to be thrown."""
        self._hurried, self._skipping_ahead, self.pacer.tempo = True, False, 0
        self.pacer.skip()
        if not (self._selection or self.typed):
            self.confirm()

    async def _answer(self) -> None:
        if (question := self.client.question) is None:
            return
        seat, n = self.client.answering, self.client.public_update.n
        self.cover.turn_to(seat)
        early, self._early_digits = self._early_digits, []
        command: Command
        if isinstance(question, ChoiceQuestion):
            view, hints = self.client.feeds[seat].view, self.client.public_update.info.hints
            command = Choose(
                n, await self._choose(view, suggested(self.ui, view, question.options, hints=hints))
            )
        else:
            typed = self.typed = TypedThrow(question) if question.typed else None
            for key in early if typed else ():
                self.type_key(key)
            if typed or (not self._hurried and self.waits_to_throw()):
                await self._wait_for("throw")
            command = MakeThrow(n, typed.value if typed else None)
        with suppress(RefusedError):  # It can only be stale, and then an update is on its way.
            await self._send(seat, command)

    async def _choose(self, view: View, selection: Selection) -> Move:
        """A move that the tutor doubts must be chosen twice."""
        try:
            while True:
                self._selection = selection
                await self._wait_for("choice")
                move = selection.answer
                is_kept = self.doubt and is_same(move, self.doubt.played)
                if is_kept or selection.neutral or not self.has_tutor:
                    return move
                self.doubt = await ask_the_tutor(self.ui.game, view, move)
                if not self.doubt:
                    return move
                selection.hinted = selection.places(self.doubt.better)
        finally:
            self.doubt = None

    async def _wait_for(self, what: Wait) -> None:
        self._waiting = what
        self._confirmed.clear()
        self._changed()
        try:
            await self._confirmed.wait()
        finally:
            self._waiting = self._selection = self.typed = None

    async def _send(self, seat: int | None, command: Command) -> None:
        await self._until_saved(partial(self.client.send, seat, command))

    async def _animate(self) -> None:
        """The latest update, which is on disk already, on its way to the table."""
        last = self.client.public_update.seen[-1]
        if self.client.public_update.start < len(self.client.main_feed.seen) or last.by == "table":
            pace = Pace(rest=0)  # A take-back, or a seat handed over.
        else:
            pace = self.ui.pace(self.scene.view, last.event) if last.event else _FACE_DOWN

        def frame(progress: float) -> None:
            assert last.event
            self._motion = Motion(last.event, progress)
            self._changed()

        self.pacer.begin()
        await self.pacer.move(pace.motion, frame)
        self._motion = None
        self.client.accept()
        if self._skipping_ahead and self.ui.is_finale(self.client.main_feed.view):
            self._skipping_ahead, self.pacer.tempo = False, self._usual_tempo
        self._changed()
        # A person who has just chosen, and is asked again, needs no time to take in their own move.
        is_next_again = (
            last.by == "player" and last.rule.seat == self.client.answering and self.client.question
        )
        is_in_haste = self._hurried or self._skipping_ahead
        if pace.held and self.client.playing and not is_in_haste and self.waits_to_throw():
            await self._wait_for("pause")
        elif not is_next_again:
            await self.pacer.rest(max(pace.rest, _HANDING_ON) if self.cover.just_passed else pace.rest)
        self.cover.just_passed = False
