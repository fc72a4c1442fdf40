"""The screen of a live game. It shows what its client is told, and turns keys into commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType

from holotable_core.albums.rivals import RIVALS
from holotable_core.engine.chance import seed_fingerprint
from holotable_core.engine.messages import Message
from holotable_play.host.open_game import SaveFile
from holotable_play.host.protocol import Command, HandOver, RefusedError, TakeBack
from holotable_play.words import albums as words
from holotable_replays.playback.timeline import Timeline
from holotable_saves.errors import SaveError
from holotable_saves.library.saved_games import title_of
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.games.spacing import dotted
from holotable_tui.input.keys import bind
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.home.cards import CardsScreen
from holotable_tui.screens.table.choosing import ChoosingPage
from holotable_tui.screens.table.result import ResultScreen
from holotable_tui.screens.table.saving import until_saved
from holotable_tui.screens.table.story import StoryScreen
from holotable_tui.table.advice import ask_the_master, hint_note
from holotable_tui.table.client import Client, throwing_notice
from holotable_tui.table.controller import TableController
from holotable_tui.table.guided_tour import GuidedTour
from holotable_tui.table.pacer import TEMPOS, Pacer
from holotable_tui.table.panels import draw_note
from holotable_tui.table.prompt import draw_live_prompt
from holotable_tui.table.scene import DIGITS, Note, Scene, Selection
from holotable_tui.table.tutor import finding_note

_CHOOSING = ("choose", "tick")
_GLIMPSE = 0.04  # Seconds.
_CHECK_THE_FILE = 1.0  # Seconds.


def _greeting(client: Client) -> Note | None:
    """A word from the first rival, and how they play."""
    update = client.public_update
    if rival := next((RIVALS[bot] for bot in update.bots if bot and bot in RIVALS), None):
        line = words.greeting(rival, update.info.seed_fingerprint)
        return Note(Message("Your rival"), [[(line, "italic foreground")], [(rival.habit, "muted")]])
    return None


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

    def __init__(self, client: Client, file: SaveFile) -> None:
        super().__init__()
        self.client, self.file, self.ui = client, file, GAME_UIS[client.public_update.info.game]
        settings, guide = self.app.settings, self.ui.guide
        pacer = Pacer(TEMPOS[self.app.speed or settings.speed], still=settings.reduced_motion)
        self.controller = TableController(
            client, self.ui, pacer, partial(until_saved, self.app, file), self._changed
        )
        info = client.public_update.info
        guided = info.hints and info.seed_fingerprint == seed_fingerprint(guide.seed)
        self.tour = (
            GuidedTour(guide, client.main_feed.seen, client.seats, self.app.key_names) if guided else None
        )
        self.controller.waits_to_throw, self.controller.has_tutor = self._waits_to_throw, settings.tutor
        self.note: Note | None = None
        self._greeting = _greeting(client) if file.is_for_keeps and not client.public_update.n else None
        self._noted_at = -1  # The number of the last record when the note was made.
        self._next_glimpse = 0.0
        self._saved = True

    def on_mount(self) -> None:
        self.app.announce(self.file.take_notices())
        self.set_interval(_CHECK_THE_FILE, self._check_the_file)
        self.start("game", self._play)

    def on_unmount(self) -> None:
        self.client.close()
        self.file.close()
        self.app.announce(self.file.take_notices())

    def _check_the_file(self) -> None:
        """A sync tool may replace it while a person thinks, and no next move may come to notice."""
        was_saved = self._saved
        try:
            self.file.keep_safe()
            self._saved = True
        except SaveError as error:
            self._saved = False
            if was_saved:
                self.app.tell(error.message)
        self.app.announce(self.file.take_notices())
        if self._saved != was_saved:
            self.redraw()

    def on_screen_resume(self) -> None:
        self.controller.watched.set()

    def on_screen_suspend(self) -> None:
        self.controller.watched.clear()

    async def _play(self) -> None:
        await self._play_to_the_end()
        while not self.is_active:  # It hears that another screen hides it only a moment later.
            self.controller.watched.clear()
            await self.controller.watched.wait()
        self.app.switch_screen(self._result(Timeline(self.file.finished_log())))

    async def _play_to_the_end(self) -> None:
        await self.controller.run()

    def _result(self, timeline: Timeline) -> ResultScreen:
        return ResultScreen(timeline)

    def _send(self, command: Callable[[int], Command], *seats: int | None, then_hurry: bool = False) -> None:
        async def send() -> None:
            try:
                for n, seat in enumerate(seats, self.client.public_update.n):  # Each adds one record.
                    await self.controller.interrupt(seat, command(n))
            except RefusedError as error:
                self.app.tell(error.message)
            if then_hurry:
                self.controller.hurry()

        self.start("command", send)

    def _waits_to_throw(self) -> bool:
        """Even with automatic throws, a word from the guide must be read."""
        has_tip = self.tour and self.tour.has_tip(self.client.public_update.view.rule)
        return bool(has_tip) or not self.app.settings.auto_throw

    def _changed(self) -> None:
        controller = self.controller
        if self._noted_at != self.client.public_update.n:
            self.note = None
            self.stop("hint")
            if self.tour and controller.waiting in ("choice", "throw"):
                self._show(self.tour.tip(self.client.public_update.view.rule))
            elif controller.waiting and self._greeting:
                self._show(self._greeting)
                self._greeting = None
        self.cursor = controller.selection.cursor if controller.selection else 0
        if controller.waiting or controller.pacer.tempo or self._is_waiting_for_others():
            self.redraw()
        elif monotonic() > self._next_glimpse:  # Events that take no time don't each need a picture.
            self._next_glimpse = monotonic() + _GLIMPSE
            self.set_timer(_GLIMPSE, self.redraw)

    def _is_waiting_for_others(self) -> bool:
        """Then nothing may follow for a long time, so the picture is drawn at once, at any speed."""
        return False

    def _show(self, note: Note | None) -> None:
        self.note, self._noted_at = note, self.client.public_update.n
        self.redraw()

    # Drawing

    def heading(self) -> str:
        keeps = Message("for keeps") if self.file.is_for_keeps else ""
        return dotted(self.ui.game.title, keeps, self.ui.stage(self.client.main_feed.view))

    def status(self) -> list[Span]:
        seed = Message("seed # {fingerprint}", fingerprint=self.client.public_update.info.seed_fingerprint)
        saved = (Message("saved ✓"), "green") if self._saved else (Message("not saved ✗"), "bold red")
        return [(seed, "muted"), ("  ", "muted"), saved]

    def draw(self, canvas: Canvas) -> None:
        controller = self.controller
        canvas.on_click("nudge")
        scene = replace(controller.scene, keys=self.app.key_names)
        canvas = self._draw_prompt(canvas, scene)
        note = self.note
        if doubt := controller.doubt:
            note = (
                finding_note(Message("Tutor"), self.ui.game, scene.view, doubt) if scene.selection else None
            )
        elif controller.waiting == "cover":
            note = None  # A hint names cards.
        self.ui.draw(draw_note(canvas, note or (self.tour.between_tips if self.tour else None)), scene)

    def _draw_prompt(self, canvas: Canvas, scene: Scene[Any]) -> Canvas:
        return draw_live_prompt(canvas, self.controller, scene)

    def is_useful(self, action: str) -> bool:
        choosing = self.controller.waiting != "cover"
        useful = {
            "uncover": self.controller.cover.is_down,
            "choose": choosing,
            "hint": choosing,
            "left": choosing and self.ui.arrows == "left",
            "up": choosing and self.ui.arrows == "up",
            "take_back": self.client.public_update.info.take_backs,
        }
        return useful.get(action, True)

    # Choosing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        hidden = {
            "skip_guide": not self.tour,
            "uncover": not self.ui.secrets,
            "hint": not self.client.public_update.info.hints,
        }
        return super().check_action(action, parameters) and not hidden.get(action)

    def on_key(self, event: events.Key) -> None:
        """A key that skips a motion must not also make the choice that follows it."""
        controller = self.controller
        action = binding.binding.id if (binding := self.active_bindings.get(event.key)) else None
        if action == "uncover" and controller.cover.just_passed:  # It was meant to hide the last hand.
            event.stop()
            return
        if controller.pacer.busy:
            controller.pacer.skip()
        if not controller.waiting and action in _CHOOSING:
            if action == "choose":
                controller.skip_ahead()
            event.stop()
        elif event.key in (*DIGITS, "backspace"):
            controller.type_key(event.key)

    def action_nudge(self) -> None:
        """A click on the table throws, or skips a motion."""
        self.controller.pacer.skip()
        if not self.controller.selection:
            self.controller.confirm()

    def action_face(self, value: int) -> None:
        """A click on the result of a real throw."""
        if (typed := self.controller.typed) and not self.app.in_double_click:
            typed.value = value
            self.controller.confirm()

    @property
    def selection(self) -> Selection | None:
        return self.controller.selection

    def move(self, by: int) -> None:
        if typed := self.controller.typed:
            typed.step(by)
            self.redraw()
        else:
            super().move(by)

    def action_choose(self) -> None:
        self.controller.confirm()

    def action_auto_throw(self) -> None:
        self.app.change_settings(auto_throw=(is_on := not self.app.settings.auto_throw))
        self.app.tell(throwing_notice(automatic=is_on))
        if is_on and self.controller.waiting == "throw":
            self.controller.confirm()

    def action_uncover(self) -> None:
        if not self.app.in_double_click:
            self.app.ignore_second_click()
            self.controller.toggle_cover()

    # Help of all kinds

    def action_hint(self) -> None:
        selection, view = self.controller.selection, self.controller.scene.view

        async def consult(selection: Selection) -> None:
            hint = await ask_the_master(self.ui.game, view, selection)
            if self.client.public_update.n == self._noted_at:
                selection.hinted = hint.places
                self._show(hint_note(self.ui.game, view, hint, selection))

        if self.controller.waiting == "cover":
            self.app.tell(Message("Lift the cover first."))
        elif selection is None:
            self.app.tell(Message("A hint comes when you have a choice to make."))
        elif selection.hinted and not self.controller.doubt:
            selection.hinted = []
            self._show(None)
        else:
            selection.hinted, self.controller.doubt = [], None
            self._show(Note(Message("Hint"), [[(Message("The master is thinking…"), "muted")]]))
            self.start("hint", partial(consult, selection))

    def action_take_back(self) -> None:
        self._send(TakeBack, self.client.last_to_choose())

    def action_rules(self) -> None:
        self.app.push_screen(screens.RulesScreen(self.ui.game, self.controller.scene.view.rule.section))

    def action_cards(self) -> None:
        view = self.controller.scene.view
        self.app.push_screen(CardsScreen(self.ui, view.pack, view))

    def action_story(self) -> None:
        self.app.push_screen(StoryScreen(self.controller.scene.story))

    def action_skip_guide(self) -> None:
        self.tour = None
        self._show(None)

    def action_save_as(self) -> None:
        def rename(title: str) -> None:
            self.file.rename(title)
            self.app.tell(Message("Saved as “{title}”.", title=title))

        text = Message("Every move is saved already. A name makes the game easier to find.")
        self.app.question(Message("Save as"), text, rename, title_of(self.file.path))

    def action_leave(self) -> None:
        view = self.client.public_update.view
        playing = [seat for seat in self.client.playing if not self.ui.is_done(view, seat)]

        def hand_over(bot: str, *seats: int, then_hurry: bool = False) -> None:
            self._send(partial(HandOver, bot=bot), *seats, then_hurry=then_hurry)

        skip = partial(hand_over, "padawan", *playing, then_hurry=True)
        items: list[Item] = [(Message("Skip to the end"), skip)]
        if playing:
            seat = self.controller.cover.seat if self.controller.cover.seat in playing else playing[0]
            name = view.names[seat]
            items = [
                (
                    Message("Hand {player}'s seat to the padawan", player=name),
                    partial(hand_over, "padawan", seat),
                ),
                (
                    Message("Hand {player}'s seat to the master", player=name),
                    partial(hand_over, "master", seat),
                ),
                (Message("Skip to the end: the padawan plays for everyone"), skip)
                if len(playing) > 1
                else (Message("Skip to the end: the padawan plays for {player}", player=name), skip),
            ]
        items += self._other_ways_to_leave()
        if len(items) == 1:
            skip()
        else:
            self.app.menu(Message("Leave the table"), Message("The log notes where a bot took over."), items)

    def _other_ways_to_leave(self) -> list[Item]:
        return []
