"""The cards, board and numbers of A Jedi's Path."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from holotable_core.engine.errors import Problem
from holotable_core.engine.events import StrictStruct
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack, repeated_names
from holotable_core.engine.text import Name, Sentence, quoted
from holotable_core.path.board import Board, Stage
from holotable_core.path.checks import board_problems
from holotable_core.path.events import SKILLS, Side, Skill

SEATS = range(2, 5)

Count = Annotated[int, Meta(ge=0, le=9)]
Positive = Annotated[int, Meta(ge=1, le=9)]
Threshold = Annotated[int, Meta(ge=0, le=99)]


class Numbers(StrictStruct, frozen=True):
    starting_tiles: Count
    tile_worth: Positive
    dark_tile_worth: Count
    training_tiles: Count
    dark_space_tiles: Count
    lesson_reward: Count
    mission_reward: Count
    mission_penalty: Count
    challenge_reward: Count
    jedi_trial_threshold: Threshold
    jedi_trial_reward: Count
    jedi_trial_retry_bonus: Positive  # Never 0, or a player could be stuck there for good.
    lightsaber_price_of_each: Positive
    lightsaber_price_of_one: Positive
    dark_tiles_for_sith: Positive
    redemption_per_dark_tile: Count
    trial_reward: Count
    jedi_arrival: Annotated[tuple[Count, ...], Meta(max_length=4)]
    sith_arrival: Annotated[tuple[Count, ...], Meta(max_length=4)]
    duel_rounds: Annotated[int, Meta(ge=1, le=4)]

    def arrival(self, side: Side | None) -> tuple[int, ...]:
        """The tiles for the first of a side to finish, the second..."""
        return self.sith_arrival if side == "sith" else self.jedi_arrival

    def lightsaber_prices(self) -> list[tuple[Skill, ...]]:
        of_one = [(skill,) * self.lightsaber_price_of_one for skill in SKILLS]
        return [SKILLS * self.lightsaber_price_of_each, *of_one]


class Way(StrictStruct, frozen=True):
    """One way to meet an encounter."""

    action: Name
    skill: Skill
    threshold: Threshold


class Card(StrictStruct, frozen=True):
    """A Lesson or a Mission."""

    title: Name
    story: Sentence
    ways: Annotated[tuple[Way, ...], Meta(min_length=1, max_length=2)]


class Gift(StrictStruct, frozen=True):
    """A Master or a lightsaber."""

    name: Name
    story: Sentence
    bonus: dict[Skill, Count]


Deck = Annotated[tuple[Card, ...], Meta(min_length=1, max_length=200)]
Gifts = Annotated[tuple[Gift, ...], Meta(min_length=SEATS[0], max_length=50)]


@dataclass(frozen=True, eq=False)
class PackKey:
    """A pack as the key of a bot's cache. It is quicker to hash than the pack itself."""

    pack: "PathPack"


class PathPack(Pack, frozen=True):
    OURS = frozenset({"c5ac7b5b63d77619", "8d7f56682ba0d275"})  # The built-in pack, and the short one.

    numbers: Numbers
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=40)]
    lessons: Deck
    missions: Deck
    masters: Gifts
    lightsabers: Gifts

    @cached_property
    def board(self) -> Board:
        return Board(self.stages)

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.title: card for card in (*self.lessons, *self.missions)}

    @cached_property
    def gifts(self) -> dict[str, Gift]:
        return {gift.name: gift for gift in (*self.masters, *self.lightsabers)}

    @cached_property
    def bonuses(self) -> dict[str | None, tuple[int, ...]]:
        """Each gift's, in the order of `SKILLS`. None stands for no gift."""
        given = {name: gift.bonus for name, gift in self.gifts.items()}
        return {name: tuple([given.get(name or "", {}).get(s, 0) for s in SKILLS]) for name in (None, *given)}

    @cached_property
    def as_key(self) -> PackKey:
        return PackKey(self)

    @cached_property
    def mean_master_bonus(self) -> float:
        return _mean_bonus(self.masters)

    @cached_property
    def mean_lightsaber_bonus(self) -> float:
        return _mean_bonus(self.lightsabers)

    def texts(self) -> Iterator[str]:
        yield from (self.name, *[lane.name for stage in self.stages for lane in stage.lanes])
        for card in self.cards.values():
            yield from (card.title, card.story, *[way.action for way in card.ways])
        for gift in self.gifts.values():
            yield from (gift.name, gift.story)

    def largest_table(self, options: dict[str, int | str]) -> int:
        return min(SEATS[-1], len(self.masters), len(self.lightsabers))

    def problems(self) -> Iterator[Problem]:
        yield from board_problems(self.stages)
        cards = (*self.lessons, *self.missions)
        yield from repeated_names(Message("lessons and missions"), titles(cards))
        yield from repeated_names(
            Message("masters and lightsabers"), [g.name for g in (*self.masters, *self.lightsabers)]
        )
        for card in cards:
            if len({way.skill for way in card.ways}) < len(card.ways):
                place = Message("card {name}, ways", name=quoted(card.title))
                yield Problem(place, Message("both use the same skill. Change one of them."))


def titles(deck: Deck) -> tuple[str, ...]:
    return tuple([card.title for card in deck])


def _mean_bonus(gifts: Gifts) -> float:
    return sum([sum(gift.bonus.values()) for gift in gifts]) / len(gifts)
