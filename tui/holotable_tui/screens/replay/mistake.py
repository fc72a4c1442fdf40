"""A review's mistakes, each on the table as its player saw it, to read about and to try again."""

from collections.abc import Sequence
from functools import partial

from holotable_core.bots.mistakes import Scrutiny
from holotable_core.bots.moves import Move, is_same
from holotable_core.engine.messages import Message
from holotable_play.seat.advice import ask_the_tutor
from holotable_play.words.phrases import dotted
from holotable_replays.analysis.review import Mistake
from holotable_replays.playback.timeline import Timeline
from holotable_tui.drawing.canvas import Span
from holotable_tui.input.keys import bind
from holotable_tui.screens.replay.position import PositionPage, as_seen_by
from holotable_tui.table.frame import Note
from holotable_tui.table.tutor import finding_note, mistake_note

_THOROUGHLY = Scrutiny(first=120_000, second=240_000)


class MistakeScreen(PositionPage):
    BINDINGS = bind(
        choose=Message("Go on"),
        left=Message("Choose"),
        up=Message("Choose"),
        retry=Message("Try again"),
        watch=Message("Replay"),
    )

    def __init__(self, timeline: Timeline, mistakes: Sequence[Mistake], index: int, *, retry: bool) -> None:
        super().__init__()
        self._mistakes = mistakes
        self._show(timeline, index)
        if retry:
            self.ask()

    def _show(self, timeline: Timeline, index: int) -> None:
        self._index, self._mistake = index, self._mistakes[index]
        self.set_up(timeline, self._mistake.n)
        self._explain(Message("Mistake"))

    def _explain(self, title: Message) -> None:
        self.tell(mistake_note(title, self._mistake), self.played, (self._mistake.best,))

    def heading(self) -> str:
        place = Message("mistake {number} of {total}", number=self._index + 1, total=len(self._mistakes))
        return dotted(self.ui.game.title, place)

    def status(self) -> list[Span]:
        return as_seen_by(self.timeline.names[self.seat])

    def what_next(self) -> Message:
        if self._index + 1 < len(self._mistakes):
            return Message(
                "Press {retry} to try this move again, or {choose} for the next mistake.",
                **self.app.key_names,
            )
        return Message("Press {retry} to try this move again, or {choose} to go back.", **self.app.key_names)

    def judge(self, move: Move) -> None:
        if is_same(move, self.played):
            self._explain(Message("Same move"))
        else:
            self.tell(Note(Message("Tutor"), [[(Message("The tutor is thinking…"), "muted")]]), move)
            self.start("judging", partial(self._consult, move))

    async def _consult(self, move: Move) -> None:
        game, view = self.ui.game, self.scene.view
        is_advised = move == (self._mistake.best,)  # The review only showed that it beats the move played.
        if finding := await ask_the_tutor(game, view, move, _THOROUGHLY):
            title = Message("Nearly") if is_advised else Message("Not the best")
            self.tell(finding_note(title, game, view, finding), move, finding.better)
        elif is_advised:
            self._praise(move, Message("That is the best move."), self._mistake.reason)
        else:
            self._praise(move, Message("That is as good as the best: no move is clearly better."))

    def _praise(self, move: Move, verdict: Message, *more: Message) -> None:
        lines = [[(verdict, "bold green")], *[[(each, "foreground")] for each in more]]
        self.tell(Note(Message("Well done"), lines, "green"), move)

    def go_on(self) -> None:
        self.stop("judging")
        if self._index + 1 < len(self._mistakes):
            self._show(self.timeline, self._index + 1)
        else:
            self.action_back()

    def action_retry(self) -> None:
        self.stop("judging")
        self.ask()
