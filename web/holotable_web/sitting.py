"""One window's place at one game: it paces a seat's scenes, and turns taps into actions."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from holotable_core.engine.messages import Message
from holotable_play.frame import Frame, Motion, past_frame
from holotable_play.host.open_game import SaveFile
from holotable_play.host.protocol import RefusedError, for_a_visitor
from holotable_play.network.host_side.browsers import Window
from holotable_play.network.host_side.hosting import Hosting
from holotable_play.scene import Pace, Prompt, Scene
from holotable_play.seat.actions import LeaveToBot, Pick
from holotable_play.seat.seat import Seat
from holotable_play.selection import Selection
from holotable_play.tasks import first_of
from holotable_replays.auditing.report import report
from holotable_replays.playback.timeline import Timeline
from holotable_saves.errors import SaveError
from holotable_saves.log.reader import Log
from holotable_web import messages

_RESTS = 0.6  # Of the terminal's, since the last line of the story stays in sight.


class Ending:
    def __init__(self, read: Callable[[], Log]) -> None:
        self.timeline = timeline = Timeline(read())
        self.audit = report(timeline.log, timeline.table, timeline.fault)

    @cached_property
    def stops(self) -> list[int]:
        """The positions that the story tells of."""
        return sorted(
            {0, *[at for at, line in self.timeline.story() if line.text and line.weight != "aside"]}
        )


_endings: WeakKeyDictionary[SaveFile, asyncio.Future[Ending]] = WeakKeyDictionary()


async def _ending_of(file: SaveFile) -> Ending:
    """All of a table's windows share it."""
    if file not in _endings:
        _endings[file] = asyncio.get_running_loop().run_in_executor(None, Ending, file.finished_log)
    return await asyncio.shield(_endings[file])


class Sitting:
    """It calls `changed` whenever its `frame` may be different."""

    def __init__(
        self, hosting: Hosting, window: Window, tempo: float, is_still: bool, changed: Callable[[], None]
    ) -> None:
        assert hosting.hosted.relay
        self._hosting, self._window, self._relay = hosting, window, hosting.hosted.relay
        self._tempo, self._is_still, self._changed = tempo, is_still, changed
        self.number = hosting.browsers.seat_of(window)
        self.seat = Seat([self._relay.host.connect(self.number)], hosting)
        self.seat.keeps_up, self.seat.is_instant = True, not tempo
        self.frame: Frame[Any] = Frame.of(self.seat.scene)
        self.news: list[str] = []  # That a screen reader has yet to be given.
        self.missed: tuple[str, ...] = ()  # On coming back: the story since this seat's last choice.
        self.ending: Ending | None = None
        self.position: int | None = None  # In the replay.
        self.file: tuple[str, str] | None = None  # Asked for, and not yet sent.
        self._skipped = asyncio.Event()

    def is_past(self) -> bool:
        return self._hosting.hosted.relay is not self._relay

    async def run(self) -> None:
        with closing(self.seat):
            recap = (await self.seat.next_scene()).news
            self.missed = () if self._relay.table.is_over else recap
            while self.frame.phase != "over":
                await self._show_the_next_scene()
            self.ending = await _ending_of(self._relay.game)
            self._changed()
        await asyncio.Future()

    async def _show_the_next_scene(self) -> None:
        try:
            scene = await self.seat.next_scene()
        except SaveError as error:
            self._window.notices.append(for_a_visitor(error))
            self._changed()
            await self._relay.wait_for_the_disk(error)
            return
        self._window.notices += filter(None, [scene.refusal])
        pace = scene.pace or Pace(rest=0)
        self._skipped.clear()
        if scene.event and pace.motion and self._tempo and not self._is_still:
            self._show(replace(self.seat.before, status=self.frame.status), Motion(scene.event, 0))
            await self._pause(pace.motion)
        self._show(scene)
        await self._pause(pace.rest * _RESTS)

    def _show(self, scene: Scene[Any], motion: Motion | None = None) -> None:
        prompt = scene.prompt
        if prompt and prompt is not self.frame.prompt:
            self.news += [*prompt.context, prompt.sentence]
        selection = self._selection_for(prompt) if prompt and prompt.is_choice else None
        self.frame = Frame.of(scene, selection=selection, motion=motion)
        self.news += scene.news
        if scene.pace:
            self.missed = ()
        self._changed()

    def _selection_for(self, prompt: Prompt) -> Selection:
        kept = self._hosting.browsers.selections
        if prompt.seat not in kept or kept[prompt.seat].prompt.id != prompt.id:
            kept[prompt.seat] = Selection(prompt)
        return kept[prompt.seat]

    async def _pause(self, seconds: float) -> None:
        """Nobody is kept behind a move that a person has made since."""
        if seconds * self._tempo and not self._skipped.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds * self._tempo):
                    overtaken = self._hosting.until(lambda: self.seat.feeds.is_overtaken)
                    await first_of(self._skipped.wait(), overtaken)

    def obey(self, message: messages.FromPage) -> None:
        """Raises `RefusedError`."""
        selection, ending, self.missed = self.frame.selection, self.ending, ()
        match message:
            case messages.Skip():
                self._skipped.set()
            case messages.Tick(id, option) if 0 <= option < len(self._asked(id).options) and selection:
                if selection.wanted:
                    selection.is_filled_in = False  # A tap changes the one card that it is on.
                    selection.tick(option)
                selection.cursor = option
            case messages.Confirm(id):
                prompt = self._asked(id)
                if not (answer := selection.answer if selection else prompt.default):
                    raise RefusedError(prompt.sentence)
                self.seat.send(Pick(id, answer))
            case messages.Leave() if self.number is not None:
                self.seat.send(LeaveToBot(self.number))
            case messages.Replay(position, by) if ending:
                self._go_to(ending, position, by)
            case messages.Download() if ending:
                log = ending.timeline.log
                self.file = f"holotable-{log.started.game}-{log.started.id}.jsonl", log.clean().decode()
            case _:
                raise RefusedError(messages.INVALID)

    def _asked(self, prompt_id: str) -> Prompt:
        if not (prompt := self.frame.prompt) or prompt.id != prompt_id:
            raise RefusedError(Message("The game has moved on since then."))
        return prompt

    def _go_to(self, ending: Ending, position: int | None, by: int) -> None:
        """Every hand can now be seen, so the one that is shown is that of the player whose turn it is."""
        if position is None and not by:
            self.position, self.frame = None, Frame.of(self.seat.scene)
            return
        start = (self.position or 0) if position is None else position
        self.position = max(0, min(start + by, len(ending.stops) - 1))
        frame = past_frame(ending.timeline, ending.stops[self.position], ending.timeline.viewers)
        self.frame = replace(frame, seat=frame.view.rule.seat, replay=True, phase="over")
        self.news += [passage.line.text for passage in frame.story[-1:]]
