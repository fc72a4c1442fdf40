"""Encounters: Lessons, Missions, the Jedi Trial, and the trials of the last two lanes."""

from holotable_core.engine.events import Spun
from holotable_core.engine.messages import Message
from holotable_core.engine.rules import BaseRule, Rule
from holotable_core.engine.steps import Chance, Choice, Consequence, Step
from holotable_core.path.board import Space
from holotable_core.path.events import (
    SKILLS,
    EncounterLost,
    EncounterWon,
    LessonDrawn,
    MasterDrawn,
    MasterLost,
    MissionDrawn,
    SkillChosen,
)
from holotable_core.path.pack import Way, titles
from holotable_core.path.rules.tiles import lose_tiles, take_tiles
from holotable_core.path.state import Attempt, Encounter, PathPosition

_FACE_THE_COUNCIL = Message("Face the Council")
_FACE_THE_TRIAL = Message("Face the trial")


def without_card(deck: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = deck.index(card)
    return deck[:index] + deck[index + 1 :]


class DrawLesson(BaseRule, frozen=True):
    """A Lesson is drawn blind, and a deck that has run out is shuffled again."""

    topic = "encounters"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Chance(LessonDrawn, self.seat, state.lessons)

    def apply(self, state: PathPosition, event: LessonDrawn) -> Rule:
        pack = state.pack
        state.lessons = without_card(state.lessons, event.card) or titles(pack.lessons)
        lesson = Encounter("lesson", pack.cards[event.card].ways, pack.numbers.lesson_reward, card=event.card)
        return meet(state, self.seat, lesson, self.then)


class DrawMission(BaseRule, frozen=True):
    """A Mission is drawn blind, and a deck that has run out is shuffled again."""

    topic = "encounters"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Chance(MissionDrawn, self.seat, state.missions)

    def apply(self, state: PathPosition, event: MissionDrawn) -> Rule:
        pack = state.pack
        state.missions = without_card(state.missions, event.card) or titles(pack.missions)
        stakes = pack.numbers.mission_reward, pack.numbers.mission_penalty
        mission = Encounter("mission", pack.cards[event.card].ways, *stakes, card=event.card)
        return meet(state, self.seat, mission, self.then)


def jedi_trial(state: PathPosition, seat: int, then: Rule) -> Rule:
    """An encounter in any skill, which gets easier with each failure."""
    numbers = state.pack.numbers
    ways = tuple([Way(_FACE_THE_COUNCIL, skill, numbers.jedi_trial_threshold) for skill in SKILLS])
    bonus = numbers.jedi_trial_retry_bonus * state.pawns[seat].failures
    return meet(state, seat, Encounter("jedi_trial", ways, numbers.jedi_trial_reward, bonus=bonus), then)


def trial(state: PathPosition, seat: int, space: Space, then: Rule) -> Rule:
    """A hard encounter, whose space names the skill, the threshold and the price of losing."""
    ways = (Way(_FACE_THE_TRIAL, space.skill, space.threshold),)
    return meet(state, seat, Encounter("trial", ways, state.pack.numbers.trial_reward, space.penalty), then)


def meet(state: PathPosition, seat: int, encounter: Encounter, then: Rule) -> Rule:
    state.encounter = encounter
    if len(encounter.ways) > 1:
        return ChooseWay(seat, encounter, then)
    return Face(seat, encounter, attempt(state, seat, encounter, encounter.ways[0]), then)


def attempt(state: PathPosition, seat: int, encounter: Encounter, way: Way) -> Attempt:
    return Attempt(way, state.level(seat, way.skill), encounter.bonus)


class ChooseWay(BaseRule, frozen=True):
    """Where an encounter offers several skills, the player chooses one."""

    topic = "encounters"
    encounter: Encounter
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [SkillChosen(self.seat, way.skill) for way in self.encounter.ways])

    def attempt(self, state: PathPosition, event: SkillChosen) -> Attempt:
        way = next(way for way in self.encounter.ways if way.skill == event.skill)
        return attempt(state, self.seat, self.encounter, way)

    def apply(self, state: PathPosition, event: SkillChosen) -> Rule:
        return Face(self.seat, self.encounter, self.attempt(state, event), self.then)


class Face(BaseRule, frozen=True):
    """In an encounter the player makes a fresh spin, and adds their level in the skill."""

    topic = "encounters"
    encounter: Encounter
    attempt: Attempt
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Chance(Spun, self.seat, Spun.faces)

    def apply(self, state: PathPosition, event: Spun) -> Rule:
        state.attempt = Attempt(self.attempt.way, self.attempt.level, self.attempt.bonus, event.value)
        return (Succeed if state.attempt.passed else Fail)(self.seat, self.encounter, self.then)


class Succeed(BaseRule, frozen=True):
    """Reaching the threshold wins an encounter and its tiles. The Jedi Trial also brings a Master."""

    topic = "encounters"
    encounter: Encounter
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Consequence(EncounterWon(self.seat))

    def apply(self, state: PathPosition, event: EncounterWon) -> Rule:
        state.pawns[self.seat].failures = 0
        then = DrawMaster(self.seat, self.then) if self.encounter.kind == "jedi_trial" else self.then
        return take_tiles(self.seat, self.encounter.reward, then)


class Fail(BaseRule, frozen=True):
    """Falling short loses an encounter and what it puts at stake. At the Jedi Trial, the player stays."""

    topic = "encounters"
    encounter: Encounter
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Consequence(EncounterLost(self.seat))

    def apply(self, state: PathPosition, event: EncounterLost) -> Rule:
        pawn = state.pawns[self.seat]
        if self.encounter.kind == "jedi_trial":
            pawn.failures += 1
        if self.encounter.penalty == "master":
            return LoseMaster(self.seat, self.then) if pawn.master else self.then
        return lose_tiles(state, self.seat, self.encounter.penalty, self.then)


class DrawMaster(BaseRule, frozen=True):
    """Whoever passes the Jedi Trial draws a Master, blind."""

    topic = "jedi_trial"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Chance(MasterDrawn, self.seat, state.masters)

    def apply(self, state: PathPosition, event: MasterDrawn) -> Rule:
        state.masters = without_card(state.masters, event.card)
        state.pawns[self.seat].master = event.card
        return self.then


class LoseMaster(BaseRule, frozen=True):
    """Some trials cost the loser their Master, who leaves the game."""

    topic = "the_trials"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Consequence(MasterLost(self.seat))

    def apply(self, state: PathPosition, event: MasterLost) -> Rule:
        state.pawns[self.seat].master = None
        return self.then
