"""All that the screens and plain mode know about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from holotable_core.engine.events import Event
from holotable_core.engine.game import Game
from holotable_core.engine.messages import NO_MESSAGE, Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.rules import RollOff, Rule
from holotable_core.engine.steps import Choice
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.table.scene import Scene, Selection


class Pace(NamedTuple):
    """Seconds at normal speed for an event to arrive, and to sink in. One that is `held` waits for Enter."""

    motion: float = 0.0
    rest: float = 0.7
    held: bool = False


class Entry(NamedTuple):
    """A card in the browser."""

    name: str
    facts: Sequence[Span]
    draw: Callable[[Canvas], None]
    holder: str = ""


class Tip(NamedTuple):
    """One idea of the guided game, shown when a person first meets it. Its text is given the keys' names."""

    when: Callable[[Rule], bool]
    text: Callable[[Mapping[str, str]], Message]


def under(*rules: type[Rule]) -> Callable[[Rule], bool]:
    return lambda rule: isinstance(rule, rules)


def throwing_for(prize: type[Rule]) -> Callable[[Rule], bool]:
    """A roll-off whose winner goes on to this rule."""
    return lambda rule: isinstance(rule, RollOff) and isinstance(rule.then, prize)


@dataclass(frozen=True)
class Guide:
    """A short first game."""

    seed: str
    tips: Sequence[Tip]
    options: Mapping[str, int | str] = field(default_factory=dict)
    pack: Callable[[], Pack | None] = lambda: None


@dataclass(frozen=True, kw_only=True)
class PlainText:
    """What plain mode says in place of the game's drawings."""

    # What the table shows of an event beyond its line of story, from the view after it.
    detail: Callable[[Any, Event], Message | None]
    # What a person should know before the question that is due.
    context: Callable[[Scene[Any]], Iterable[str]]
    # An option, with all that bears on it and its exact chance.
    option: Callable[[Any, Event], Message]
    # The whole table, for a seat or a spectator.
    table: Callable[[Any, int | None], Iterable[Message]]


@dataclass(frozen=True, kw_only=True)
class GameUI:
    """`Any` stands for the game's own kind of view or pack."""

    game: Game
    pitch: Message  # The game in a line, for the home screen.
    goal: Message  # How to win, which a new player hears first.
    arrows: Literal["left", "up"]  # Which way its choices lie.
    secrets: bool  # Whether people must hide the screen from each other.
    guide: Guide
    plain: PlainText

    draw: Callable[[Canvas, Scene[Any]], None]
    poster: Callable[[Canvas], None]
    # Where the game stands, for the title bar.
    stage: Callable[[Any], Message]
    # What the person should do now, and what bears on it.
    prompt: Callable[[Scene[Any]], tuple[Message, Message]]
    pace: Callable[[Any, Event], Pace]
    # The headings and each seat's figures, for the result.
    totals: Callable[[Any], tuple[Sequence[Message], Sequence[Sequence[str]]]]
    # A pack's cards, with a heading for their facts; in a game, with who is known to hold each.
    catalogue: Callable[[Any, Any | None], tuple[Message, Sequence[Entry]]]
    # What else the result should say, if anything.
    spoils: Callable[[Any], Message] = lambda view: NO_MESSAGE
    # Whether a seat is out, or has finished.
    is_done: Callable[[Any, int], bool]
    # Whether the last part of the game has begun, which those who have finished will want to see.
    is_finale: Callable[[Any], bool] = lambda view: False
    selection: Callable[[Any, Choice], Selection] = lambda view, choice: Selection(
        choice.seat, choice.options
    )
