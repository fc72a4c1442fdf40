"""A progress bar on standard error, if that is a terminal. It leaves nothing behind."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from holotable_core.engine.messages import Message
from holotable_tui.cli.output import percent, terminal
from holotable_tui.language import translated


@contextmanager
def progress_bar(
    doing: Message, *, counted: bool = True, hidden: bool = False
) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done, and out of how much."""
    if hidden or (screen := terminal(sys.stderr)) is None:
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    amount = MofNCompleteColumn() if counted else "{task.fields[share]:>5}"
    parts = (translated(doing), BarColumn(), amount, TimeRemainingColumn())
    with Progress(*parts, console=screen, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None, share="")
        yield lambda done, total: bar.update(
            task, completed=done, total=total, share="" if counted else translated(percent(done / total))
        )
