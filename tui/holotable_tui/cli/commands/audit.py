import sys
from collections.abc import Sequence
from pathlib import Path

import click

from holotable_core.engine.messages import Message, sentences
from holotable_play.words import audit as words
from holotable_replays.auditing.dice import DiceCount
from holotable_replays.auditing.folders import jobs_for, logs_at
from holotable_replays.auditing.report import Report, audit_all, no_log
from holotable_saves.errors import FileError
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.charts import print_dice
from holotable_tui.cli.failures import INVALID_GAME, WRONG_CALL
from holotable_tui.cli.help import A_NAME, SAVE, examples
from holotable_tui.cli.output import BAD, GOOD, STRONG, Part, complain, facts, notice, print_json, say, table
from holotable_tui.cli.progress import progress_bar
from holotable_tui.cli.saves import complete_save, find_save, paths_or_title

_STATUS = Message(
    "The exit status is 0 if every log is valid, 1 if one isn't, and otherwise 2 if a file isn't a log."
)


@declare.command(
    "audit",
    help=Message("Check every record against the rules and the seed."),
    epilog=examples(
        "audit game.jsonl", "audit tournament/ --json", "audit --album Ana", note=sentences(SAVE, _STATUS)
    ),
)
@declare.argument("saves", metavar=Message("SAVE-OR-FOLDER..."), nargs=-1, shell_complete=complete_save)
@declare.option(
    "--album",
    metavar=A_NAME,
    callback=parameters.text,
    help=Message("Check this person's album instead: its games, packets and swaps."),
)
@parameters.reveal
@parameters.words_only
@parameters.as_json
def command(saves: tuple[str, ...], album: str | None, reveal: bool, plain: bool, as_json: bool) -> None:
    if bool(saves) == (album is not None):
        raise click.UsageError(Message("Name either some saved games or folders, or one album with --album."))
    if album is not None:
        sys.exit(_audit_albums(album, as_json))
    files = [file for save in saves for each in paths_or_title(save) for file in _files(each)]
    dice = None if as_json else DiceCount()
    with progress_bar(Message("Auditing"), hidden=plain) as progress:
        reports = audit_all(files, progress, dice=dice, reveal=reveal, jobs=jobs_for(files))
    readable = [each for each in reports if each.readable]
    if as_json:
        print_json(reports)
    elif readable:
        if len(reports) == 1:
            print_report(reports[0])
        else:
            _print_many(reports, plain=plain)
        if dice and any(each.ok for each in readable):
            print_dice(words.DICE, dice.dice(), together=len(reports) > 1, plain=plain)
    for each in reports:
        if not each.readable:
            complain(each.message)
    if not all(each.ok for each in readable):
        sys.exit(INVALID_GAME)
    if len(readable) < len(reports):
        sys.exit(WRONG_CALL)


def _audit_albums(name: str, as_json: bool) -> int:
    """Returns the exit status."""
    from holotable_play.words.albums import title
    from holotable_replays.auditing.albums import audit_album  # An audit of logs needs none of these.
    from holotable_saves.albums.stored import Albums
    from holotable_tui.cli.albums import albums_of

    albums = Albums()
    chosen = albums_of(name, albums)
    reports = [audit_album(stored, albums) for stored in chosen]
    if as_json:
        print_json(reports)
    for stored, audited in zip(chosen, () if as_json else reports, strict=False):
        say((title(stored.album), STRONG))
        say((audited.verdict, GOOD if audited.ok else BAD), indent=2)
        for line in *audited.problems, *audited.notes:
            say(line, indent=2)
    for problem in albums.problems:
        notice(problem)
    return 0 if all(each.ok for each in reports) else INVALID_GAME


def _files(save: str) -> Sequence[Path | Report]:
    """The logs that an argument names, or a report that there is none, so that the rest are still checked."""
    try:
        return logs_at(save, find_save)
    except FileError as error:
        return [no_log(save, error)]


def print_report(report: Report) -> None:
    say((words.heading(report, report.path), GOOD if report.ok else BAD))
    say(report.message, indent=2)
    say()
    facts(report.facts())


def _print_many(reports: list[Report], *, plain: bool) -> None:
    rows: list[list[Part]] = [
        [name, (words.outcome(report), GOOD if report.ok else BAD), *words.figures(report)]
        for name, report in zip(words.names(reports), reports, strict=True)
    ]
    table(words.HEADINGS, rows, plain=plain, right=(4,), elastic=(0,))
    say()
    say((words.total(reports), GOOD if all(report.ok for report in reports) else BAD))
    facts(words.remarks(reports))
    for report in reports:
        if report.readable and not report.ok:
            say()
            print_report(report)
