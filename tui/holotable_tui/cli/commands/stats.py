from pathlib import Path

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.names import shown_name
from holotable_play.words import statistics as words
from holotable_replays.analysis.statistics import Archive, Career, Score, Statistics
from holotable_replays.auditing.folders import jobs_for, logs_in, saved_logs
from holotable_replays.workers import results_of
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.charts import bar, print_dice, print_losses
from holotable_tui.cli.help import examples
from holotable_tui.cli.output import ACCENT, STRONG, Part, heading, percent, print_json, say, say_about, table
from holotable_tui.cli.progress import progress_bar


@declare.command(
    "stats",
    help=Message("Show statistics of the saved games, or of a folder of logs."),
    epilog=examples("stats", "stats --review", "stats tournament/ --json"),
)
@parameters.folder
@declare.option("--review", is_flag=True, help=Message("First review the games that haven't been reviewed."))
@parameters.words_only
@parameters.as_json
def command(folder: Path | None, review: bool, plain: bool, as_json: bool) -> None:
    logs = logs_in(folder) if folder else saved_logs()
    with progress_bar(Message("Counting"), hidden=plain) as progress:
        archive = Archive(logs, progress, jobs_for(logs))
    if review:
        with progress_bar(Message("Reviewing"), hidden=plain) as progress:
            list(results_of(archive.review, archive.unreviewed, 1, progress))
    counted = archive.statistics()
    if as_json:
        print_json(counted)
        return
    say((words.summary(counted), STRONG))
    if counted.players:
        heading(Message("Wins by player"))
        rows = []
        for career in counted.players:
            rows.append(_row(shown_name(career.name), career, STRONG))
            rows += [_row(Message("  {label}", label=label), score) for label, score in words.scores(career)]
        headings = (*words.HEADINGS, Message("Share"), "")
        table(headings, rows, plain=plain, right=range(1, 6), elastic=(0,), indent=2)
    _print_progress(counted, plain=plain)
    if counted.games:
        print_dice(words.DICE, counted.dice, together=True, plain=plain)
    if counted.damaged:
        heading(Message("Damaged files"))
    for file in counted.damaged:
        say_about(file.path, ACCENT, file.problem)


def _print_progress(counted: Statistics, *, plain: bool) -> None:
    trends = [(career, trend) for career in counted.players for trend in words.trends(career)]
    if trends or counted.unreviewed:
        heading(words.MISTAKES)
    for career, (title, losses, sentence) in trends:
        say_about(Message("{player}, {game}", player=career.name, game=title), STRONG, sentence)
        if len(losses) > 1:
            print_losses(losses, plain=plain)
    if counted.unreviewed:
        say(
            sentences(words.unreviewed(counted.unreviewed), Message("Add --review to do that now.")), indent=2
        )


def _row(label: str, score: Career | Score, style: str = "") -> list[Part]:
    share = score.wins / score.games
    cells = (label, *words.figures(score), percent(share))
    return [*[(text, style) for text in cells], (bar(share, 12), ACCENT)]
