import re
from contextlib import closing, suppress
from datetime import date

import click

from holotable_core.engine.messages import Message
from holotable_core.engine.text import quoted
from holotable_play.host.daily import check_has_come, open_daily
from holotable_play.words import daily as words
from holotable_replays.analysis.daily_score import daily_score
from holotable_saves.files.home import OWN
from holotable_saves.library.dailies import Dailies
from holotable_saves.library.saved_games import Save, check_readable
from holotable_saves.log.reader import read_log
from holotable_saves.preferences.settings import load_settings
from holotable_tui.cli import declare, parameters, playing
from holotable_tui.cli.asking import agrees, can_ask
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import notice, print_json
from holotable_tui.cli.streams import as_typed, need_terminal
from holotable_tui.plain.console import say


def _day(context: click.Context, parameter: click.Parameter, typed: str | None) -> date | None:
    if typed is None:
        return None
    if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", typed):  # Python would read other forms too.
        with suppress(ValueError):
            return date.fromisoformat(typed)
    raise click.BadParameter(
        Message(
            "{text} isn't a date. Give the year, month and day, as in 2026-05-04.",
            text=quoted(as_typed(typed)),
        )
    )


@declare.command(
    "daily",
    help=Message("Play the daily challenge: the same card game for everyone."),
    epilog=examples("daily", "daily --date 2026-05-04 --plain", "daily --json"),
)
@declare.option(
    "--date",
    "day",
    metavar=Message("YYYY-MM-DD"),
    callback=_day,
    help=Message("A past day, in place of today. It doesn't count for the streak."),
)
@playing.plain
@parameters.speed
@parameters.as_json
@click.pass_context
def command(context: click.Context, day: date | None, plain: bool, speed: str | None, as_json: bool) -> None:
    check_readable(OWN)
    dailies = Dailies()
    check_has_come(day := day or dailies.today, dailies.today)
    played = dailies.played(day)
    if as_json:
        print_json(_described(day, played, dailies.streak))
        return
    settings, problem = load_settings()
    notice(problem)
    if not plain:
        need_terminal(playing.NO_TERMINAL)
    if played and not plain:
        from holotable_tui.launch import open_calendar

        context.exit(open_calendar(day, speed))
    if played:
        say(Message("You have played this challenge."), *words.result(daily_score(read_log(played.path))))
        if can_ask() and not agrees(Message("Do you want to play it again, as practice?")):
            return
    with closing(open_daily(day, settings.name)) as open_game:
        open_game.tell(*filter(None, [words.left_overnight(dailies, day)]))
        context.exit(playing.play_game(open_game, plain=plain, speed=speed))


def _described(day: date, played: Save | None, streak: int) -> dict[str, object]:
    score = played and daily_score(read_log(played.path))
    return {
        "date": str(day),
        "seed": score and score.seed,
        "played": score is not None,
        "won": score and score.won,
        "cost": score and score.cost,
        "streak": streak,
        "line": score and words.line_to_share(score),
    }
