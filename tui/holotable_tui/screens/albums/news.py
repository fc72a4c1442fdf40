"""Opening packets, and completing an album. The cards are in the album already, so leaving loses nothing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual import events

from holotable_core.albums.album import Album, Packet
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message, plural
from holotable_play.words import albums as words
from holotable_saves.albums.changes import see_news
from holotable_tui.albums.binder import draw_progress
from holotable_tui.albums.ceremony import draw_completion, draw_packet
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.table.pacer import TEMPOS, Pacer

_STEP = 0.55  # Seconds to tear the wrapper, and to turn each card.


class NewsScreen(CanvasPage):
    BINDINGS = bind(choose=Message("Go on"))

    def __init__(self, albums: list[Album], then: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._albums, self._then = albums, then
        self._scenes: list[tuple[Album, Packet | None]] = []  # With no packet, the album is complete.
        for album in albums:
            self._scenes += [(album, packet) for packet in album.unopened]
            self._scenes += [(album, None)] * album.is_newly_complete
        settings = self.app.settings
        self._pacer = Pacer(TEMPOS[self.app.speed or settings.speed], still=settings.reduced_motion)
        self._opened = 0.0
        self._is_opening = False

    def heading(self) -> str:
        return words.title(self._scenes[0][0])

    def status(self) -> list[Span]:
        later = sum(packet is not None for _, packet in self._scenes[1:])
        return [(plural("{count} more packet", "{count} more packets", later), "muted")] * bool(later)

    def draw(self, canvas: Canvas) -> None:
        album, packet = self._scenes[0]
        canvas.on_click("choose")
        picture, below = canvas.split_y(-2)
        prompt = Message("Press {key} to go on.", key=self.app.key_names["choose"])
        if packet is None:
            draw_completion(picture, album)
        else:
            draw_packet(picture, album, packet, self._opened)
            if self._is_opening:
                return
            if not self._opened:
                key = self.app.key_names["choose"]
                prompt = Message(
                    "{player} has earned a packet. Press {key} to tear it open.", player=album.name, key=key
                )
            elif packet is album.unopened[-1]:
                draw_progress(below.middle(60, 2), album)
        below.centre(1, prompt, "bold primary")

    def on_key(self, event: events.Key) -> None:
        self._pacer.skip()

    def action_choose(self) -> None:
        if self._is_opening:
            self._pacer.skip()
        elif (packet := self._scenes[0][1]) and not self._opened:
            self._is_opening = True
            self._pacer.begin()
            self.start("opening", partial(self._open, packet))
        elif len(self._scenes) > 1:
            self._scenes, self._opened = self._scenes[1:], 0
            self.redraw()
        else:
            self.action_back()

    async def _open(self, packet: Packet) -> None:
        steps = 1 + len(packet.cards)
        await self._pacer.move(_STEP * steps, lambda share: self._show(share * steps))
        self._is_opening = False
        self._show(steps)

    def _show(self, opened: float) -> None:
        self._opened = opened
        self.redraw()

    def action_back(self) -> None:
        if self.is_active:
            for album in self._albums:
                with suppress(HolotableError):  # At worst, the packet is shown again.
                    see_news(album)
            self.app.pop_screen()
            self._then()
