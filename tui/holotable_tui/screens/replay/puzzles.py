"""Puzzles from a player's own mistakes: the search for them, and then one at a time."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from textual.widget import Widget

from holotable_core.bots.moves import Move, difference
from holotable_core.bots.reasons import Finding
from holotable_core.engine.errors import HolotableError
from holotable_core.engine.messages import NO_MESSAGE, Message, plural, sentences
from holotable_play.seat.advice import ask_why, both_moves, labels
from holotable_play.words.phrases import dotted
from holotable_replays.analysis.puzzles import Puzzle, examples, own_games, puzzles_in
from holotable_replays.playback.timeline import Timeline
from holotable_replays.workers import Progress
from holotable_saves.preferences.puzzle_progress import load_progress, save_answer
from holotable_tui.background import with_progress
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.drawing.title import draw_empty
from holotable_tui.input.keys import bind
from holotable_tui.screens.replay.position import PositionPage
from holotable_tui.screens.waiting import WaitingPage
from holotable_tui.table.frame import Note
from holotable_tui.table.tutor import lesson_note
from holotable_tui.widgets.choice_list import ChoiceList
from holotable_tui.widgets.picture import Picture


class Session:
    """The puzzles on offer at one sitting."""

    def __init__(self) -> None:
        self.puzzles: list[Puzzle] = []  # The search adds to them from its own thread.
        self.progress, self.problem = load_progress()
        self._seen: set[str] = set()

    @property
    def solved(self) -> int:
        return sum(puzzle.key in self.progress.solved for puzzle in self.puzzles)

    def next(self) -> Puzzle | None:
        by_key = {puzzle.key: puzzle for puzzle in self.puzzles}
        return by_key.get(self.progress.next_of(list(by_key), self._seen) or "")

    def answer(self, puzzle: Puzzle, *, solved: bool) -> None:
        """It counts at this sitting even if it can't be saved."""
        self._seen.add(puzzle.key)
        self.progress.note(puzzle.key, solved=solved)
        save_answer(puzzle.key, solved=solved)

    def open_next(self) -> tuple[Puzzle, Timeline] | None:
        """One whose game has gone or changed since the search is dropped."""
        while puzzle := self.next():
            with suppress(HolotableError):
                timeline = Timeline.open(puzzle.path)
                if puzzle.fits(timeline):
                    return puzzle, timeline
            self.puzzles.remove(puzzle)
        return None


class PuzzleSearchScreen(WaitingPage):
    """It leads on to the puzzles, and says how things stand when there are none left."""

    TITLE = Message("Puzzles")
    BINDINGS = bind(choose=Message("Start"))
    waiting_for = Message("Looking for puzzles")

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self.rows = ChoiceList()
        self._folder, self._session = folder, Session()
        self._news = NO_MESSAGE

    def _search(self, report: Progress) -> None:
        found, sources = self._session.puzzles, own_games(self._folder, report)
        for puzzle in puzzles_in(sources, report):
            found.append(puzzle)
        if not found and not self._folder:
            self._news = (
                Message(
                    "Your games have no clear mistake to learn from yet, so these come from the examples."
                )
                if sources
                else Message("You have no finished game yet, so these puzzles come from the example games.")
            )
            found.extend(puzzles_in(examples(), report))

    async def prepare(self) -> None:
        self.app.tell(self._session.problem)
        await with_progress(self._search, self.show_progress)
        self.action_choose()

    def show_progress(self, share: float) -> None:
        super().show_progress(share)
        self.redraw()

    def status(self) -> list[Span]:
        found = len(self._session.puzzles)
        return [(plural("{count} puzzle found", "{count} puzzles found", found), "muted")] if found else []

    def is_useful(self, action: str) -> bool:
        return action != "choose" or self._session.next() is not None

    def action_choose(self) -> None:
        if self.is_active and (first := self._session.open_next()):
            self.app.tell(self._news)
            self._news = NO_MESSAGE
            self.app.push_screen(PuzzleScreen(self._session, *first))

    def results(self) -> Iterator[Widget]:
        yield Picture(self._draw_standing)

    def _draw_standing(self, canvas: Canvas) -> None:
        session = self._session
        score = Message(
            "You have solved {solved} of {total}.", solved=session.solved, total=len(session.puzzles)
        )
        if not session.puzzles:
            text = Message(
                "These games have no puzzle: a puzzle is a person's mistake where one move was clearly best."
            )
        elif session.next():
            text = sentences(
                score, Message("Press {key} for the next puzzle.", key=self.app.key_names["choose"])
            )
        elif session.solved < len(session.puzzles):
            text = sentences(score, Message("Those that you missed will come back next time."))
        else:
            text = sentences(score, Message("Finish another game, and its mistakes will be here."))
        draw_empty(canvas, text)


class PuzzleScreen(PositionPage):
    BINDINGS = bind(
        choose=Message("Go on"),
        left=Message("Choose"),
        up=Message("Choose"),
        watch=Message("Replay"),
        cards=Message("Cards"),
        rules=Message("Rules"),
    )

    def __init__(self, session: Session, puzzle: Puzzle, timeline: Timeline) -> None:
        super().__init__()
        self._session = session
        self._pose(puzzle, timeline)

    def _pose(self, puzzle: Puzzle, timeline: Timeline) -> None:
        self._puzzle = puzzle
        self.set_up(timeline, puzzle.n)
        task = Message("One move here is clearly the best. Find it.")
        if len(self.played) > 1:
            task = self._ask_for_the_last_pick()
        again = (
            Message("You missed this one before.") if puzzle.key in self._session.progress.missed else None
        )
        self.note = Note(Message("Puzzle"), [[(sentences(task, again), "foreground")]])

    def _ask_for_the_last_pick(self) -> Message:
        """Of an army or a lot of tiles."""
        view, made = self.scene.view, difference(self.played, self._puzzle.finding.played)
        self.scene = replace(self.scene, view=self.timeline.before_choice(self._puzzle.n).view((self.seat,)))
        self.ask(kind="one", sentence=Message("{player}, make the last pick.", player=view.names[self.seat]))
        # The cursor starts anywhere, since the default, which is the strongest, may be the answer.
        self.point(self._puzzle.n % len(self._selection.options))
        return Message(
            "So far: {picks}. One last pick is clearly the best. Find it.",
            picks=labels(self.ui.game, view, made),
        )

    def heading(self) -> str:
        return dotted(self.ui.game.title, Message("puzzle"), self.ui.stage(self.scene.view))

    def status(self) -> list[Span]:
        session = self._session
        return [
            (Message("{solved} of {total} solved", solved=session.solved, total=len(session.puzzles)), "teal")
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return super().check_action(action, parameters) and not (action == "watch" and self.is_asking)

    def what_next(self) -> Message:
        key = self.app.key_names["choose"]
        onward = Message("Press {key} for the next puzzle.", key=key)
        missed = (
            Message("This one will come back.") if self._puzzle.key in self._session.progress.missed else None
        )
        return sentences(missed, onward if self._session.next() else Message("Press {key}.", key=key))

    def judge(self, move: Move) -> None:
        finding = self._puzzle.finding
        try:
            self._session.answer(self._puzzle, solved=move == finding.better)
        except HolotableError as error:
            self.app.tell(error.message)
        self._give_the_verdict(move, finding._replace(reason=Message("The tutor is thinking…")))
        self.start("explaining", partial(self._explain, move))

    async def _explain(self, move: Move) -> None:
        finding = self._puzzle.finding
        worse = finding.played if move == finding.better else move
        self._give_the_verdict(move, await ask_why(self.ui.game, self.scene.view, finding, worse))

    def _give_the_verdict(self, move: Move, finding: Finding) -> None:
        played, best = both_moves(self.ui.game, self.scene.view, finding)
        if move == finding.better:
            played = Message("In the game: {move}", move=played)
            note = lesson_note(Message("Right"), played, best, finding.reason)._replace(colour="green")
        else:
            if move != finding.played:  # It has no figure yet.
                played = Message("{move}.", move=self.ui.game.label(self.scene.view, move[0]))
            note = lesson_note(Message("Missed"), played, best, finding.reason)
        self.tell(note, move, finding.better)

    def go_on(self) -> None:
        self.stop("explaining")
        if following := self._session.open_next():
            self._pose(*following)
            self.redraw()
        else:
            self.action_back()
