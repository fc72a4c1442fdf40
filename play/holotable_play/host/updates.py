"""Making one seat's updates. Whatever it knows of a game has come through here."""

from holotable_core.engine.events import Event, Throw
from holotable_core.engine.steps import Chance, Choice
from holotable_core.engine.story import Story, first_at
from holotable_core.engine.table import Table
from holotable_play.host.protocol import AnyUpdate, ChoiceQuestion, GameInfo, ThrowQuestion, Update


class Updater:
    """Remembers how much a seat has been told. With no seat, it is for a spectator."""

    def __init__(self, table: Table, seat: int | None) -> None:
        self._table, self._seat = table, seat
        self._story = Story(table, () if seat is None else (seat,), live=True)
        started = table.started
        self._info = GameInfo(
            started.game,
            started.people,
            started.is_hosted,
            tuple([seat for seat, player in enumerate(started.players) if player.collection]),
            started.take_backs,
            started.hints,
            table.throws_wait,
            table.source.fingerprint,
            started.daily,
        )

    def everything(self) -> AnyUpdate:
        self._story.catch_up()
        return self._update(0)

    def news(self) -> AnyUpdate:
        """What has changed since the last update."""
        return self._update(self._story.catch_up())

    def _update(self, start: int) -> AnyUpdate:
        table, story = self._table, self._story
        return Update(
            n=table.latest,
            seat=self._seat,
            info=self._info,
            start=start,
            seen=tuple(story.seen[start:]),
            story=tuple(story.passages[first_at(story.passages, start) :]),
            view=story.view,
            bots=tuple(table.bots),
            chooser=table.step.seat if isinstance(table.step, Choice) and not is_spared(table) else None,
            question=question_for(table, self._seat),
            winner=table.winner,
        )


def is_spared(table: Table) -> bool:
    """Whether a person's choice is due that has one answer, so that the host makes it for them."""
    step = table.step
    return isinstance(step, Choice) and table.bots[step.seat] is None and table.is_forced(table.state)


def question_for(table: Table, seat: int | None) -> ChoiceQuestion[Event] | ThrowQuestion | None:
    """A person makes their own choices and throws. Anyone may type in a throw of real dice."""
    step = table.step
    if not isinstance(step, Choice | Chance):
        return None
    is_own = step.seat == seat and table.bots[step.seat] is None
    if isinstance(step, Choice):
        return ChoiceQuestion(tuple(step.options)) if is_own and not is_spared(table) else None
    if isinstance(step.kind, type) and issubclass(step.kind, Throw):
        typed = table.source.is_typed(step.kind)
        is_asked = typed or (is_own and table.throws_wait and not table.state.rule.is_chosen_throw)
        return ThrowQuestion(step.seat, step.kind, typed) if is_asked else None
    return None
