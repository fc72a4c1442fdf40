"""The end of a game: who won and why, the totals, and what next."""

from typing import ClassVar

from textual.binding import BindingType

from holotable_core.engine.chance import seed_fingerprint
from holotable_core.engine.events import Player
from holotable_replays.playback.timeline import Timeline
from holotable_saves.live.new_game import begin_game
from holotable_tui.drawing.bars import buttons, seat_colour
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import landscape, noise
from holotable_tui.drawing.words import width_of
from holotable_tui.games.registry import GAME_UIS
from holotable_tui.input.keys import bind
from holotable_tui.screens.canvas_page import CanvasPage
from holotable_tui.screens.dialogs import Item

_BURST = (
    (0, 0, "✦"),
    (-2, 0, "─"),
    (2, 0, "─"),
    (0, -1, "│"),
    (0, 1, "│"),
    (-2, -1, "·"),
    (2, 1, "·"),
    (2, -1, "·"),
    (-2, 1, "·"),
)


class ResultScreen(CanvasPage):
    BINDINGS: ClassVar[list[BindingType]] = [*bind(choose="Go", left="Choose", audit="Audit")]

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self.title = f"{timeline.game.title} · game over"
        self._timeline, self._ui = timeline, GAME_UIS[timeline.game.name]
        self._view = timeline.table.state.view(())
        guided = timeline.started.seed == self._ui.guide.seed
        self._items: list[Item] = [
            ("Review", lambda: self.app.open_review(timeline)),
            ("Replay", lambda: self.app.open_replay(timeline)),
            ("A real game", lambda: self.app.open_new_game(timeline.game))
            if guided
            else ("Rematch", self._rematch),
            ("Home", lambda: self.app.go_home()),
        ]

    def status(self) -> list[Span]:
        return [(f"fingerprint {self._timeline.log.fingerprint}  ", "muted"), ("saved ✓", "green")]

    def count(self) -> int:
        return len(self._items)

    def action_choose(self) -> None:
        self._items[self.cursor][1]()

    def action_audit(self) -> None:
        self.app.open_audit([self._timeline.log.path])

    def draw(self, canvas: Canvas) -> None:
        timeline = self._timeline
        winner, seed = timeline.table.winner, timeline.table.source.seed
        assert winner is not None
        colour, seats = seat_colour(winner), len(timeline.names)
        landscape(canvas, colour, timeline.game.name)
        self._fireworks(canvas)
        tall = canvas.height >= 34
        page = canvas.middle(min(canvas.width - 2, 130), seats + (25 if tall else 17))
        title, page = page.split_y(7 if tall else 4)
        headline(title, f"{timeline.names[winner]} wins", colour, otherwise="Victory")
        why, page = page.split_y(3 + tall)
        y = why.paragraph(0, timeline.story()[-1].line.text, "bold foreground", centred=True)
        keeps = " It was for keeps." if timeline.started.for_keeps else ""
        why.paragraph(y, self._ui.spoils(self._view) + keeps, centred=True)
        totals, page = page.split_y(seats + 3 + tall)
        self._totals(totals.middle(min(totals.width, 84), seats + 3), winner)
        proof, choices = page.split_y(-3)
        proof.paragraph(
            proof.height // 3, f"Seed: “{seed}” (# {seed_fingerprint(seed)})", "foreground", centred=True
        )
        buttons(choices, [label for label, _ in self._items], self.cursor)

    def _fireworks(self, canvas: Canvas) -> None:
        for burst in range(canvas.width // 20):
            x = 3 + noise(burst) % max(1, canvas.width // 9)
            x, y = (
                canvas.width - x - 1 if burst % 2 else x,
                (1 if canvas.width >= 150 else 9) + burst // 2 * 4,
            )
            for dx, dy, spark in _BURST:
                canvas.write(x + dx, y + dy, spark, seat_colour(burst + 1))

    def _totals(self, canvas: Canvas, winner: int) -> None:
        headings, rows = self._ui.totals(self._view)
        widths = [max(map(width_of, column)) + 2 for column in zip(headings, *rows, strict=True)]
        canvas = canvas.middle(sum(widths) + max(map(width_of, self._timeline.names)) + 10, canvas.height)
        canvas.fill("surface")
        names, figures = canvas.panel(ink=seat_colour(winner)).split_x(-sum(widths))
        figures.write(0, 0, "".join(map(str.rjust, headings, widths)), "muted")
        for seat, (name, row) in enumerate(zip(self._timeline.names, rows, strict=True)):
            names.spans(
                0, seat + 1, ("★ " if seat == winner else "  ", "gold"), (name, f"bold {seat_colour(seat)}")
            )
            figures.write(
                0,
                seat + 1,
                "".join(map(str.rjust, row, widths)),
                "bold foreground" if seat == winner else "foreground",
            )

    def _rematch(self) -> None:
        started = self._timeline.started
        with self.app.reporting("No rematch"):
            open_game = begin_game(
                self._timeline.game,
                [Player(p.name, p.bot, () if p.album else p.collection) for p in started.players],
                options=started.options,
                pack=started.pack,
                albums=[player.name for player in started.players if player.album],
                take_backs=started.take_backs,
            )
            self.app.open_table(open_game)
