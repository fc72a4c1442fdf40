"""A progress bar on standard error, if that is a terminal. It leaves nothing behind."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from holotable_core.engine.messages import Message
from holotable_replays.workers import Progress, no_progress
from holotable_tui.cli.output import percent, terminal
from holotable_tui.language import translated


@contextmanager
def progress_bar(doing: Message, *, counted: bool = True, hidden: bool = False) -> Iterator[Progress]:
    if hidden or (screen := terminal(sys.stderr)) is None:
        yield no_progress
        return
    from rich import progress

    amount = progress.MofNCompleteColumn() if counted else "{task.fields[share]:>5}"
    parts = (translated(doing), progress.BarColumn(), amount, progress.TimeRemainingColumn())
    bar = progress.Progress(*parts, console=screen, transient=True, redirect_stdout=False)
    task = bar.add_task(doing, total=None, share="")

    def show(done: int, total: int) -> None:
        share = "" if counted else translated(percent(done / total))
        bar.update(task, completed=done, total=total, share=share)
        if not bar.live.is_started:  # Only now, since workers start more slowly beside its thread.
            bar.start()

    try:
        yield show
    finally:
        bar.live.stop()
