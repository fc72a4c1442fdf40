"""The end: skill points where all are on one side, and otherwise the duel."""

from holotable_core.engine.events import Spun
from holotable_core.engine.rules import WINNER, BaseRule, Rule, Win, highest, roll_off
from holotable_core.engine.steps import Choice, Consequence, Step
from holotable_core.path.events import SKILLS, ChampionNamed, RoundWon, Side, Skill, SkillChosen
from holotable_core.path.state import PathPosition


def end_the_race(state: PathPosition) -> Rule:
    sides = [pawn.side for pawn in state.pawns]
    if "jedi" in sides and "sith" in sides:
        return strongest(state, "sith", NameChampion(WINNER, "sith"))
    return strongest(state, sides[0], Win(WINNER))


def strongest(state: PathPosition, side: Side | None, then: Rule) -> Rule:
    """`then`, for the most skill points on a side. A tie is settled by spinning."""
    seats = [seat for seat in state.order(state.first) if state.pawns[seat].side == side]
    return roll_off(highest({seat: state.points(seat) for seat in seats}), Spun, then)


class NameChampion(BaseRule, frozen=True):
    """The Sith with the most skill points duels the Jedi with the most."""

    topic = "the_end"
    side: Side

    def step(self, state: PathPosition) -> Step:
        return Consequence(ChampionNamed(self.seat, self.side))

    def apply(self, state: PathPosition, event: ChampionNamed) -> Rule:
        state.champions += (self.seat,)
        state.throws = ()
        if self.side == "sith":
            return strongest(state, "jedi", NameChampion(WINNER, "jedi"))
        return NameSkill(state.champions[0])


class NameSkill(BaseRule, frozen=True):
    """The Sith names the skills of the duel, all different, before the first spin."""

    topic = "the_end"

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [SkillChosen(self.seat, s) for s in SKILLS if s not in state.duel])

    def choices_in_run(self, state: PathPosition) -> int:
        return state.pack.numbers.duel_rounds - len(state.duel)

    def is_forced(self, state: PathPosition, *, in_public: bool) -> bool:
        return state.pack.numbers.duel_rounds == len(SKILLS)

    def apply(self, state: PathPosition, event: SkillChosen) -> Rule:
        state.duel += (event.skill,)
        return self if len(state.duel) < state.pack.numbers.duel_rounds else fight_next_round(state)


def fight_next_round(state: PathPosition) -> Rule:
    skill = state.duel[len(state.rounds)]
    strengths = tuple([state.strength(seat, skill) for seat in range(len(state.pawns))])
    return roll_off(state.champions, Spun, WinRound(WINNER, skill), strengths)


class WinRound(BaseRule, frozen=True):
    """The higher total wins a round. The Sith must win them all; the Jedi needs one."""

    topic = "the_end"
    skill: Skill

    def step(self, state: PathPosition) -> Step:
        return Consequence(RoundWon(self.seat, self.skill))

    def apply(self, state: PathPosition, event: RoundWon) -> Rule:
        state.rounds += (event,)
        if state.pawns[self.seat].side == "jedi" or len(state.rounds) == len(state.duel):
            return Win(self.seat)
        return fight_next_round(state)
