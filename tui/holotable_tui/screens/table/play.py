"""The screen of a live game. It draws its seat's scenes, and turns keys into actions."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any, ClassVar, Literal

from textual import events
from textual.binding import BindingType

from holotable_core.engine.chance import seed_fingerprint
from holotable_core.engine.messages import Message
from holotable_play.frame import Motion
from holotable_play.host.open_game import SaveFile
from holotable_play.scene import Pace, Prompt, Scene
from holotable_play.seat.actions import Action, AskForHint, LeaveToBot, Pick, ToggleCover, Undo
from holotable_play.seat.seat import Seat
from holotable_play.selection import Selection
from holotable_play.words.narration import greetings, throwing_notice
from holotable_play.words.phrases import dotted
from holotable_replays.playback.timeline import Timeline
from holotable_saves.errors import SaveError
from holotable_saves.library.saved_games import daily_title, title_of
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.home.cards import CardsScreen
from holotable_tui.screens.table.choosing import ChoosingPage
from holotable_tui.screens.table.result import ResultScreen, saved_or_not
from holotable_tui.screens.table.saving import next_scene
from holotable_tui.screens.table.story import StoryScreen
from holotable_tui.table.frame import DIGITS, Frame, Note
from holotable_tui.table.guided_tour import GuidedTour
from holotable_tui.table.pacer import TEMPOS, Pacer
from holotable_tui.table.panels import draw_note, draw_prompt
from holotable_tui.table.prompt import question_line, waiting_line
from holotable_tui.table.real_dice import TypedThrow, draw_typed_prompt
from holotable_tui.table.tutor import advice_note

_GLIMPSE = 0.04  # Seconds.
_CHECK_THE_FILE = 1.0  # Seconds.


def bots_for(name: str, hand_over: Callable[[str], object]) -> list[Item]:
    return [
        (Message("Hand {player}'s seat to the padawan", player=name), partial(hand_over, "padawan")),
        (Message("Hand {player}'s seat to the master", player=name), partial(hand_over, "master")),
    ]


class PlayScreen(ChoosingPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(
            choose=Message("Play"),
            uncover=Message("Lift the cover"),
            left=Message("Choose"),
            up=Message("Choose"),
            skip_guide=Message("No guide"),
            hint=Message("Hint"),
            take_back=Message("Take back"),
            rules=Message("Rules"),
        ),
        *bind(
            "tick",
            "back",
            cards=Message("Cards"),
            save_as=Message("Save as"),
            leave=Message("Skip to the end"),
            story=Message("Story"),
            auto_throw=Message("Auto-throw"),
        ),
    ]

    def __init__(self, seat: Seat, file: SaveFile) -> None:
        super().__init__()
        self.seat, self.file, self.ui, self.scene = seat, file, GAME_UIS[seat.info.game], seat.scene
        settings, guide = self.app.settings, self.ui.guide
        seat.has_tutor, seat.pauses = settings.tutor, True
        self._usual_tempo = TEMPOS[self.app.speed or settings.speed]
        self.pacer = Pacer(self._usual_tempo, still=settings.reduced_motion)
        self._skipping_to: Literal["finale", "end", None] = None
        self._watched = asyncio.Event()  # The game stands still while another screen hides it.
        self._motion: Motion | None = None
        self._next_glimpse = 0.0

        self.prompt: Prompt | None = None  # Until it is answered.
        self._selection: Selection | None = None
        self._typed: TypedThrow | None = None
        self._early_digits: list[str] = []  # Of a real throw, while the last one is still being shown.

        is_guided = seat.info.hints and seat.info.seed_fingerprint == seed_fingerprint(guide.seed)
        feeds = seat.feeds
        self.tour = (
            GuidedTour(guide, feeds.shared.seen, feeds.seats, self.app.key_names) if is_guided else None
        )
        self.note: Note | None = None
        self._greetings = [
            Note(Message("Your rival"), [[(line, "italic foreground")], [(habit, "muted")]])
            for line, habit in (greetings(feeds.public) if file.is_for_keeps else ())
        ][:1]
        self._saved = True

    def on_mount(self) -> None:
        self.set_interval(_CHECK_THE_FILE, partial(self.start, "file", self._check_the_file))
        self.start("game", self._play)

    def on_unmount(self) -> None:
        self.seat.close()
        self.file.close()
        self.app.announce(self.file.take_notices())

    def on_screen_resume(self) -> None:
        self._watched.set()

    def on_screen_suspend(self) -> None:
        self._watched.clear()

    async def _check_the_file(self) -> None:
        """A sync tool may replace it while a person thinks, and no next move may come to notice."""
        was_saved = self._saved
        try:
            await asyncio.to_thread(self.file.keep_safe)
            self._saved = True
        except SaveError as error:
            self._saved = False
            if was_saved:
                self.app.tell(error.message)
        self.app.announce(self.file.take_notices())
        if self._saved != was_saved:
            self.redraw()

    # Scenes

    async def _play(self) -> None:
        while True:
            # Even with automatic throws, a word from the guide must be read.
            has_tip = self.tour and self.tour.has_tip(self.scene.view.rule)
            self.seat.auto_throw = bool(self._skipping_to) or (self.app.settings.auto_throw and not has_tip)
            scene = await next_scene(self.app, self.seat, self.file)
            await (self._show_the_move(scene, scene.pace) if scene.pace else self._show(scene))
            if scene.phase == "over":
                break
        while not self.is_active:  # It hears that another screen hides it only a moment later.
            self._watched.clear()
            await self._watched.wait()
        self.app.switch_screen(self.result(Timeline(self.file.finished_log())))

    def result(self, timeline: Timeline) -> ResultScreen:
        daily = timeline.started.daily
        return screens.DailyResultScreen(timeline, daily) if daily else ResultScreen(timeline)

    async def _show(self, scene: Scene[Any]) -> None:
        self.scene, self.prompt, prompt = scene, scene.prompt, scene.prompt
        self.app.tell(scene.refusal)
        if prompt and prompt.is_choice and not (self._selection and self._selection.prompt is prompt):
            self._selection = Selection(prompt)
        if prompt and prompt.kind == "real_throw" and not self._typed:
            self._typed = TypedThrow(prompt)
            for key in self._early_digits[-2:]:
                self._typed.press(key)
        if selection := self.selection:
            self.cursor, selection.hinted = selection.cursor, scene.advice.options if scene.advice else ()
        if prompt and prompt.kind not in ("pause", "cover") and not self.note:
            self._early_digits.clear()
            tip = self.tour.tip(scene.view.rule) if self.tour else None
            self.note = self._greetings.pop() if self._greetings else tip
        self.redraw()

    async def _show_the_move(self, scene: Scene[Any], pace: Pace) -> None:
        """A move that is on disk already, on its way to the table."""

        def frame(progress: float) -> None:
            assert scene.event
            self._motion = Motion(scene.event, progress)
            self.redraw()

        self.scene, self.prompt, self._selection, self._typed, self.note = (
            self.seat.before,
            None,
            None,
            None,
            None,
        )
        if not self._watched.is_set():
            self.redraw()
            await self._watched.wait()
        self.pacer.begin()
        await self.pacer.move(pace.motion, frame)
        self.scene, self._motion = scene, None
        if self._skipping_to == "finale" and self.ui.is_finale(scene.view):
            self._skip_to(None)
        if self.pacer.tempo or (self.seat.session and not self.seat.feeds.has_news):
            self.redraw()
        elif monotonic() > self._next_glimpse:  # Events that take no time don't each need a picture.
            self._next_glimpse = monotonic() + _GLIMPSE
            self.set_timer(_GLIMPSE, self.redraw)
        await self.pacer.rest(pace.rest)

    def _skip_to(self, goal: Literal["finale", "end", None]) -> None:
        self._skipping_to, self.pacer.tempo = goal, 0 if goal else self._usual_tempo

    # Drawing

    def heading(self) -> str:
        keeps = Message("for keeps") if self.file.is_for_keeps else ""
        title = daily_title(daily) if (daily := self.seat.info.daily) else self.ui.game.title
        return dotted(title, keeps, self.ui.stage(self.scene.view))

    def status(self) -> list[Span]:
        return [saved_or_not(self._saved)]

    def draw(self, canvas: Canvas) -> None:
        canvas.on_click("nudge")
        selection = self._selection if self.scene.is_choosing else None
        scene = Frame.of(self.scene, selection=selection, motion=self._motion, keys=self.app.key_names)
        if self._typed:
            name = scene.view.names[self._typed.prompt.seat]
            canvas = draw_typed_prompt(canvas, self._typed, name, scene.keys["choose"])
        elif scene.prompt:
            canvas = draw_prompt(canvas, question_line(scene, scene.prompt))
        else:
            canvas = draw_prompt(canvas, waiting_line(scene, self.offer(), canvas.width))
        note = advice_note(scene.advice, selection) if scene.advice and selection else self.note
        self.ui.draw(draw_note(canvas, note or (self.tour.between_tips if self.tour else None)), scene)

    def offer(self) -> Message | None:
        """What a key would do for a game that is waiting for others."""
        keys = self.app.key_names
        if self.scene.phase == "absent":
            return Message("Press {key} to quit, so that they can resume the game.", key=keys["quit"])
        if self.scene.only_bots_are_left and self.pacer.tempo:
            return Message("Press {key} to speed through the bots' turns.", key=keys["choose"])
        return None

    def is_useful(self, action: str) -> bool:
        choosing = not (self.prompt and self.prompt.kind == "cover")
        useful = {
            "uncover": self.scene.covered,
            "choose": choosing,
            "hint": choosing,
            "left": choosing and self.ui.arrows == "left",
            "up": choosing and self.ui.arrows == "up",
            "take_back": self.seat.info.take_backs,
        }
        return useful.get(action, True)

    # Choosing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        hidden = {
            "skip_guide": not self.tour,
            "uncover": not self.ui.secrets,
            "hint": not self.seat.info.hints,
            "leave": not self.seat.info.allows_bots,
        }
        return super().check_action(action, parameters) and not hidden.get(action)

    def on_key(self, event: events.Key) -> None:
        """A key that skips a motion must not also make the choice that follows it."""
        action = binding.binding.id if (binding := self.active_bindings.get(event.key)) else None
        self.pacer.skip()
        if not self.prompt and action in ("choose", "tick"):
            if action == "choose" and self.scene.only_bots_are_left and self.pacer.tempo:
                self._skip_to("finale")
            event.stop()
        elif event.key in (*DIGITS, "backspace") and self._typed and self.prompt:
            self._typed.press(event.key)
            self.redraw()
        elif event.key in (*DIGITS, "backspace") and not self.prompt:
            self._early_digits.append(event.key)

    def send(self, action: Action) -> None:
        self.pacer.skip()
        self.seat.send(action)

    @property
    def selection(self) -> Selection | None:
        return self._selection if self.prompt and self.prompt.is_choice else None

    def move(self, by: int) -> None:
        if self._typed:
            self._typed.step(by)
            self.redraw()
        else:
            super().move(by)

    def action_choose(self) -> None:
        """It never lifts a cover, sends half an army, or invents a throw."""
        prompt, typed = self.prompt, self._typed
        picks = self.selection.answer if self.selection else prompt.default if prompt else ()
        if typed and typed.value:
            picks = (typed.faces.index(typed.value),)
        if prompt and picks:
            self.prompt = None
            self.send(Pick(prompt.id, picks))

    def action_nudge(self) -> None:
        """A click on the table throws, or skips a motion."""
        self.pacer.skip()
        if not self.selection:
            self.action_choose()

    def action_face(self, value: int) -> None:
        """A click on the result of a real throw."""
        if self._typed and not self.app.in_double_click:
            self._typed.value = value
            self.action_choose()

    def action_auto_throw(self) -> None:
        self.app.change_settings(auto_throw=(is_on := not self.app.settings.auto_throw))
        self.app.tell(throwing_notice(automatic=is_on))
        if is_on and self.scene.throwing:
            self.action_choose()

    def action_uncover(self) -> None:
        if not self.app.in_double_click:
            self.app.ignore_second_click()
            self.send(ToggleCover())

    def action_hint(self) -> None:
        self.send(AskForHint())

    def action_take_back(self) -> None:
        self._skip_to(None)  # Someone is playing again.
        self.send(Undo())

    # Other screens

    def action_rules(self) -> None:
        self.app.push_screen(screens.RulesScreen(self.ui.game, self.scene.view.rule.section))

    def action_cards(self) -> None:
        self.app.push_screen(CardsScreen(self.ui, self.scene.view.pack, self.scene.view))

    def action_story(self) -> None:
        self.app.push_screen(StoryScreen(self.scene.story))

    def action_skip_guide(self) -> None:
        self.tour = self.note = None
        self.redraw()

    def action_save_as(self) -> None:
        def rename(title: str) -> None:
            self.file.rename(title)
            self.app.tell(Message("Saved as “{title}”.", title=title))

        text = Message("Every move is saved already. A name makes the game easier to find.")
        self.app.question(Message("Save as"), text, rename, title_of(self.file.path))

    def action_leave(self) -> None:
        scene = self.scene
        playing = [seat for seat in scene.playing if not self.ui.is_done(scene.view, seat)]

        def skip() -> None:
            self._skip_to("end")
            for seat in playing:
                self.send(LeaveToBot(seat))
            if not playing:
                self.action_nudge()

        items: list[Item] = [(Message("Skip to the end"), skip)]
        if playing:
            seat = scene.seat if scene.seat in playing else playing[0]
            name = scene.view.names[seat]
            label = Message("Skip to the end: the padawan plays for {player}", player=name)
            if len(playing) > 1:
                label = Message("Skip to the end: the padawan plays for everyone")
            items = [*bots_for(name, lambda bot: self.send(LeaveToBot(seat, bot))), (label, skip)]
        items += self.other_ways_to_leave()
        if len(items) == 1:
            skip()
        else:
            self.app.menu(Message("Leave the table"), Message("The log notes where a bot took over."), items)

    def other_ways_to_leave(self) -> list[Item]:
        return []
