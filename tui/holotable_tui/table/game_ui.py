"""All that the screens know about a game: its words, and its drawings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.rules import RollOff, Rule
from holotable_play.words.game_words import GameWords
from holotable_tui.drawing.canvas import Canvas, Span
from holotable_tui.table.frame import Frame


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
class GameUI(GameWords):
    """`Any` stands for the game's own kind of view or pack."""

    pitch: Message  # The game in a line, for the home screen.
    arrows: Literal["left", "up"]  # Which way its choices lie.
    guide: Guide
    draw: Callable[[Canvas, Frame[Any]], None]
    poster: Callable[[Canvas], None]
    # A pack's cards, with a heading for their facts; in a game, with who is known to hold each.
    catalogue: Callable[[Any, Any | None], tuple[Message, Sequence[Entry]]]
