"""What the statistics say. The command and the screen only draw it."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_core.games import GAMES
from holotable_replays.analysis.statistics import Career, Reviewed, Score, Statistics

HEADINGS = (Message("Player"), Message("Games"), Message("Wins"), Message("Streak"), Message("Best"))
DICE = Message("The dice over all games")
MISTAKES = Message("The cost of mistakes, game by game")

_LATELY = 10  # Games.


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


class Trend(NamedTuple):
    """A person's mistakes at one of the games."""

    title: str
    losses: list[float]
    sentence: Message


def trends(career: Career) -> Iterator[Trend]:
    for game in GAMES.values():
        if games := [each for each in career.progress if each.kind == game.name]:
            losses = [each.loss for each in games]
            yield Trend(game.title, losses, sentences(_change(losses), _costliest(games[-2 * _LATELY :])))


def _change(losses: list[float]) -> Message:
    if (half := min(_LATELY, len(losses) // 2)) < 2:
        return plural(
            "Mistakes cost {loss:.0%} in {count} game.",
            "Mistakes cost {loss:.0%} a game, over {count} games.",
            len(losses),
            loss=fmean(losses),
        )
    return Message(
        "Mistakes cost {now:.0%} a game over the last {games} games, "
        "and {before:.0%} over the {games} before that.",
        now=fmean(losses[-half:]),
        before=fmean(losses[-2 * half : -half]),
        games=half,
    )


def _costliest(games: list[Reviewed]) -> Message | None:
    totals = {
        choice: sum([each.by_choice.get(choice, 0) for each in games])
        for game in games
        for choice in game.by_choice
    }
    if not totals:
        return None
    return Message(
        "The costliest kind of choice is {choice}.", choice=Message(max(totals, key=totals.__getitem__))
    )


def unreviewed(count: int) -> Message:
    return plural("{count} game is still to be reviewed.", "{count} games are still to be reviewed.", count)


def _number(value: int) -> Message:
    return Message("{number:,}", number=value)
