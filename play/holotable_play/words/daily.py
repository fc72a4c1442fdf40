"""What the screens and plain mode say of the daily challenge."""

from datetime import date

from holotable_core.engine.events import Daily
from holotable_core.engine.messages import Message, plural, sentences
from holotable_core.language.dates import shown_iso_date
from holotable_replays.analysis.daily_score import DailyScore
from holotable_saves.library.dailies import Dailies

SCORING = Message("Working out what your mistakes cost")


def terms(daily: Daily) -> Message:
    """What an attempt is worth."""
    if not daily.counts:
        return Message("This is practice, with the same deal and dice. It changes nothing.")
    return sentences(
        Message("Only your first attempt counts, with no hints or take-backs. Quitting pauses it."),
        Message("A past day doesn't count for the streak.") if daily.is_late else None,
    )


def streak(days: int) -> Message:
    if not days:
        return Message("No streak yet")
    return plural("{count} day in a row", "{count} days in a row", days)


def cost(score: DailyScore) -> Message:
    if not score.cost:
        return Message("You made no clear mistake.")
    return Message("Your mistakes cost {cost:.0%}.", cost=score.cost)


def line_to_share(score: DailyScore) -> Message:
    """It names no card, planet or number of tricks."""
    return Message(
        # Translators: one line for the player's friends. It must fit in 78 characters.
        "Holotable daily {date}: {result}, {streak}",
        date=shown_iso_date(score.daily.date),
        result=Message("won, mistakes cost {cost:.0%}", cost=score.cost)
        if score.won
        else Message("lost, mistakes cost {cost:.0%}", cost=score.cost),
        streak=Message("played late") if score.daily.is_late else streak(score.streak),
    )


def result(score: DailyScore) -> list[Message]:
    """For plain mode. The line for friends stands alone, so that it is easy to copy."""
    if not score.daily.counts:
        return [cost(score), terms(score.daily)]
    return [cost(score), Message("To share your result, paste this line:"), line_to_share(score)]


def left_overnight(dailies: Dailies, day: date) -> Message | None:
    """Whoever stopped before midnight may expect to find that game, and its place in the streak."""
    yesterday = dailies.today - date.resolution
    if day != dailies.today or dailies.played(yesterday) or not dailies.first(yesterday):
        return None
    return Message(
        "Yesterday's challenge is paused. Finish it with: holotable daily --date {date}", date=str(yesterday)
    )
