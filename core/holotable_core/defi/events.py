"""What can happen in Le défi du Jedi. Cards are named as in the pack."""

from typing import Literal

from holotable_core.engine.events import Ended, Event, OpenEvent, Rolled, SeatEvent, events_among

Means = Literal["force", "die", "roll_off"]


class FighterDealt(Event, frozen=True):
    seat: int
    card: str


class PlanetDealt(SeatEvent, frozen=True):
    planet: str


class BattleBegan(OpenEvent, frozen=True):
    battle: int


class PlanetChosen(SeatEvent, frozen=True):
    planet: str


class SizeChosen(SeatEvent, frozen=True):
    cards: int


class Enlisted(Event, frozen=True):
    seat: int
    card: str


class PrisonerDrawn(SeatEvent, frozen=True):
    card: str


class CardPlayed(SeatEvent, frozen=True):
    card: str


class RollAccepted(SeatEvent, frozen=True):
    pass


class RollDeclined(SeatEvent, frozen=True):
    pass


class TrickWon(SeatEvent, frozen=True):
    points: int
    means: Means


class BattleWon(SeatEvent, frozen=True):
    points: int


class KnockedOut(SeatEvent, frozen=True):
    pass


EVENTS: tuple[type[Event], ...] = (Rolled, Ended, *events_among(globals()))
