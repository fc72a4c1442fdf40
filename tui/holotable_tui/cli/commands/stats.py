from collections.abc import Sequence
from pathlib import Path

from holotable_core.engine.messages import Message, plural, sentences
from holotable_core.engine.names import shown_name
from holotable_replays.analysis.statistics import Career, Score, statistics
from holotable_replays.auditing.folders import logs_in
from holotable_saves.library.saved_games import check_readable
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.charts import bar, print_dice
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import (
    ACCENT,
    FAINT,
    STRONG,
    Part,
    columns,
    header,
    heading,
    number,
    percent,
    print_json,
    say,
    say_about,
)
from holotable_tui.cli.paths import FOLDER
from holotable_tui.cli.progress import progress_bar


@declare.command(
    "stats",
    help=Message("Show statistics of the saved games, or of a folder of logs."),
    epilog=examples("stats", "stats tournament/ --json"),
)
@declare.argument("folder", type=FOLDER, metavar=Message("[{word}]", word=Message("FOLDER")), required=False)
@parameters.words_only
@parameters.as_json
def command(folder: Path | None, plain: bool, as_json: bool) -> None:
    if folder is None:
        check_readable()
    with progress_bar(Message("Counting"), hidden=plain) as progress:
        counted = statistics(None if folder is None else logs_in(folder), progress)
    if as_json:
        print_json(counted)
        return
    say((counted.summary, STRONG))
    if counted.players:
        heading(Message("Wins by player"))
        (_say_careers if plain else _tabulate_careers)(counted.players)
    if counted.games:
        print_dice(counted.dice, together=True, plain=plain)
    if counted.damaged:
        heading(Message("Damaged files"))
    for file in counted.damaged:
        say_about(file.path, ACCENT, file.problem)


def _say_careers(careers: Sequence[Career]) -> None:
    for career in careers:
        streaks = Message(
            "Streak: {streak}. Best streak: {best:,}.", streak=career.form, best=career.best_streak
        )
        say_about(shown_name(career.name), STRONG, sentences(_in_words(career), streaks))
        for label, score in _details(career):
            say(Message("{subject}: {message}", subject=label, message=_in_words(score)), indent=4)


def _in_words(score: Career | Score) -> Message:
    return plural(
        "won {wins:,} of {count} game, which is {share:.0%}.",
        "won {wins:,} of {count} games, which is {share:.0%}.",
        score.games,
        wins=score.wins,
        share=score.wins / score.games,
    )


def _tabulate_careers(careers: Sequence[Career]) -> None:
    labels = header(
        Message("Player"),
        Message("Games"),
        Message("Wins"),
        Message("Share"),
        "",
        Message("Streak"),
        Message("Best"),
    )
    rows = [row for career in careers for row in _rows(career)]
    columns([labels, *rows], right=(1, 2, 3, 6), elastic=(0,), indent=2)


def _details(career: Career) -> list[tuple[Message, Score]]:
    details = [(Message("at {game}", game=score.name), score) for score in career.by_game]
    return details + [(Message("against {rival}", rival=score.name), score) for score in career.by_opponent]


def _rows(career: Career) -> list[list[Part]]:
    return [
        [
            (shown_name(career.name), STRONG),
            *_figures(career, STRONG, ACCENT),
            career.form,
            number(career.best_streak),
        ],
        *(
            [Message("  {label}", label=label), *_figures(score, "", FAINT), "", ""]
            for label, score in _details(career)
        ),
    ]


def _figures(score: Career | Score, style: str, bar_style: str) -> list[Part]:
    share = score.wins / score.games
    figures = (number(score.games), number(score.wins), percent(share))
    return [*((figure, style) for figure in figures), (bar(share, 12), bar_style)]
