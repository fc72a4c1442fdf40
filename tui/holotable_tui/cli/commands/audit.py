import os
from pathlib import Path

import click

from holotable_core.engine.messages import listed
from holotable_core.engine.text import counted
from holotable_replays.auditing.dice import DiceCount
from holotable_replays.auditing.folders import logs_in
from holotable_replays.auditing.report import Report, no_log, report
from holotable_saves.errors import FileError
from holotable_saves.log.reader import read_log
from holotable_tui.cli import parameters
from holotable_tui.cli.charts import print_dice
from holotable_tui.cli.failures import INVALID_GAME, WRONG_CALL
from holotable_tui.cli.help import SAVE, examples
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
    print_json,
    say,
)
from holotable_tui.cli.progress import progress_bar
from holotable_tui.cli.saves import complete_save, find_save, paths_or_title

_STATUS = "The exit status is 0 if all hold, 1 if a game doesn't, and otherwise 2 if a file is no log."


@click.command(
    "audit", epilog=examples("audit game.jsonl", "audit tournament/ --json", note=f"{SAVE} {_STATUS}")
)
@click.argument("saves", metavar="SAVE-OR-FOLDER...", nargs=-1, required=True, shell_complete=complete_save)
@parameters.reveal
@parameters.as_json
@click.pass_context
def command(context: click.Context, saves: tuple[str, ...], reveal: bool, as_json: bool) -> None:
    """Check every record against the rules and the seed."""
    files = [file for save in saves for each in paths_or_title(save) for file in _files(each)]
    reports: list[Report] = []
    dice = None if as_json else DiceCount()
    with progress_bar("Auditing") as progress:
        for file in files:
            reports.append(file if isinstance(file, Report) else _audited(file, reveal, dice))
            progress(len(reports), len(files))
    readable = [each for each in reports if each.readable]
    if as_json:
        print_json(reports)
    elif readable:
        if len(reports) == 1:
            _print_one(reports[0])
        else:
            _print_many(reports)
        if dice and any(each.ok for each in readable):
            print_dice(dice.dice(), together=len(reports) > 1)
    for each in reports:
        if not each.readable:
            complain(each.verdict())
    if not all(each.ok for each in readable):
        context.exit(INVALID_GAME)
    if len(readable) < len(reports):
        context.exit(WRONG_CALL)


def _files(save: str) -> list[Path] | list[Report]:
    """The logs that an argument names, or a report that there is none, so that it stops no other."""
    try:
        if not os.path.isdir(save):  # noqa: PTH112 - Path's raises on a name that is too long
            return [find_save(save)]
        if logs := logs_in(Path(save)):
            return logs
        raise FileError(f"There is no .jsonl file in the folder {save}. Name a log, or a folder of logs.")
    except FileError as error:
        return [no_log(save, error)]


def _audited(path: Path, reveal: bool, dice: DiceCount | None) -> Report:
    try:
        log = read_log(path)
    except FileError as error:
        return no_log(path, error)
    table, fault = log.fold(reveal=reveal)
    if dice is not None and not fault:
        dice.add(table)
    return report(log, table, fault)


def _print_one(audited: Report) -> None:
    say(("Holds: ", GOOD) if audited.ok else ("Fails: ", BAD), (audited.path, STRONG))
    say(audited.verdict(), indent=2)
    say()
    facts(audited.facts())


def _print_many(reports: list[Report]) -> None:
    labels = header("File", "Audit", "Pack", "Seed", "Take-backs", "Fingerprint")
    one_folder = len({Path(each.path).parent for each in reports}) == 1
    rows = [_row(Path(each.path).name if one_folder else each.path, each) for each in reports]
    columns([labels, *rows], right=(4,), elastic=(0,))
    for each in reports:
        if each.readable and not each.ok:
            say()
            _print_one(each)
    if torn := [each.path for each in reports if each.torn]:
        say()
        say(f"Note: the last line is torn, and only that line is lost, in {listed(torn)}.")
    if stacked := [each.path for each in reports if each.own_cards]:
        say()
        say(f"Note: players brought their own cards, in place of a deal, in {listed(stacked)}.")
    holding = sum(each.ok for each in reports)
    records = counted(sum(each.records for each in reports if each.ok), "record")
    say()
    say(
        (f"{holding:,} of {len(reports):,} files hold", GOOD if holding == len(reports) else BAD),
        f": {records}.",
    )


def _row(name: str, audited: Report) -> list[Part]:
    if not audited.readable:
        return [name, ("no log", BAD), "", "", "", ""]
    return [
        name,
        ("holds", GOOD) if audited.ok else ("fails", BAD),
        "built-in" if audited.built_in_pack else "own",
        "chosen" if audited.seed_chosen else "random",
        str(audited.take_backs),
        (str(audited.fingerprint), FAINT),
    ]
