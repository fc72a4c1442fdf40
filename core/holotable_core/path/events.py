"""What can happen in A Jedi's Path. All of it happens in the open."""

from typing import Literal, get_args

from holotable_core.engine.events import Ended, OpenEvent, Spun

Skill = Literal["logic", "intuition", "fighting", "energy"]
Side = Literal["jedi", "sith"]

SKILLS: tuple[Skill, ...] = get_args(Skill)
SIDES: tuple[Side, ...] = get_args(Side)


class WentFirst(OpenEvent, frozen=True):
    seat: int


class ClanChosen(OpenEvent, frozen=True):
    seat: int
    clan: str


class TurnBegan(OpenEvent, frozen=True):
    seat: int
    turn: int


class LaneChosen(OpenEvent, frozen=True):
    seat: int
    lane: str


class Moved(OpenEvent, frozen=True):
    seat: int
    spaces: int
    to: int


class LessonDrawn(OpenEvent, frozen=True):
    seat: int
    card: str


class MissionDrawn(OpenEvent, frozen=True):
    seat: int
    card: str


class SkillChosen(OpenEvent, frozen=True):
    seat: int
    skill: Skill


class EncounterWon(OpenEvent, frozen=True):
    seat: int


class EncounterLost(OpenEvent, frozen=True):
    seat: int


class TileTaken(OpenEvent, frozen=True):
    seat: int
    skill: Skill


class TileLost(OpenEvent, frozen=True):
    seat: int
    skill: Skill


class OpponentChosen(OpenEvent, frozen=True):
    seat: int
    opponent: int


class ChallengeWon(OpenEvent, frozen=True):
    seat: int
    skill: Skill


class MasterDrawn(OpenEvent, frozen=True):
    seat: int
    card: str


class MasterLost(OpenEvent, frozen=True):
    seat: int


class DarkTileTaken(OpenEvent, frozen=True):
    seat: int
    skill: Skill


class Atoned(OpenEvent, frozen=True):
    seat: int
    skill: Skill


class Declined(OpenEvent, frozen=True):
    seat: int


class LightsaberPaid(OpenEvent, frozen=True):
    seat: int
    tiles: tuple[Skill, ...]


class LightsaberDrawn(OpenEvent, frozen=True):
    seat: int
    card: str


class RedemptionSought(OpenEvent, frozen=True):
    seat: int


class SideTaken(OpenEvent, frozen=True):
    seat: int
    side: Side


class Arrived(OpenEvent, frozen=True):
    seat: int
    place: int


class ChampionNamed(OpenEvent, frozen=True):
    seat: int
    side: Side


class RoundWon(OpenEvent, frozen=True):
    seat: int
    skill: Skill


EVENTS = (
    Spun,
    WentFirst,
    ClanChosen,
    TurnBegan,
    LaneChosen,
    Moved,
    LessonDrawn,
    MissionDrawn,
    SkillChosen,
    EncounterWon,
    EncounterLost,
    TileTaken,
    TileLost,
    OpponentChosen,
    ChallengeWon,
    MasterDrawn,
    MasterLost,
    DarkTileTaken,
    Atoned,
    Declined,
    LightsaberPaid,
    LightsaberDrawn,
    RedemptionSought,
    SideTaken,
    Arrived,
    ChampionNamed,
    RoundWon,
    Ended,
)
