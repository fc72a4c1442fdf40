"""Checking a seat's command, and finding the events that it asks for.

A refusal names the rule and nothing more. The table's own errors list what was expected, which could show a
hand or the next roll.
"""

from holotable_core.bots.roster import BOT_NAMES, BOTS
from holotable_core.engine.events import Event, HandedOver
from holotable_core.engine.messages import Message, either
from holotable_core.engine.steps import Choice
from holotable_core.engine.table import Table
from holotable_play.host.protocol import (
    Choose,
    Command,
    HandOver,
    MakeThrow,
    RefusedError,
    ThrowQuestion,
)
from holotable_play.host.updates import question_for


def events_for(table: Table, seat: int | None, command: Command) -> list[Event]:
    """Legal events, ready to be saved, or none for a throw that must wait for a guest's link.

    Raises `RefusedError`, and changes nothing.
    """
    if table.is_over:
        raise RefusedError(Message("The game is over."))
    # A hosted game runs ahead of the screens, and nobody could leave it if that were stale.
    if command.n != table.latest and not (isinstance(command, HandOver) and table.started.is_hosted):
        raise RefusedError(Message("The game has moved on since then."))
    if isinstance(command, MakeThrow):
        return _throw(table, seat, command.value)
    if seat is None:
        raise RefusedError(Message("A spectator can only watch."))
    if isinstance(command, Choose):
        return _choices(table, seat, command.events)
    if isinstance(command, HandOver):
        return [_hand_over(table, seat, command.bot)]
    return [_take_back(table, seat)]


def _choices(table: Table, seat: int, events: tuple[Event, ...]) -> list[Event]:
    if not events:
        raise RefusedError(Message("A choice needs at least one option."))
    trial = table.copy() if len(events) > 1 else table
    for event in events:
        if getattr(event, "seat", seat) != seat:
            raise RefusedError(Message("A player can choose only for their own seat."))
        step = trial.step
        if not isinstance(step, Choice) or step.seat != seat or trial.bots[seat]:
            raise RefusedError(Message("It is not your turn to choose."))
        if event not in step.options:
            raise RefusedError(trial.state.rule.sentence)
        if trial is not table:
            trial.play(event)
    return list(events)


def _throw(table: Table, seat: int | None, value: int | None) -> list[Event]:
    question = question_for(table, seat)
    if not isinstance(question, ThrowQuestion):
        raise RefusedError(Message("It is not your turn to roll or spin."))
    if not question.typed:
        if value is not None:
            raise RefusedError(Message("In this game nobody types in a roll or a spin."))
        return [due] if (due := table.due()) else []
    faces = question.kind.faces
    if value is None or value not in faces:
        raise RefusedError(
            Message("The result must be from {least} to {most}.", least=faces[0], most=faces[-1])
        )
    return [question.kind(question.seat, value)]


def _take_back(table: Table, seat: int) -> Event:
    if not table.started.take_backs:
        raise RefusedError(Message("Take-backs are off in this game."))
    if (event := table.event_to_take_back([seat])) is None:
        raise RefusedError(Message("There is no choice to take back."))
    return event


def _hand_over(table: Table, seat: int, bot: str) -> Event:
    if seat not in table.people:
        raise RefusedError(Message("A bot has this seat already."))
    if table.started.daily and table.started.daily.counts:
        raise RefusedError(Message("No bot can play your daily challenge for you. Quitting pauses it."))
    if bot not in BOTS:
        raise RefusedError(Message("A seat can be handed only to {bots}.", bots=either(BOT_NAMES)))
    return HandedOver(seat, bot)
