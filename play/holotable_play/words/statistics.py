"""What the statistics say. The command and the screen only draw it."""

from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.games import GAMES
from holotable_replays.analysis.statistics import Career, Score, Statistics

HEADINGS = (Message("Player"), Message("Games"), Message("Wins"), Message("Streak"), Message("Best"))
DICE = Message("The dice over all games")


def summary(found: Statistics) -> Message:
    played = plural(
        "{count} game, {finished:,} finished: {kinds}.",
        "{count} games, {finished:,} finished: {kinds}.",
        found.games,
        finished=found.finished,
        kinds=listed(
            Message("{games:,} of {game}", games=games, game=GAMES[game].title)
            for game, games in found.by_game.items()
        ),
    )
    left_out = []
    if found.damaged:
        left_out.append(plural("{count} damaged file", "{count} damaged files", len(found.damaged)))
    if found.duplicates:
        left_out.append(plural("{count} duplicate", "{count} duplicates", found.duplicates))
    return sentences(
        played if found.games else Message("No games yet."),
        Message("Not counted: {files}.", files=listed(left_out)) if left_out else None,
    )


def figures(score: Career | Score) -> list[str]:
    """What goes under the `HEADINGS` after the first. Only a whole career has streaks."""
    if isinstance(score, Score):
        return [_number(score.games), _number(score.wins), "", ""]
    streak = Message("won {games:,}", games=score.streak)
    if score.streak < 0:
        streak = Message("lost {games:,}", games=-score.streak)
    return [_number(score.games), _number(score.wins), streak, _number(score.best_streak)]


def scores(career: Career) -> list[tuple[str, Score]]:
    """At each game, and then against each opponent."""
    return [
        *[(GAMES[score.name].title, score) for score in career.by_game],
        *[(Message("against {rival}", rival=score.name), score) for score in career.by_opponent],
    ]


def _number(value: int) -> Message:
    return Message("{number:,}", number=value)
