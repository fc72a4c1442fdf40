"""A past game on the same table, with a timeline under it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace

from holotable_core.engine.events import Event
from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.state import Viewers
from holotable_play.frame import Motion, past_frame
from holotable_play.words.phrases import dotted
from holotable_replays.analysis.review import Mistake, Review
from holotable_replays.playback.timeline import Timeline
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.language import translated
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.screens.home.cards import CardsScreen
from holotable_tui.screens.replay.play_on import offer_to_play_on
from holotable_tui.screens.replay.position import as_seen_by
from holotable_tui.screens.replay.review import reviewing
from holotable_tui.screens.table.story import StoryScreen
from holotable_tui.table.frame import Frame, Note
from holotable_tui.table.pacer import Pacer
from holotable_tui.table.panels import draw_note, draw_prompt
from holotable_tui.table.timeline_bar import draw_timeline, fault_note, record_note
from holotable_tui.table.tutor import mistake_note

_SLOWEST, _FASTEST = 0.5, 8


class ReplayScreen(CanvasPage):
    """Its cursor is the position in the game."""

    BINDINGS = bind(
        *("slower", "story", "cards", "rules", "back"),
        left=Message("Step"),
        up=Message("Turn"),
        play_pause=Message("Watch"),
        view=Message("Seat"),
        mistake=Message("Mistake"),
        play_on=Message("Play on"),
        record=Message("Record"),
        review=Message("Review"),
        audit=Message("Audit"),
        faster=Message("Speed"),
        reveal=Message("Reveal"),
    )
    MEANINGS: ClassVar[dict[str, str]] = {
        "left": Message("One step back"),
        "right": Message("One step forward"),
        "choose": Message("One step forward"),
        "up": Message("One trick or turn back"),
        "down": Message("One trick or turn forward"),
        "page_up": Message("Ten steps back"),
        "page_down": Message("Ten steps forward"),
        "quit": Message("Quit"),
    }

    def __init__(
        self, timeline: Timeline, at: int = 0, seat: int | None = None, reviewed: Review | None = None
    ) -> None:
        super().__init__()
        self.timeline, self.ui = timeline, GAME_UIS[timeline.game.name]
        self.cursor = at
        timeline.state_at(timeline.end)  # It leaves checkpoints all the way, so that no jump is slow.
        self.viewers: Viewers = timeline.viewers if seat is None else (seat,)
        self.playing, self.speed = False, 1.0
        self._reviewed = reviewed
        self._reviewing: float | None = None
        self._raw = False
        self._motion: Motion | None = None

    # Drawing

    @property
    def scene(self) -> Frame[Any]:
        return replace(
            Frame.of(past_frame(self.timeline, self.cursor, self.viewers)),
            motion=self._motion,
            replay=True,
        )

    def heading(self) -> str:
        stage = self.ui.stage(self.timeline.state_at(self.cursor).view(()))
        return dotted(self.timeline.game.title, Message("replay"), stage)

    def status(self) -> list[Span]:
        if not self.ui.secrets:
            return []
        if len(self.viewers) == 1:
            return as_seen_by(self.timeline.names[self.viewers[0]])
        return [(Message("all face up") if self.viewers else Message("as everyone saw it"), "teal")]

    def draw(self, canvas: Canvas) -> None:
        scene = self.scene
        canvas, line = canvas.split_y(-1)
        speed = Message("{sign} {speed:g}×", sign="►" if self.playing else "‖", speed=self.speed)
        draw_timeline(line, self.timeline, self.viewers, self.cursor, translated(speed))
        self.ui.draw(draw_note(draw_prompt(canvas, [self._caption(scene)]), self._note()), scene)

    def _caption(self, scene: Frame[Any]) -> Span:
        lines = [line for position, line in scene.story[-2:] if position == self.cursor]
        if lines:
            text = sentences(*[line.text or line.chapter for line in lines])
            return text, "bold primary" if lines[-1].weight == "moment" else "foreground"
        if self.cursor:
            return Message("A card moves, face down."), "muted"
        key = self.app.key_names["play_pause"]
        return Message("Press {key} to play the game, or step through it with the arrows.", key=key), "muted"

    def _note(self) -> Note | None:
        if self._reviewing is not None:
            text = Message("Looking for mistakes: {share:.0%}. The same key stops it.", share=self._reviewing)
            return Note(Message("Review"), [[(text, "muted")]])
        if self._raw:
            return record_note(self.timeline, self.cursor, self.viewers)
        if mistake := self._mistakes().get(self.cursor):
            return mistake_note(Message("Mistake"), mistake)
        if self.timeline.fault and self.cursor == self.timeline.end:
            return fault_note(self.timeline.fault, self.app.key_names["play_on"])
        return None

    def _mistakes(self) -> dict[int, Mistake]:
        """By the position at which the choice was still to be made."""
        mistakes = self._reviewed.mistakes if self._reviewed else []
        return {self.timeline.position_of(mistake.n) - 1: mistake for mistake in mistakes}

    # Moving

    def count(self) -> int:
        return self.timeline.end + 1

    def move(self, by: int) -> None:
        self.action_jump(self.cursor + by)

    def action_jump(self, position: int) -> None:
        self._pause()
        self.point(min(self.timeline.end, max(0, position)))

    def _chapters(self) -> list[int]:
        starts = [position for position, line in self.timeline.story(self.viewers) if line.chapter]
        return [0, *starts, self.timeline.end]

    def action_up(self) -> None:
        chapters = self._chapters()
        self.action_jump(chapters[max(0, bisect_left(chapters, self.cursor) - 1)])

    def action_down(self) -> None:
        chapters = self._chapters()
        self.action_jump(chapters[min(len(chapters) - 1, bisect_right(chapters, self.cursor))])

    def action_choose(self) -> None:
        self.move(1)

    def action_play_pause(self) -> None:
        if self.playing:
            self._pause()
        else:
            self.playing = True
            self.start("playback", self._play)
        self.redraw()

    def _pause(self) -> None:
        self.stop("playback")
        self.playing, self._motion = False, None

    def on_screen_suspend(self) -> None:
        self._pause()

    async def _play(self) -> None:
        pacer = Pacer(1, still=self.app.settings.reduced_motion)
        self.cursor %= max(1, self.timeline.end)
        while self.cursor < self.timeline.end:
            event = self.timeline.record(self.cursor + 1).event
            pace, pacer.tempo = self.ui.pace(self.scene.view, event), 1 / self.speed
            await pacer.move(pace.motion, partial(self._frame, event))
            self._motion = None
            self.point(self.cursor + 1)
            await pacer.rest(pace.rest)
        self.playing = False
        self.redraw()

    def _frame(self, event: Event, progress: float) -> None:
        self._motion = Motion(event, progress)
        self.redraw()

    def action_faster(self) -> None:
        self.speed = min(_FASTEST, self.speed * 2)
        self.redraw()

    def action_slower(self) -> None:
        self.speed = max(_SLOWEST, self.speed / 2)
        self.redraw()

    # Looking closer

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        hidden = {"reveal": self.timeline.revealed, "view": not self.ui.secrets}
        return super().check_action(action, parameters) and not hidden.get(action)

    def _keep_secret(self) -> None:
        if self.timeline.log.is_sealed:
            self.app.menu(Message("Secrets"), self.timeline.log.how_to_reveal)
        else:
            key = self.app.key_names["reveal"]
            self.app.tell(
                Message("The game is unfinished, so this is secret. Press {key} to reveal it.", key=key)
            )

    def action_view(self) -> None:
        most = self.timeline.viewers
        views = list(dict.fromkeys([most, *[(seat,) for seat in most]]))
        if len(views) == 1:
            self._keep_secret()
        self.viewers = views[(views.index(self.viewers) + 1) % len(views)]
        self.redraw()

    def action_reveal(self) -> None:
        self._offer_to_reveal(
            Message("This shows every hand, and the seed, of a game that could still be played.")
        )

    def _offer_to_reveal(self, text: str, then: Callable[[], object] = lambda: None) -> None:
        """Neither Enter alone nor a double click reveals anything."""
        if self.timeline.log.is_sealed:
            self._keep_secret()
            return

        def reveal() -> None:
            if self.app.in_double_click:
                self._offer_to_reveal(text, then)
                return
            self.timeline = Timeline(self.timeline.log, reveal=True)
            self.viewers = self.timeline.viewers
            then()

        self.app.confirm(
            Message("Reveal the secrets?"), text, Message("Keep them"), Message("Reveal them"), reveal
        )

    def action_record(self) -> None:
        self._raw = not self._raw
        self.redraw()

    def action_mistake(self) -> None:
        if not self.timeline.revealed:
            self._keep_secret()
        elif self._reviewing is not None:
            self.stop("review")
            self._show_progress(None)
        elif self._reviewed is None:
            self.start("review", self._review)
        elif positions := sorted(self._mistakes()):
            self._raw = False
            self.action_jump(positions[bisect_right(positions, self.cursor) % len(positions)])
        else:
            self.app.tell(Message("The review found no mistake in this game."))

    async def _review(self) -> None:
        self._reviewed = await reviewing(self.timeline, self._show_progress)
        self._show_progress(None)
        self.action_mistake()

    def _show_progress(self, share: float | None) -> None:
        self._reviewing = share
        self.redraw()

    def action_review(self) -> None:
        if self.timeline.revealed:
            self.app.push_screen(screens.ReviewScreen(self.timeline, self._reviewed))
        else:
            self._keep_secret()

    def action_audit(self) -> None:
        self.app.push_screen(screens.AuditScreen([self.timeline.log.path]))

    def action_story(self) -> None:
        self.app.push_screen(StoryScreen(self.timeline.story(self.viewers), self.cursor, self.action_jump))

    def action_cards(self) -> None:
        self.app.push_screen(CardsScreen(self.ui, self.timeline.started.pack, self.scene.view))

    def action_rules(self) -> None:
        self.app.push_screen(screens.RulesScreen(self.timeline.game, self.scene.view.rule.section))

    def action_play_on(self) -> None:
        if self.timeline.revealed:
            offer_to_play_on(self.app, self.timeline, self.cursor)
        else:
            text = Message("This game is unfinished. Playing on in a copy would show its hands and its seed.")
            self._offer_to_reveal(text, self.action_play_on)
