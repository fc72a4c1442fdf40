"""The calendar of daily challenges: the streak, how each day went, and the way to play one."""

from datetime import date

from holotable_core.daily_deal import daily_seed
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import Message
from holotable_core.language.dates import shown_iso_date
from holotable_play.art.colours import seat_colour
from holotable_play.host.background import in_background
from holotable_play.host.daily import open_daily
from holotable_play.words import daily as words
from holotable_replays.analysis.daily_score import DailyScore, daily_score
from holotable_replays.playback.timeline import Timeline
from holotable_saves.library import dailies
from holotable_saves.log.reader import read_log
from holotable_tui import screens
from holotable_tui.background import with_progress
from holotable_tui.drawing.bars import meter
from holotable_tui.drawing.calendar import WEEKS, draw_legend, draw_streak, draw_weeks, state_of
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.sky import globe, stars
from holotable_tui.drawing.words import capitalized
from holotable_tui.input.keys import bind
from holotable_tui.language import translated
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.canvas_page import CursorPage
from holotable_tui.screens.friends.clipboard import copy_line


def play_daily(app: BaseApp, day: date) -> None:
    with app.reporting(Message("The game can't begin")):
        app.open_table(open_daily(day, app.settings.name))


class CalendarScreen(CursorPage):
    """Its cursor is how many days ago the chosen day was."""

    BINDINGS = bind(
        choose=Message("Play"),
        left=Message("Choose"),
        share=Message("Copy"),
        review=Message("Review"),
        replay=Message("Replay"),
    )

    def __init__(self, day: date | None = None) -> None:
        super().__init__()
        self.title = Message("Daily challenge")
        self._dailies = dailies.Dailies()
        self.cursor = (self._dailies.today - day).days if day else 0
        self._scores: dict[date, DailyScore] = {}
        self._progress = 0.0

    @property
    def day(self) -> date:
        return self._dailies.today - self.cursor * date.resolution

    def on_mount(self) -> None:
        self.point(self.cursor)

    def point(self, index: int) -> None:
        self._progress = 0
        super().point(min(max(0, index), self._dailies.today.toordinal() - 1))
        self.refresh_bindings()
        self.start("score", self._prepare)

    async def _prepare(self) -> None:
        day = self.day
        if (played := self._dailies.played(day)) and day not in self._scores:
            try:
                self._scores[day] = await with_progress(
                    lambda report: daily_score(read_log(played.path), report), self._show_progress
                )
            except HolotableError as error:
                self.app.tell(error.message)
            self.refresh_bindings()
            self.redraw()
        elif not self.cursor:  # So that the game begins at once.
            await in_background(lambda _: daily_seed(str(day)))

    def _show_progress(self, share: float) -> None:
        self._progress = share
        self.redraw()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        unplayed = not self._dailies.played(self.day)
        hidden = {"share": self.day not in self._scores, "review": unplayed, "replay": unplayed}
        return super().check_action(action, parameters) and not hidden.get(action)

    def move(self, by: int) -> None:
        self.point(self.cursor - by)

    def roll(self, by: int) -> None:
        self.move(7 * by)

    def action_up(self) -> None:
        self.move(-7)

    def action_down(self) -> None:
        self.move(7)

    def action_page_up(self) -> None:
        self.move(-7 * WEEKS)

    def action_page_down(self) -> None:
        self.move(7 * WEEKS)

    def action_first(self) -> None:
        self.point(0)

    action_last = action_first

    def action_day(self, ago: int) -> None:
        """One click shows a day, and another plays it."""
        if ago == self.cursor:
            self.action_choose()
        else:
            self.point(ago)

    def action_choose(self) -> None:
        if self._dailies.today == dailies.today():
            play_daily(self.app, self.day)
        else:  # Midnight has passed, so what is shown as today's would be played late.
            self.app.switch_screen(CalendarScreen())

    def action_share(self) -> None:
        copy_line(self.app, translated(words.line_to_share(self._scores[self.day])))

    def action_review(self) -> None:
        if played := self._dailies.played(self.day):
            with self.app.reporting(Message("This game can't be opened")):
                self.app.push_screen(screens.ReviewScreen(Timeline.open(played.path)))

    def action_replay(self) -> None:
        if played := self._dailies.played(self.day):
            self.app.watch_log(played.path)

    # Drawing

    def status(self) -> list[Span]:
        return [(words.streak(self._dailies.streak), "gold" if self._dailies.streak else "muted")]

    def draw(self, canvas: Canvas) -> None:
        large = canvas.width >= 132 and canvas.height >= 35
        tile_width, tile_height, side = (13, 6, 40) if large else (6, 3, 35)
        width, height = 7 * tile_width, 1 + WEEKS * tile_height
        title, rest = canvas.middle(canvas.width, height + (11 if large else 8)).split_y(-height - 2)
        stars(title)
        draw_streak(title.middle(title.width, 7 if large else 4), self._dailies)
        rest, line = rest.split_y(height)
        weeks, panel = rest.middle(width + 1 + side, height).split_x(width)
        draw_weeks(weeks, self._dailies, self.day)
        self._draw_the_day(panel.split_x(1)[1].panel(shown_iso_date(str(self.day)), "primary"))
        if score := self._scores.get(self.day):
            line.centre(1, words.line_to_share(score), "italic teal")
            line.row(1).on_click("share")
        draw_legend(line.row(0 if score else 1))

    def _draw_the_day(self, canvas: Canvas) -> None:
        day, key = self.day, self.app.key_names["choose"]
        mark, state, colour = state_of(self._dailies, day)
        canvas.spans(0, 1, (f"{mark} ", colour), (capitalized(state), "bold foreground"))
        first, attempt = self._dailies.first(day), self._dailies.next_attempt(day)
        if score := self._scores.get(day):
            canvas.paragraph(3, words.cost(score), "bold gold")
        elif not attempt.counts:
            meter(canvas.row(canvas.paragraph(3, words.SCORING, "muted")), self._progress, "primary")
        else:
            canvas.paragraph(3, words.terms((first and first.daily) or attempt))
        if canvas.height > 20:  # Any planet will do, and the day's own would be a spoiler.
            globe(canvas.part(0, 8, canvas.width, 11), seat_colour(day.toordinal()), str(day))
        if not attempt.counts:
            offer = Message("{key} plays it again, as practice that changes nothing.", key=key)
        else:
            offer = (
                Message("{key} goes on with it.", key=key) if first else Message("{key} plays it.", key=key)
            )
        canvas.paragraph(canvas.height - 2, offer, "bold foreground")
