from pathlib import Path

from holotable_core.engine.messages import Message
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
@parameters.as_json
def command(folder: Path | None, as_json: bool) -> None:
    if folder is None:
        check_readable()
    with progress_bar(Message("Counting")) as progress:
        counted = statistics(None if folder is None else logs_in(folder), progress)
    if as_json:
        print_json(counted)
        return
    say((counted.summary, STRONG))
    if counted.players:
        heading(Message("Wins by player"))
        rows = [row for career in counted.players for row in _rows(career)]
        labels = header(
            Message("Player"),
            Message("Games"),
            Message("Wins"),
            Message("Share"),
            "",
            Message("Streak"),
            Message("Best"),
        )
        columns([labels, *rows], right=(1, 2, 3, 6), elastic=(0,), indent=2)
    if counted.games:
        print_dice(counted.dice, together=True)
    if counted.damaged:
        heading(Message("Damaged files"))
    for file in counted.damaged:
        say_about(file.path, ACCENT, file.problem)


def _rows(career: Career) -> list[list[Part]]:
    details = [(Message("at {game}", game=score.name), score) for score in career.by_game]
    details += [(Message("against {rival}", rival=score.name), score) for score in career.by_opponent]
    return [
        [
            (shown_name(career.name), STRONG),
            *_figures(career, STRONG, ACCENT),
            career.form,
            number(career.best_streak),
        ],
        *(
            [Message("  {label}", label=label), *_figures(score, "", FAINT), "", ""]
            for label, score in details
        ),
    ]


def _figures(score: Career | Score, style: str, bar_style: str) -> list[Part]:
    share = score.wins / score.games
    figures = (number(score.games), number(score.wins), percent(share))
    return [*((figure, style) for figure in figures), (bar(share, 12), bar_style)]
