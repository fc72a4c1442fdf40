"""All that the rest of Holotable knows about a game."""

import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from math import ceil, sqrt
from typing import Any, NamedTuple

import msgspec

from holotable_core.engine.events import Event, Started
from holotable_core.engine.lines import Line
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.rules import Rule
from holotable_core.engine.state import State, View
from holotable_core.engine.steps import Choice

_HEADING = re.compile(r"^## (.+) <!-- (\w+) -->$", re.MULTILINE)

USUAL_OPTIONS = 2
"""A game lists them first, and a form shows them at once. Any others are under "More"."""


class Option(NamedTuple):
    key: str
    values: Sequence[int] | Sequence[str]
    default: int | str
    meaning: Message
    # For a form. Without them, it shows the key and the values as they are stored.
    label: Message | None = None
    value_labels: tuple[Message, ...] = ()


class Section(NamedTuple):
    """A part of a rule page. A rule's `topic` is its `id`, which is the same in every language."""

    id: str
    title: str
    text: str


class Reason(NamedTuple):
    """What may make one move better than another, and the same table with that taken away, to test it.

    It needs no test, and has no such table, if the two moves differ in nothing else.
    """

    sentence: Message
    without: View | None = None


class Foresight(NamedTuple):
    """For a judge that is only an estimate: search first plays on through some `turns`, which `rule` begins.

    Such a search seldom stops early, so it gets only a `share` of the usual steps.
    """

    rule: type[Rule] | None = None
    turns: int = 0
    share: float = 1

    def scaled(self, share: float) -> "Foresight":
        """With fewer steps it looks less far, so that it can still try a few worlds."""
        return Foresight(self.rule, ceil(self.turns * sqrt(share)), self.share * share)


NO_FORESIGHT = Foresight()


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game's parts. `Any` stands for its own kind of view or state."""

    name: str
    title: str
    package: str  # Where its pack.toml and rules.md are.
    seats: range
    events: tuple[type[Event], ...]
    pack_type: type[Pack]
    view_type: type[View]
    options: tuple[Option, ...] = ()
    rules_version: int = 1
    retired_packs: frozenset[str] = frozenset()  # Fingerprints of the built-in packs of earlier releases.

    start: Callable[[Started], State]
    # An event in words, from the views before and after it.
    tell: Callable[[Any, Any, Any], Line | None]
    # An option as an order to a player, such as "Play Han Solo".
    label: Callable[[Any, Any], Message]
    # What kind of choice is due, such as "choosing an army". It takes no arguments, since a cache stores it.
    kind_of_choice: Callable[[Any], Message] = lambda view: Message("choosing a move")
    # A sensible choice at a glance. Search hands it whole states for speed, so it must read no more than
    # the seat's view holds.
    padawan: Callable[[Any, Choice], Event]
    # What Enter takes in a game without hints. It is no advice, but must not throw the game away.
    default_choice: Callable[[Any, Choice], Event] = lambda state, choice: choice.options[0]
    # What speaks for an option, in a sentence.
    reason: Callable[[Any, Any], Message]
    # Why the second of two moves may be the better, the likeliest reason first. It is given the view, the
    # move that was played, and the better one.
    why_better: Callable[[Any, Sequence[Any], Sequence[Any]], Iterable[Reason]] = lambda *_: ()
    # Each seat's chance of winning, or None where search must play on to tell. It is asked only where a
    # consequence is due, so that its errors are never taken for luck.
    judge: Callable[[Any], Sequence[float] | None] = lambda state: None
    # Thinking is counted in steps of the rules. This many take as long as the padawan over one option,
    # and as one verdict of the judge.
    option_steps: float = 0.25
    verdict_steps: float = 10
    foresight: Foresight = NO_FORESIGHT
    curve_share: float = 1  # Of the review's usual steps. A game with few records needs fewer for its curve.

    def read(self, file: str) -> str:
        return files(self.package).joinpath(file).read_text(encoding="utf-8")

    def rules_text(self, language: str = "en") -> str:
        """The rule page, in Markdown."""
        return _HEADING.sub(r"## \1", self._rule_page(language))

    def rule_sections(self, language: str = "en") -> list[Section]:
        """The rule page in parts. The first is its introduction, with no id."""
        opening, *parts = _HEADING.split(self._rule_page(language))
        sections = map(Section, parts[1::3], parts[::3], parts[2::3])
        return [Section("", Message("Overview"), opening.partition("\n")[2]), *sections]

    def _rule_page(self, language: str) -> str:
        own = f"rules.{language}.md"
        return self.read(own if files(self.package).joinpath(own).is_file() else "rules.md")

    @cached_property
    def pack(self) -> Pack:
        """The built-in pack."""
        return msgspec.convert(tomllib.loads(self.read("pack.toml")), self.pack_type)

    @property
    def default_options(self) -> dict[str, int | str]:
        return {option.key: option.default for option in self.options}

    def is_built_in(self, pack: Pack) -> bool:
        return pack == self.pack or pack.fingerprint() in self.retired_packs
