"""All that a seat knows about a game beyond its rules: what to ask, and what to say."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_play.scene import Option, Pace, PromptKind, Scene


@dataclass(frozen=True, kw_only=True)
class GameWords:
    """`Any` stands for the game's own kind of view."""

    game: Game
    goal: Message  # How to win, which a new player hears first.
    secrets: bool  # Whether people must hide their places from each other.

    # For a choice of so many options: what follows the player's name and a comma, and its kind.
    order: Callable[[Any, int], tuple[Message, PromptKind]]
    # The events on offer, in the order to show them. The flag says that the cards are the seat's own.
    options: Callable[[Any, Sequence[Event], bool], Iterable[Option]]
    # What the roll or spin that is due decides, and its chance if it can fail.
    throw: Callable[[Any], tuple[Message, float | None]]
    pace: Callable[[Any, Event], Pace]

    # What the table shows of an event beyond its line of story, from the view after it.
    detail: Callable[[Any, Event], Message | None]
    # What a person should know before the question that is due.
    context: Callable[[Scene[Any]], Iterable[str]]
    # The whole table, for a seat or a spectator.
    table: Callable[[Any, int | None], Iterable[Message]]
    # Where the game stands, for a title.
    stage: Callable[[Any], Message]

    # Whether a seat is out, or has finished.
    is_done: Callable[[Any, int], bool]
    is_finale: Callable[[Any], bool] = lambda view: False
    # For the result: the headings and each seat's figures, and anything else that it should say.
    totals: Callable[[Any], tuple[Sequence[Message], Sequence[Sequence[str]]]]
    spoils: Callable[[Any], Message] = lambda view: NO_MESSAGE
