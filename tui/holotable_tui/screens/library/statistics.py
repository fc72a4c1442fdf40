"""Wins, streaks, mistakes and dice over all the saved games."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import normalized
from holotable_play.words import statistics as words
from holotable_replays.analysis.statistics import Archive, Career, Statistics
from holotable_replays.auditing.folders import saved_logs
from holotable_tui.background import with_progress
from holotable_tui.drawing.bars import meter
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.dice_chart import draw_dice
from holotable_tui.drawing.loss_chart import draw_losses
from holotable_tui.drawing.title import draw_empty
from holotable_tui.input.keys import bind
from holotable_tui.screens.waiting import WaitingPage
from holotable_tui.widgets.choice_table import ChoiceTable, Column
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain

_ROOMY = 56  # The width from which the table has its longer heading.
_TALL = 40  # The height from which the mistakes and the dice both fit.


class StatisticsScreen(WaitingPage):
    TITLE = Message("Statistics")
    BINDINGS: ClassVar[list[BindingType]] = [*bind(up=Message("Player"), choose=Message("Mistakes or dice"))]
    waiting_for = Message("Reading the saved games")

    _archive: Archive
    _found: Statistics
    _shows_dice = False  # Where there is no room for both.

    def __init__(self) -> None:
        super().__init__()
        self.rows = ChoiceTable(self._columns, "panel")

    async def prepare(self) -> None:
        self._archive = await with_progress(lambda report: Archive(saved_logs(), report), self.show_progress)
        self._found = self._archive.statistics()
        self.start("reviewing", self._review)

    async def _review(self) -> None:
        """The charts fill in meanwhile."""
        for path in self._archive.unreviewed:
            await with_progress(partial(self._archive.review, path), lambda share: None)
            self._found = self._archive.statistics()
            self.redraw()

    def status(self) -> list[Span]:
        left = self._found.unreviewed if self.progress is None else 0
        return [(words.unreviewed(left), "muted")] if left else []

    def is_useful(self, action: str) -> bool:
        return action != "choose" or (self.size.height < _TALL and self._has_mistakes_to_show)

    def action_choose(self) -> None:
        self._shows_dice = not self._shows_dice
        self.redraw()

    def results(self) -> Iterator[Widget]:
        summary = words.summary(self._found)
        if self._found.players:
            yield Static(plain(summary), id="summary")
            yield Horizontal(self.rows, Picture(self._draw_wins), id="players")
            yield Picture(self._draw_below)
        else:
            text = sentences(summary, Message("Finish a game, and your wins and dice will be here."))
            yield Picture(partial(draw_empty, text=text))

    def _columns(self, width: int) -> list[Column]:
        player, games, wins, *streaks = words.HEADINGS
        # Translators: the heading over a number of wins. 5 characters fit.
        headings = games, wins if width >= _ROOMY else Message("Won"), *streaks
        names = [[(shown_name(each.name), "bold foreground")] for each in self._players]
        figures = zip(*map(words.figures, self._players), strict=True)
        return [
            Column(player, names, stretches=True),
            *[
                Column(heading, [[(text, "foreground")] for text in texts], "right")
                for heading, texts in zip(headings, figures, strict=True)
            ],
        ]

    @property
    def _players(self) -> list[Career]:
        return sorted(self._found.players, key=lambda career: not career.person)

    @property
    def _career(self) -> Career:
        return self._players[self.rows.cursor]

    def _draw_wins(self, canvas: Canvas) -> None:
        career = self._career
        canvas = canvas.panel(Message("{player}'s wins", player=career.name))
        for y, (label, score) in enumerate(words.scores(career)[: canvas.height]):
            colour = "primary" if y < len(career.by_game) else "teal"
            name, bar = canvas.row(y).split_x(min(28, canvas.width * 2 // 3))
            name.part(0, 0, name.width - 1, 1).spans(0, 0, (label, "foreground"))
            x = bar.right(0, f"{score.wins:,}/{score.games:,}".rjust(5), "bold foreground")
            meter(bar.split_x(max(0, x - 1))[0], score.wins / score.games, colour)

    @property
    def _has_mistakes_to_show(self) -> bool:
        return self.progress is None and bool(self._found.players and self._career.progress)

    def _draw_below(self, canvas: Canvas) -> None:
        if self._has_mistakes_to_show and self.size.height >= _TALL:
            mistakes, dice = canvas.split_y(canvas.height // 2)
            self._draw_mistakes(mistakes)
            self._draw_dice(dice)
        elif self._has_mistakes_to_show and not self._shows_dice:
            self._draw_mistakes(canvas)
        else:
            self._draw_dice(canvas)

    def _draw_mistakes(self, canvas: Canvas) -> None:
        trends = [*words.trends(self._career)]
        places = canvas.panel(words.MISTAKES).columns(len(trends), 100, 3)
        for trend, place, colour in zip(trends, places, ("orange", "violet"), strict=False):
            draw_losses(place, trend, colour)

    def _draw_dice(self, canvas: Canvas) -> None:
        dice, name = self._found.dice, normalized(self._career.name)
        own = [throws for throws in dice.players if normalized(throws.name) == name]
        draw_dice(canvas.panel(words.DICE), [*own, *dice.everyone], dice.verdict)
