"""What each space does to a pawn that ends on it."""

from holotable_core.engine.events import Spun
from holotable_core.engine.rules import WINNER, BaseRule, Rule, roll_off
from holotable_core.engine.steps import Chance, Choice, Consequence, Step
from holotable_core.path.board import Space
from holotable_core.path.events import (
    SKILLS,
    Atoned,
    ChallengeWon,
    Declined,
    LightsaberDrawn,
    LightsaberPaid,
    OpponentChosen,
    RedemptionSought,
    Side,
    SideTaken,
    Skill,
)
from holotable_core.path.rules.encounters import DrawLesson, DrawMission, jedi_trial, trial, without_card
from holotable_core.path.rules.tiles import take_dark_tiles, take_tiles
from holotable_core.path.state import PathPosition


def land_on(state: PathPosition, seat: int, space: Space, then: Rule) -> Rule:
    numbers = state.pack.numbers
    match space.kind:
        case "lesson":
            return DrawLesson(seat, then)
        case "mission":
            return DrawMission(seat, then)
        case "training":
            return take_tiles(seat, numbers.training_tiles, then)
        case "challenge":
            return Challenge(seat, space.skill, then)
        case "jedi_trial":
            return jedi_trial(state, seat, then)
        case "dark_path" | "dark":
            return take_dark_tiles(seat, numbers.dark_space_tiles, then)
        case "atonement" if state.pawns[seat].dark_tiles:
            return Atone(seat, then)
        case "lightsaber":
            return BuildLightsaber(seat, then)
        case "trials":
            return the_trials(state, seat, then)
        case "trial":
            return trial(state, seat, space, then)
    return then


class Challenge(BaseRule, frozen=True):
    """A Jedi Challenge is fought against any other player: both spin and add their level in its skill."""

    topic = "jedi_challenge"
    skill: Skill
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [OpponentChosen(self.seat, other) for other in state.order(self.seat)[1:]])

    def apply(self, state: PathPosition, event: OpponentChosen) -> Rule:
        prize = WinChallenge(WINNER, self.skill, self.then)
        return roll_off((self.seat, event.opponent), Spun, prize, state.levels(self.skill))


class WinChallenge(BaseRule, frozen=True):
    """The winner of a Jedi Challenge takes a tile of its skill from the supply."""

    topic = "jedi_challenge"
    skill: Skill
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Consequence(ChallengeWon(self.seat, self.skill))

    def apply(self, state: PathPosition, event: ChallengeWon) -> Rule:
        state.pawns[self.seat].tiles[self.skill] += state.pack.numbers.challenge_reward
        return self.then


class Atone(BaseRule, frozen=True):
    """On an Atonement space a player may give up one dark tile."""

    topic = "dark_paths"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        dark = state.pawns[self.seat].dark
        return Choice(self.seat, [*[Atoned(self.seat, s) for s in SKILLS if dark[s]], Declined(self.seat)])

    def apply(self, state: PathPosition, event: Atoned | Declined) -> Rule:
        if isinstance(event, Atoned):
            state.pawns[self.seat].dark[event.skill] -= 1
        return self.then


class BuildLightsaber(BaseRule, frozen=True):
    """A lightsaber costs tiles of each skill, or more of one. Who can't or won't pay goes on without."""

    topic = "build_lightsaber"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        pawn, prices = state.pawns[self.seat], state.pack.numbers.lightsaber_prices()
        paid = [LightsaberPaid(self.seat, price) for price in prices if not pawn.lacks(price)]
        return Choice(self.seat, [*paid, Declined(self.seat)]) if paid else Consequence(Declined(self.seat))

    def apply(self, state: PathPosition, event: LightsaberPaid | Declined) -> Rule:
        if isinstance(event, Declined):
            return self.then
        for skill in event.tiles:
            state.pawns[self.seat].tiles[skill] -= 1
        return DrawLightsaber(self.seat, self.then)


class DrawLightsaber(BaseRule, frozen=True):
    """Whoever has paid draws a lightsaber, blind."""

    topic = "build_lightsaber"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Chance(LightsaberDrawn, self.seat, state.lightsabers)

    def apply(self, state: PathPosition, event: LightsaberDrawn) -> Rule:
        state.lightsabers = without_card(state.lightsabers, event.card)
        state.pawns[self.seat].lightsaber = event.card
        return self.then


def the_trials(state: PathPosition, seat: int, then: Rule) -> Rule:
    dark = state.pawns[seat].dark_tiles
    if dark == 0:
        return TakeSide(seat, "jedi", then)
    if dark >= state.pack.numbers.dark_tiles_for_sith:
        return TakeSide(seat, "sith", then)
    return Waver(seat, then)


class Waver(BaseRule, frozen=True):
    """With only a little of the dark side, a player may turn Sith or seek redemption."""

    topic = "the_trials"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [RedemptionSought(self.seat), SideTaken(self.seat, "sith")])

    def apply(self, state: PathPosition, event: RedemptionSought | SideTaken) -> Rule:
        if isinstance(event, RedemptionSought):
            return SeekRedemption(self.seat, self.then)
        state.pawns[self.seat].side = event.side
        return self.then


def redemption_spin(state: PathPosition, seat: int) -> int:
    """The least spin that redeems."""
    return state.pack.numbers.redemption_per_dark_tile * state.pawns[seat].dark_tiles + 1


class SeekRedemption(BaseRule, frozen=True):
    """Redemption takes a spin higher than the weight of one's dark tiles."""

    topic = "the_trials"
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Chance(Spun, self.seat, Spun.faces)

    def apply(self, state: PathPosition, event: Spun) -> Rule:
        redeemed = event.value >= redemption_spin(state, self.seat)
        return TakeSide(self.seat, "jedi" if redeemed else "sith", self.then)


class TakeSide(BaseRule, frozen=True):
    """At The Trials the dark tiles decide between Jedi and Sith. A Jedi gives them all up."""

    topic = "the_trials"
    side: Side
    then: Rule

    def step(self, state: PathPosition) -> Step:
        return Consequence(SideTaken(self.seat, self.side))

    def apply(self, state: PathPosition, event: SideTaken) -> Rule:
        pawn = state.pawns[self.seat]
        pawn.side = self.side
        if self.side == "jedi":
            pawn.dark = dict.fromkeys(SKILLS, 0)
        return self.then
