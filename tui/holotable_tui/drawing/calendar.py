"""The days of the daily challenge as tiles, and the streak."""

from datetime import date

from holotable_core.engine.messages import Message, plural
from holotable_play.words.daily import streak
from holotable_saves.library.dailies import Dailies
from holotable_tui.drawing.canvas import DASHED, DOUBLE, ROUND, Canvas
from holotable_tui.drawing.lettering import headline
from holotable_tui.language import translated

WEEKS = 4  # On a page.

_WEEKDAYS = Message("Mon Tue Wed Thu Fri Sat Sun")
_WON, _LOST = ("★", Message("victory"), "gold"), ("●", Message("defeat"), "teal")
_PAUSED, _UNPLAYED = ("◐", Message("paused"), "orange"), ("·", Message("not played"), "muted")


def state_of(dailies: Dailies, day: date) -> tuple[str, Message, str]:
    """A mark, what it means, and its colour."""
    if played := dailies.played(day):
        return _WON if played.winner == 0 else _LOST
    return _PAUSED if dailies.first(day) else _UNPLAYED


def draw_streak(canvas: Canvas, dailies: Dailies) -> None:
    if days := dailies.streak:
        headline(canvas, streak(days), "gold", plural("{count} day", "{count} days", days))
    else:
        headline(canvas, Message("Daily challenge"), "primary", Message("Your move"))


def draw_legend(canvas: Canvas) -> None:
    states = [_WON, _LOST, _PAUSED, (DASHED[4], Message("played late"), "muted")]
    for column, (mark, meaning, colour) in zip(canvas.columns(len(states), 18), states, strict=True):
        column.centre(0, Message("{mark} {text}", mark=mark, text=meaning), colour)


def draw_last_week(canvas: Canvas, dailies: Dailies) -> None:
    """For the home screen."""
    large = canvas.width >= 90
    title, rest = canvas.middle(canvas.width, 16 if large else 11).split_y(7 if large else 5)
    draw_streak(title.split_y(-1)[0], dailies)
    days, status = rest.split_y(7 if large else 4)
    for column, ago in zip(days.columns(7, 13 if large else 6, gap=0), range(6, -1, -1), strict=True):
        day = dailies.today - ago * date.resolution
        column.centre(0, translated(_WEEKDAYS).split()[day.weekday()], "muted")
        _draw_day(column.split_y(1)[1], dailies, day, is_chosen=not ago)
    _, state, colour = state_of(dailies, dailies.today)
    status.centre(0, Message("Today: {state}", state=state), "foreground" if colour == "muted" else colour)


def draw_weeks(canvas: Canvas, dailies: Dailies, chosen: date) -> None:
    """The page that has the chosen day. A click picks a day by how long ago it was."""
    today, page = dailies.today.toordinal(), 7 * WEEKS
    sunday = today + 6 - dailies.today.weekday()
    first = sunday - (sunday - chosen.toordinal()) // page * page - page + 1
    height = (canvas.height - 1) // WEEKS
    for weekday, column in enumerate(canvas.columns(7, canvas.width, gap=0)):
        column.centre(0, translated(_WEEKDAYS).split()[weekday], "muted")
        for week, number in enumerate(range(first + weekday, first + page, 7)):
            tile = column.part(0, 1 + week * height, column.width, height)
            if 0 < number <= today:
                day = date.fromordinal(number)
                _draw_day(tile, dailies, day, is_chosen=day == chosen)
                tile.on_click("day", today - number)
            else:
                tile.centre(height // 2, "·", "line")


def _draw_day(tile: Canvas, dailies: Dailies, day: date, *, is_chosen: bool) -> None:
    mark, _, colour = state_of(dailies, day)
    daily = first.daily if (first := dailies.first(day)) else None
    if is_chosen:
        tile.fill("surface")
        tile.box("foreground", DOUBLE)
    else:
        tile.box(colour if daily else "line", DASHED if daily and daily.is_late else ROUND)
    inside = tile.inset(1, 1)
    if inside.height > 3:
        headline(inside.split_y(3)[0], str(day.day), colour)
        inside.centre(3, mark if daily else "", colour)
    else:
        inside.centre(0, f"{day.day:>2} {mark}" if daily else str(day.day), colour)
