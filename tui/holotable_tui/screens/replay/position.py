"""A choice from a past game, put to a person again. Nothing here can change a saved game."""

from typing import Any

from msgspec.structs import replace

from holotable_core.bots.moves import Move, choice_in
from holotable_core.bots.playout import any_state
from holotable_core.engine.events import Event
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.engine.names import shown_name
from holotable_play.frame import past_frame
from holotable_play.seat.prompts import choice_prompt
from holotable_play.selection import Selection
from holotable_replays.playback.timeline import Timeline
from holotable_tui import screens
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.words import shorten
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.home.cards import CardsScreen
from holotable_tui.screens.table.choosing import ChoosingPage
from holotable_tui.screens.table.story import StoryScreen
from holotable_tui.table.frame import Frame, Note
from holotable_tui.table.panels import draw_note, draw_prompt
from holotable_tui.table.prompt import question_line


class PositionPage(ChoosingPage):
    """It shows only what the seat could see. While it `is_asking` the person chooses, and then they read."""

    BINDINGS = bind("tick", "story", "cards", "rules", "watch")

    is_asking = False
    note: Note | None = None

    def set_up(self, timeline: Timeline, n: int) -> None:
        """The table just before the move that record `n` is part of."""
        self.timeline, self.ui = timeline, GAME_UIS[timeline.game.name]
        self.position, self.played = timeline.start_of_move(n) - 1, timeline.whole_move(n)
        self.seat = timeline.state_at(self.position).rule.seat
        self.scene = Frame.of(past_frame(timeline, self.position, (self.seat,)))
        self.ask()

    def ask(self, **changes: Any) -> None:
        options = choice_in(any_state(self.scene.view)).options
        prompt = choice_prompt(self.ui, self.scene.view, options, hints=False)
        # What speaks for each option would give the answer away.
        bare = [replace(option, reason=NO_MESSAGE) for option in prompt.options]
        self._selection = Selection(replace(prompt, options=tuple(bare), **changes))
        self.is_asking, self.note = True, None
        self.point(self._selection.cursor)

    def tell(self, note: Note, move: Move, better: tuple[Event, ...] = ()) -> None:
        """With a move highlighted or ticked, and a better one marked."""
        selection = self._selection
        selection.highlight(selection.prompt.indexes(move))
        selection.hinted = selection.prompt.indexes(better)
        self.is_asking, self.note = False, note
        self.redraw()

    # For each screen to give

    def judge(self, move: Move) -> None:
        raise NotImplementedError

    def go_on(self) -> None:
        raise NotImplementedError

    def what_next(self) -> Message:
        """The prompt while the person reads."""
        raise NotImplementedError

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        question = self._selection.prompt
        scene = replace(self.scene, prompt=question, selection=self._selection, keys=self.app.key_names)
        prompt: list[Span] = (
            question_line(scene, question) if self.is_asking else [(self.what_next(), "bold primary")]
        )
        self.ui.draw(draw_note(draw_prompt(canvas, prompt), self.note), scene)

    def is_useful(self, action: str) -> bool:
        return self.is_asking and self.ui.arrows == action if action in ("left", "up") else True

    # Keys

    @property
    def selection(self) -> Selection | None:
        return self._selection if self.is_asking else None

    def action_choose(self) -> None:
        if not self.is_asking:
            if not self.app.in_double_click:
                self.go_on()
        elif move := self._selection.prompt.events(self._selection.answer):
            self.judge(move)

    def action_story(self) -> None:
        self.app.push_screen(StoryScreen(self.scene.story))

    def action_cards(self) -> None:
        self.app.push_screen(CardsScreen(self.ui, self.scene.view.pack, self.scene.view))

    def action_rules(self) -> None:
        self.app.push_screen(screens.RulesScreen(self.ui.game, self.scene.view.rule.section))

    def action_watch(self) -> None:
        self.app.push_screen(screens.ReplayScreen(self.timeline, self.position, self.seat))


def as_seen_by(name: str) -> list[Span]:
    return [(Message("as {player} saw it", player=shorten(shown_name(name), 12)), "teal")]
