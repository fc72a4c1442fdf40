"""What can happen in Le défi du Jedi. Cards are named as in the pack."""

from typing import Literal

from holotable_core.engine.events import Ended, Event, OpenEvent, Rolled

Means = Literal["force", "die", "roll_off"]


class FighterDealt(Event, frozen=True):
    seat: int
    card: str


class PlanetDealt(OpenEvent, frozen=True):
    seat: int
    planet: str


class BattleBegan(OpenEvent, frozen=True):
    battle: int


class PlanetChosen(OpenEvent, frozen=True):
    seat: int
    planet: str


class SizeChosen(OpenEvent, frozen=True):
    seat: int
    cards: int


class Enlisted(Event, frozen=True):
    seat: int
    card: str


class PrisonerDrawn(OpenEvent, frozen=True):
    seat: int
    card: str


class CardPlayed(OpenEvent, frozen=True):
    seat: int
    card: str


class RollAccepted(OpenEvent, frozen=True):
    seat: int


class RollDeclined(OpenEvent, frozen=True):
    seat: int


class TrickWon(OpenEvent, frozen=True):
    seat: int
    points: int
    means: Means


class BattleWon(OpenEvent, frozen=True):
    seat: int
    points: int


class KnockedOut(OpenEvent, frozen=True):
    seat: int


EVENTS = (
    FighterDealt,
    PlanetDealt,
    BattleBegan,
    Rolled,
    PlanetChosen,
    SizeChosen,
    Enlisted,
    PrisonerDrawn,
    CardPlayed,
    RollAccepted,
    RollDeclined,
    TrickWon,
    BattleWon,
    KnockedOut,
    Ended,
)
