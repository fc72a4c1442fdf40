"""What an audit says, in the order in which it is read. The command and the screen only draw it."""

import os
from collections.abc import Iterator, Sequence

from holotable_core.engine.messages import Message, listed, plural
from holotable_replays.auditing.dice import Throws
from holotable_replays.auditing.report import Report

DICE = Message("Were the dice against me?")
HEADINGS = (
    Message("File"),
    Message("Audit"),
    Message("Pack"),
    Message("Seed"),
    Message("Take-backs"),
    Message("Fingerprint"),
)

# They are made once, since a table may have thousands of rows.
_PASSED, _FAILED, _NOT_A_LOG = Message("Passed"), Message("Failed"), Message("Not a log")
_BUILT_IN, _OWN = Message("built-in"), Message("own")
_CHOSEN, _RANDOM = Message("chosen"), Message("random")


def outcome(report: Report) -> Message:
    return _PASSED if report.ok else _FAILED if report.readable else _NOT_A_LOG


def title(report: Report) -> Message:
    if not report.readable:
        return _NOT_A_LOG
    return Message("Audit passed") if report.ok else Message("Audit failed")


def heading(report: Report, name: str) -> Message:
    """The report's `message` and `facts` follow it."""
    return Message("{subject}: {message}", subject=title(report), message=name)


def names(reports: Sequence[Report]) -> list[str]:
    """The files, without their folder if they share one."""
    parts = [os.path.split(report.path) for report in reports]
    if len({folder for folder, _ in parts}) == 1:
        return [name for _, name in parts]
    return [report.path for report in reports]


def figures(report: Report) -> list[str]:
    """What goes under the `HEADINGS` after the file and the outcome."""
    if not report.readable:
        return []
    pack, seed = _BUILT_IN if report.built_in_pack else _OWN, _CHOSEN if report.seed_chosen else _RANDOM
    return [pack, seed, str(report.take_backs), str(report.fingerprint)]


def remarks(reports: Sequence[Report]) -> Iterator[tuple[Message, Message]]:
    """The facts that have no column, each once, with the files that it is true of."""
    files: dict[tuple[Message, Message], list[str]] = {}
    for name, report in zip(names(reports), reports, strict=True):
        for fact in report.remarks():
            files.setdefault(fact, []).append(name)
    for (label, remark), where in files.items():
        yield label, Message("{remark} (in {files})", remark=remark, files=listed(where))


def total(reports: Sequence[Report]) -> Message:
    passed = sum(report.ok for report in reports)
    return Message("{passed:,} of {count} logs passed", passed=passed, count=len(reports))


def counts(throws: Throws) -> Message:
    """What a chart of the throws shows."""
    faces = [
        plural("{face} came up {count} time", "{face} came up {count} times", count, face=face)
        for face, count in enumerate(throws.counts, 1)
    ]
    return Message("{counts}.", counts=listed(faces))
