import os
from collections.abc import Iterator
from pathlib import Path

import click

from holotable_core.engine.messages import Message, listed, plural, sentences
from holotable_replays.auditing.dice import DiceCount
from holotable_replays.auditing.folders import logs_in
from holotable_replays.auditing.report import Report, no_log, report
from holotable_saves.errors import FileError
from holotable_saves.log.reader import read_log
from holotable_tui.cli import declare, parameters
from holotable_tui.cli.charts import print_dice
from holotable_tui.cli.failures import INVALID_GAME, WRONG_CALL
from holotable_tui.cli.help import A_NAME, SAVE, examples
from holotable_tui.cli.output import (
    BAD,
    FAINT,
    GOOD,
    STRONG,
    Part,
    columns,
    complain,
    facts,
    header,
    notice,
    number,
    print_json,
    say,
    say_about,
)
from holotable_tui.cli.progress import progress_bar
from holotable_tui.cli.saves import complete_save, find_save, paths_or_title

_STATUS = Message(
    "The exit status is 0 if every log is valid, 1 if one isn't, and otherwise 2 if a file isn't a log."
)
_LABELS = header(
    Message("File"),
    Message("Audit"),
    Message("Pack"),
    Message("Seed"),
    Message("Dice"),
    Message("Take-backs"),
    Message("Fingerprint"),
)
_PASSED, _FAILED, _NOT_A_LOG = Message("passed"), Message("failed"), Message("not a log")
_BUILT_IN, _OWN = Message("built-in"), Message("own")
_CHOSEN, _RANDOM = Message("chosen"), Message("random")
_DICE = {"seed": Message("seed"), "real": Message("real"), "shared": Message("shared")}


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
@click.pass_context
def command(
    context: click.Context,
    saves: tuple[str, ...],
    album: str | None,
    reveal: bool,
    plain: bool,
    as_json: bool,
) -> None:
    if bool(saves) == (album is not None):
        raise click.UsageError(Message("Name either some saved games or folders, or one album with --album."))
    if album is not None:
        context.exit(_audit_albums(album, as_json))
    files = [file for save in saves for each in paths_or_title(save) for file in _files(each)]
    reports: list[Report] = []
    dice = None if as_json else DiceCount()
    with progress_bar(Message("Auditing"), hidden=plain) as progress:
        for file in files:
            reports.append(file if isinstance(file, Report) else _audited(file, reveal, dice))
            progress(len(reports), len(files))
    readable = [each for each in reports if each.readable]
    if as_json:
        print_json(reports)
    elif readable:
        if len(reports) == 1:
            _print_one(reports[0], plain=plain)
        else:
            _print_many(reports, plain=plain)
        if dice and any(each.ok for each in readable):
            print_dice(dice.dice(), together=len(reports) > 1, plain=plain)
    for each in reports:
        if not each.readable:
            complain(each.message)
    if not all(each.ok for each in readable):
        context.exit(INVALID_GAME)
    if len(readable) < len(reports):
        context.exit(WRONG_CALL)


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


def _files(save: str) -> list[Path] | list[Report]:
    """The logs that an argument names, or a report that there is none, so that the rest are still checked."""
    try:
        if not os.path.isdir(save):  # noqa: PTH112 - Path's raises on a name that is too long
            return [find_save(save)]
        if logs := logs_in(Path(save)):
            return logs
        raise FileError(
            Message(
                "There is no .jsonl file in the folder {path}. Name a log, or a folder of logs.", path=save
            )
        )
    except FileError as error:
        return [no_log(save, error)]


def _audited(path: Path, reveal: bool, dice: DiceCount | None) -> Report:
    try:
        log = read_log(path)
        table, fault = log.fold(reveal=reveal)
    except FileError as error:
        return no_log(path, error)
    if dice is not None and not fault:
        dice.add(table)
    return report(log, table, fault)


def _print_one(audited: Report, *, plain: bool) -> None:
    outcome = (Message("Audit passed:"), GOOD) if audited.ok else (Message("Audit failed:"), BAD)
    say(outcome, " ", (audited.path, STRONG))
    say(audited.message, indent=2)
    say()
    if plain:
        for label, value in audited.facts():
            say_about(label, FAINT, value)
    else:
        facts(audited.facts())


def _print_many(reports: list[Report], *, plain: bool) -> None:
    if not plain:
        one_folder = len({Path(each.path).parent for each in reports}) == 1
        rows = [_row(Path(each.path).name if one_folder else each.path, each) for each in reports]
        columns([_LABELS, *rows], right=(5,), elastic=(0,))
    for each in reports:
        if each.readable and (plain or not each.ok):
            say()
            _print_one(each, plain=plain)
    for note in _notes(reports):
        say()
        say(note)
    passed = [each for each in reports if each.ok]
    total = Message(
        "{passed:,} of {files:,} files passed the audit, with {records}.",
        passed=len(passed),
        files=len(reports),
        records=plural("{count} record", "{count} records", sum(each.records for each in passed)),
    )
    say()
    say((total, GOOD if len(passed) == len(reports) else BAD))


def _notes(reports: list[Report]) -> Iterator[Message]:
    if torn := [each.path for each in reports if each.torn]:
        yield Message(
            "Note: the last line is cut short, and only that line is lost, in {files}.", files=listed(torn)
        )
    if own := [each.path for each in reports if each.own_cards]:
        yield Message(
            "Note: players brought their own cards, in place of a deal, in {files}.", files=listed(own)
        )
    if real := [each.path for each in reports if each.typed_throws]:
        yield Message(
            "Note: throws were typed in from real dice, and can't be checked, in {files}.", files=listed(real)
        )
    if replaced := [each.path for each in reports if each.guests_replaced]:
        yield Message(
            "Note: a guest's seat went to a bot, which weakens the shared dice, in {files}.",
            files=listed(replaced),
        )


def _row(name: str, audited: Report) -> list[Part]:
    if not audited.readable:
        return [name, (_NOT_A_LOG, BAD)]
    return [
        name,
        (_PASSED, GOOD) if audited.ok else (_FAILED, BAD),
        _BUILT_IN if audited.built_in_pack else _OWN,
        _CHOSEN if audited.seed_chosen else _RANDOM,
        _DICE[audited.dice or "seed"],
        number(audited.take_backs or 0),
        (str(audited.fingerprint), FAINT),
    ]
