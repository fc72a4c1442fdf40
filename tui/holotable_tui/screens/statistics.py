"""Wins, streaks and dice over all the saved games."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from holotable_core.engine.text import normalized
from holotable_replays.analysis.statistics import Career, Statistics, statistics
from holotable_tui.background import with_progress
from holotable_tui.drawing.bars import meter, rows
from holotable_tui.drawing.canvas import Canvas
from holotable_tui.drawing.dice_chart import draw_dice
from holotable_tui.drawing.title import draw_title
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.waiting import WaitingPage


class StatisticsScreen(WaitingPage):
    TITLE = "Statistics"
    BINDINGS: ClassVar[list[BindingType]] = [*bind(up="Player")]
    waiting_for = "Reading the saved games"

    _found: Statistics | None = None

    async def prepare(self) -> None:
        self._found = await with_progress(partial(statistics, None), self.show_progress)

    def count(self) -> int:
        return len(self._found.players) if self._found else 0

    def draw_ready(self, canvas: Canvas) -> None:
        found = self._found
        assert found
        if not found.players:
            art, words = canvas.split_y(canvas.height * 2 // 3)
            draw_title(art)
            words.inset(2).paragraph(
                1, f"{found.summary} Finish a game, and your wins and dice will be here.", centred=True
            )
            return
        canvas.inset(1).spans(0, 0, (found.summary, "bold foreground"))
        top, dice = canvas.split_y(1)[1].split_y(max(9, canvas.height * 2 // 5))
        players, record = top.split_x(top.width * 11 // 20)
        career = found.players[self.cursor]
        self._players(players, found)
        _record(record.panel(f"{career.name}'s wins"), career)
        own = [throws for throws in found.dice.players if normalized(throws.name) == normalized(career.name)]
        draw_dice(dice.panel("The dice over all games"), [*own, *found.dice.everyone], found.dice.verdict)

    def _players(self, canvas: Canvas, found: Statistics) -> None:
        canvas.panel("Players")
        heading, body = canvas.inset(1, 1).split_y(1)
        heading.right(0, "games wins  streak best ", "muted")
        for index, row in rows(body, self.count(), self.cursor):
            career = found.players[index]
            x = row.right(0, f"{career.games:>6,}{career.wins:>5,}{career.form:>8}{career.best_streak:>5,}")
            row.split_x(x)[0].spans(0, 0, (career.name, "bold foreground"))


def _record(canvas: Canvas, career: Career) -> None:
    scores = [(GAME_UIS[score.name].game.title, score, "primary") for score in career.by_game]
    scores += [(f"vs {score.name}", score, "teal") for score in career.by_opponent]
    for y, (label, score, colour) in enumerate(scores):
        name, bar = canvas.row(y).split_x(min(28, canvas.width * 11 // 20))
        name.part(0, 0, name.width - 1, 1).spans(0, 0, (label, "foreground"))
        x = bar.right(0, f"{score.wins:,}/{score.games:,}".rjust(6), "bold foreground")
        meter(bar.split_x(x - 1)[0], score.wins / score.games, colour)
