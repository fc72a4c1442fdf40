"""The audit of one log or of many, with the answer to "were the dice against me?"."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widget import Widget

from holotable_core.engine.messages import Message
from holotable_play.words import audit as words
from holotable_replays.auditing.dice import Dice, DiceCount
from holotable_replays.auditing.folders import logs_at
from holotable_replays.auditing.report import Report, audit_all
from holotable_replays.examples import example_games
from holotable_saves.files.home import LIBRARY
from holotable_saves.library.saved_games import (
    default_title,
    is_in_library,
    latest_first,
    log_files,
    title_of,
)
from holotable_tui.background import with_progress
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.dice_chart import draw_dice
from holotable_tui.drawing.lettering import headline
from holotable_tui.drawing.sky import stars
from holotable_tui.drawing.words import width_of, wrap
from holotable_tui.input.keys import bind
from holotable_tui.language import translated
from holotable_tui.screens.base_app import BaseApp
from holotable_tui.screens.dialogs import Item
from holotable_tui.screens.waiting import WaitingPage
from holotable_tui.widgets.choice_list import ChoiceList, LazyRow
from holotable_tui.widgets.picture import Picture
from holotable_tui.widgets.text import plain

_AROUND_A_TITLE = 7  # The border, the pointer, the mark and a margin.
_WIDEST = 100


class AuditScreen(WaitingPage):
    TITLE = Message("Audit")
    BINDINGS: ClassVar[list[BindingType]] = [*bind(choose=Message("Open the replay"), up=Message("Choose"))]
    waiting_for = Message("Checking every record")

    rows: ChoiceList

    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__()
        self.rows = ChoiceList("logs", "panel")
        self.rows.border_title = plain(Message("Logs"))
        self.rows.styles.min_width = width_of(default_title(("Player", "Padawan"))) + _AROUND_A_TITLE
        self._paths = paths
        self._reports: list[Report] = []
        self._dice = lru_cache(maxsize=1)(_dice_in)

    async def prepare(self) -> None:
        reports = await with_progress(partial(audit_all, self._paths), self.show_progress)
        self._reports = sorted(reports, key=lambda report: report.ok)
        self.rows.fill([LazyRow(partial(_row, report)) for report in self._reports])

    def results(self) -> Iterator[Widget]:
        self.rows.display = len(self._reports) > 1
        yield Horizontal(self.rows, Picture(self._draw_report))

    def status(self) -> list[Span]:
        ink = "bold green" if all(report.ok for report in self._reports) else "bold red"
        return [(words.total(self._reports), ink)] if len(self._reports) > 1 else []

    def is_useful(self, action: str) -> bool:
        return action != "up" or len(self._paths) > 1

    def action_choose(self) -> None:
        if self._reports:
            self.app.watch_log(Path(self._reports[self.rows.cursor].path))

    def _draw_report(self, canvas: Canvas) -> None:
        report = self._reports[self.rows.cursor]
        colour = "green" if report.ok else "red"
        facts, thrown = report.facts(), self._dice(report.path)
        if thrown and thrown.are_too_few:
            facts.append((Message("Luck"), Message("There were too few throws to judge it.")))
            thrown = None
        if not thrown:  # The findings stand alone, in the middle of the sky.
            stars(canvas)
            canvas = canvas.middle(_WIDEST, canvas.height)
        verdict = wrap(report.message, canvas.width - 4)
        indent = max([11, *[width_of(name) for name, _ in facts]]) + 2
        lines = len(verdict) + sum(len(wrap(fact, canvas.width - 4 - indent)) for _, fact in facts)
        banner = 6 if canvas.height >= (32 if thrown else lines + 9) else 0
        height = min(canvas.height, banner + lines + 2 + bool(banner))
        findings, dice = canvas.split_y(height)
        if not thrown:
            (findings := canvas.middle(canvas.width, height)).fill("background")
        about = translated(words.heading(report, Path(report.path).name))
        heading, findings = findings.panel(f"{'✓' if report.ok else '✗'} {about}", colour).split_y(banner)
        headline(heading, words.title(report), colour, words.outcome(report))
        y = findings.paragraph(0, report.message, "bold foreground") + bool(banner)
        for name, fact in facts:
            findings.write(0, y, name, "muted")
            y = findings.split_x(indent)[1].paragraph(y, fact)
        if thrown and dice.height >= 4:
            draw_dice(dice.panel(words.DICE), thrown.players, thrown.verdict)


def _row(report: Report, width: int) -> list[list[Span]]:
    return [[("✓ ", "bold green") if report.ok else ("✗ ", "bold red"), (_name_of(report), "foreground")]]


def _name_of(report: Report) -> str:
    """A saved game goes by its title, and any other log by its file."""
    path = Path(report.path)
    return (is_in_library(path) and (title_of(path) or default_title(report.players or ()))) or path.stem


def _dice_in(path: str) -> Dice | None:
    [report] = audit_all([Path(path)], dice=(count := DiceCount()))
    return count.dice() if report.ok else None


def offer_audit(app: BaseApp) -> None:
    def audit(paths: Sequence[Path]) -> None:
        app.push_screen(AuditScreen(paths))

    def ask() -> None:
        question = Message("Which log, or folder of logs?")
        app.question(Message("Audit"), question, logs_at, then=audit, path=True)

    saved = latest_first(log_files(*LIBRARY))
    items: list[Item] = [(Message("All saved games"), partial(audit, saved))] if saved else []
    items.append((Message("A file or a folder…"), ask))
    items.append((Message("The example games"), partial(audit, [each.path for each in example_games()])))
    app.menu(Message("Audit"), Message("An audit checks every record against the rules and the seed."), items)
