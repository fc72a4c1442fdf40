"""A game being played."""

from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType

from holotable_core.engine.chance import seed_fingerprint
from holotable_core.engine.events import Event, HandedOver
from holotable_core.engine.steps import Choice
from holotable_core.engine.story import Story
from holotable_replays.playback.timeline import Timeline
from holotable_saves.errors import SaveError
from holotable_saves.library.saved_games import title_of
from holotable_saves.live.open_game import OpenGame
from holotable_saves.log.reader import parse_log
from holotable_tui.background import in_background
from holotable_tui.drawing.bars import seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import shorten, width_of
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.screens.cards import CardsScreen
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.result import ResultScreen
from holotable_tui.screens.saving import save
from holotable_tui.screens.story import StoryScreen
from holotable_tui.table.advice import hint_note, think
from holotable_tui.table.dealer import Dealer
from holotable_tui.table.guided_tour import GuidedTour
from holotable_tui.table.pacer import TEMPOS, Pacer
from holotable_tui.table.panels import draw_note, draw_prompt, last_words
from holotable_tui.table.scene import Note, Scene

_CHOOSING = ("choose", "tick")
_GLIMPSE = 0.04  # Seconds.
_CHECK_THE_FILE = 1.0  # Seconds.


class PlayScreen(CanvasPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *bind(
            choose="Play",
            uncover="Lift the cover",
            left="Choose",
            up="Choose",
            skip_guide="No guide",
            hint="Hint",
            take_back="Take back",
            rules="Rules",
        ),
        *bind(
            "tick",
            "back",
            cards="Cards",
            save_as="Save as",
            leave="Skip to the end",
            story="Story",
        ),
    ]

    def __init__(self, open_game: OpenGame) -> None:
        super().__init__()
        settings = self.app.settings
        pacer = Pacer(TEMPOS[self.app.speed or settings.speed], still=settings.reduced_motion)
        self.open_game, self.table = open_game, open_game.table
        self.ui = GAME_UIS[self.table.game.name]
        self.dealer = Dealer(self.table, self.ui, pacer, partial(save, self.app, open_game), self._changed)
        guided = self.table.started.seed == self.ui.guide.seed
        self.tour = GuidedTour(self.ui.guide, self.table, self.app.key_names) if guided else None
        self.note: Note | None = None
        self._noted_at = -1  # The length of the log when the note was made.
        self._next_glimpse = 0.0
        self._saved = True

    def on_mount(self) -> None:
        self.app.announce(self.open_game.take_notices())
        self.set_interval(_CHECK_THE_FILE, self._check_the_file)
        self._deal()

    def on_unmount(self) -> None:
        self.open_game.close()
        self.app.announce(self.open_game.take_notices())

    def _check_the_file(self) -> None:
        """A sync tool may replace it while a person thinks, and no next move may come to notice."""
        was_saved = self._saved
        try:
            self.open_game.keep_safe()
            self._saved = True
        except SaveError as error:
            self._saved = False
            if was_saved:
                self.app.tell(str(error))
        self.app.announce(self.open_game.take_notices())
        if self._saved != was_saved:
            self.redraw()

    def on_screen_resume(self) -> None:
        self.dealer.watched.set()

    def on_screen_suspend(self) -> None:
        self.dealer.watched.clear()

    def _deal(self, *first: Event) -> None:
        async def play() -> None:
            await self.dealer.run(first)
            while not self.is_active:  # It hears that another screen hides it only a moment later.
                self.dealer.watched.clear()
                await self.dealer.watched.wait()
            log = parse_log(bytes(self.open_game.writer.content), self.open_game.path)
            self.app.switch_screen(ResultScreen(Timeline(log)))

        self.start("dealer", play)

    def _changed(self) -> None:
        if self._noted_at != len(self.table.history):
            self.note = None
            if self.tour and self.dealer.waiting in ("choice", "throw"):
                self._show(self.tour.tip(self.dealer.scene))
        self.cursor = self.dealer.selection.cursor if self.dealer.selection else 0
        if self.dealer.waiting or self.dealer.pacer.tempo:
            self.redraw()
        elif monotonic() > self._next_glimpse:  # Events that take no time don't each need a picture.
            self._next_glimpse = monotonic() + _GLIMPSE
            self.set_timer(_GLIMPSE, self.redraw)

    def _show(self, note: Note | None) -> None:
        self.note, self._noted_at = note, len(self.table.history)
        self.redraw()

    # Drawing

    def heading(self) -> str:
        keeps = "for keeps" if self.table.started.for_keeps else ""
        return " · ".join(filter(None, [self.table.game.title, keeps, self.ui.stage(self.dealer.scene.view)]))

    def status(self) -> list[Span]:
        saved = ("saved ✓", "green") if self._saved else ("not saved ✗", "bold red")
        return [(f"seed # {seed_fingerprint(self.table.source.seed)}  ", "muted"), saved]

    def draw(self, canvas: Canvas) -> None:
        canvas.on_click("nudge")
        scene = replace(self.dealer.scene, keys=self.app.key_names)
        note = None if self.dealer.waiting == "cover" else self.note  # A hint names cards.
        note = note or (self.tour.silence if self.tour else None)
        self.ui.draw(draw_note(draw_prompt(canvas, self._prompt(scene)), note), scene)

    def is_useful(self, action: str) -> bool:
        covered, choosing = self.dealer.scene.covered, self.dealer.waiting != "cover"
        useful = {
            "uncover": covered,
            "choose": choosing,
            "hint": choosing,
            "left": choosing and self.ui.arrows == "left",
            "up": choosing and self.ui.arrows == "up",
            "take_back": self.table.started.take_backs,
        }
        return useful.get(action, True)

    def _prompt(self, scene: Scene[Any]) -> list[Span]:
        waiting = self.dealer.waiting
        seat = scene.view.rule.seat
        name = shorten(scene.view.names[seat], 16), f"bold {seat_colour(seat)}"
        if waiting == "cover":
            return [
                name,
                (", it is your turn. ", "bold foreground"),
                ("Lift the cover when the others look away.", "foreground"),
            ]
        if waiting == "moment":
            return [last_words(scene), (f" Press {scene.keys['choose']}.", "bold primary")]
        if waiting:
            order, detail = self.ui.prompt(scene)
            return [name, (f", {order} ", "bold foreground"), (detail, "foreground")]
        text, ink = last_words(scene)
        thinking = isinstance(self.table.step, Choice) and self.table.bots[seat] and not scene.motion
        turn = f"{name[0]}{' is thinking…' if thinking else ' is next.'} "
        return [(shorten(text, self.size.width - width_of(turn) - 3) + "  ", ink), (turn.strip(), name[1])]

    # Choosing

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        hidden = {
            "skip_guide": not self.tour,
            "uncover": not self.ui.secrets,
            "tick": not self.ui.secrets,
        }
        return super().check_action(action, parameters) and not hidden.get(action)

    def on_key(self, event: events.Key) -> None:
        """A key that skips a motion must not also make the choice that follows it."""
        if self.dealer.pacer.busy:
            self.dealer.pacer.skip()
        binding = self.active_bindings.get(event.key)
        if not self.dealer.waiting and binding and binding.binding.id in _CHOOSING:
            event.stop()

    def action_nudge(self) -> None:
        """A click on the table throws, or skips a motion."""
        self.dealer.pacer.skip()
        if not self.dealer.selection:
            self.dealer.go_on()

    def count(self) -> int:
        return len(self.dealer.selection.options) if self.dealer.selection else 0

    def digits(self) -> str:
        return self.dealer.selection.digits if self.dealer.selection else ""

    def point(self, index: int) -> None:
        if self.dealer.selection:
            self.dealer.selection.cursor = index
        super().point(index)

    def action_choose(self) -> None:
        self.dealer.go_on()

    def action_pick(self, index: int) -> None:
        if self.dealer.selection and self.dealer.selection.wanted and index < self.count():
            self.point(index)
            self.action_tick()
        else:
            super().action_pick(index)

    def action_tick(self) -> None:
        if self.dealer.waiting == "choice" and (selection := self.dealer.selection) and selection.wanted:
            selection.tick(selection.cursor)
            self.redraw()

    def action_uncover(self) -> None:
        if not self.app.in_double_click:
            self.app.ignore_second_click()
            self.dealer.toggle_cover()

    # Help of all kinds

    def action_hint(self) -> None:
        if (selection := self.dealer.selection) is None:
            covered = self.dealer.waiting == "cover"
            self.app.tell(
                "Lift the cover first." if covered else "A hint comes when you have a choice to make."
            )
            return
        if selection.hinted:
            selection.hinted = []
            self._show(None)
            return
        asked_at = len(self.table.history)
        view, work = self.dealer.scene.view, partial(think, self.table.copy(), selection.wanted or 1)

        async def consult() -> None:
            ratings, plan = await in_background(work)
            if len(self.table.history) == asked_at:
                selection.hinted = selection.places(plan)
                self._show(hint_note(self.ui, view, ratings, selection))

        self._show(Note("Hint", [[("The master is thinking…", "muted")]]))
        self.start("hint", consult)

    def action_take_back(self) -> None:
        if event := self.table.take_back(self.dealer.people):
            self._deal(event)
        else:
            on = self.table.started.take_backs
            self.app.tell("There is no choice to take back." if on else "Take-backs are off in this game.")

    def action_rules(self) -> None:
        self.app.open_rules(self.table.game, self.dealer.scene.view.rule.section)

    def action_cards(self) -> None:
        self.app.push_screen(CardsScreen(self.ui, self.table.started.pack, self.dealer.scene.view))

    def action_story(self) -> None:
        scene = self.dealer.scene
        self.app.push_screen(StoryScreen(Story(self.table, ()).passages if scene.covered else scene.story))

    def action_skip_guide(self) -> None:
        self.tour = None
        self._show(None)

    def action_save_as(self) -> None:
        def rename(title: str) -> None:
            self.open_game.rename(title)
            self.app.tell(f"Saved as “{title}”.")

        text = "Every move is saved already. A name makes the game easier to find."
        self.app.question("Save as", text, rename, title_of(self.open_game.path))

    def action_leave(self) -> None:
        view, names = self.table.state.view(()), self.table.started.names
        playing = [seat for seat in self.table.people if not self.ui.is_done(view, seat)]

        def skip() -> None:
            self.dealer.hurry()
            self._deal(*[HandedOver(seat, "padawan") for seat in playing])

        if not playing:
            skip()
            return
        seat = self.dealer.seat if self.dealer.seat in playing else playing[0]
        items: list[Item] = [
            (f"Hand {names[seat]}'s seat to the {bot}", partial(self._deal, HandedOver(seat, bot)))
            for bot in ("padawan", "master")
        ]
        items.append(
            (
                f"Skip to the end: the padawan plays for {'everyone' if len(playing) > 1 else names[seat]}",
                skip,
            )
        )
        self.app.menu("Leave the table", "The log notes where a bot took over.", items)
