"""What can happen in A Jedi's Path. All of it happens in the open."""

from typing import Literal, get_args

from holotable_core.engine.events import Ended, Event, SeatEvent, Spun, events_among

Skill = Literal["logic", "intuition", "fighting", "energy"]
Side = Literal["jedi", "sith"]

SKILLS: tuple[Skill, ...] = get_args(Skill)
SIDES: tuple[Side, ...] = get_args(Side)


class WentFirst(SeatEvent, frozen=True):
    pass


class ClanChosen(SeatEvent, frozen=True):
    clan: str


class TurnBegan(SeatEvent, frozen=True):
    turn: int


class SpinChosen(SeatEvent, frozen=True):
    value: int


class LaneChosen(SeatEvent, frozen=True):
    lane: str


class Moved(SeatEvent, frozen=True):
    spaces: int
    to: int


class LessonDrawn(SeatEvent, frozen=True):
    card: str


class MissionDrawn(SeatEvent, frozen=True):
    card: str


class SkillChosen(SeatEvent, frozen=True):
    skill: Skill


class EncounterWon(SeatEvent, frozen=True):
    pass


class EncounterLost(SeatEvent, frozen=True):
    pass


class TileTaken(SeatEvent, frozen=True):
    skill: Skill


class TileLost(SeatEvent, frozen=True):
    skill: Skill


class OpponentChosen(SeatEvent, frozen=True):
    opponent: int


class ChallengeWon(SeatEvent, frozen=True):
    skill: Skill


class MasterDrawn(SeatEvent, frozen=True):
    card: str


class MasterLost(SeatEvent, frozen=True):
    pass


class DarkTileTaken(SeatEvent, frozen=True):
    skill: Skill


class Atoned(SeatEvent, frozen=True):
    skill: Skill


class Declined(SeatEvent, frozen=True):
    pass


class LightsaberPaid(SeatEvent, frozen=True):
    tiles: tuple[Skill, ...]


class LightsaberDrawn(SeatEvent, frozen=True):
    card: str


class RedemptionSought(SeatEvent, frozen=True):
    pass


class SideTaken(SeatEvent, frozen=True):
    side: Side


class Arrived(SeatEvent, frozen=True):
    place: int


class ChampionNamed(SeatEvent, frozen=True):
    side: Side


class RoundWon(SeatEvent, frozen=True):
    skill: Skill


EVENTS: tuple[type[Event], ...] = (Spun, Ended, *events_among(globals()))
