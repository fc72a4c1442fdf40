"""Before the first turn."""

from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Spun, Started
from holotable_core.engine.messages import Message
from holotable_core.engine.rules import WINNER, BaseRule, Rule, roll_off
from holotable_core.engine.steps import Choice, Consequence, Step
from holotable_core.path.events import ClanChosen, WentFirst
from holotable_core.path.pack import PathPack, titles
from holotable_core.path.rules.tiles import take_tiles
from holotable_core.path.rules.turn import BeginTurn
from holotable_core.path.state import PathPosition, PathState, Pawn


def start(started: Started) -> PathState:
    pack: PathPack = started.pack
    seats = tuple(range(len(started.players)))
    if len(seats) > (most := pack.largest_table(started.options)):
        raise SetupError(
            Message(
                "The pack has Masters and lightsabers for {most} players. Play with fewer, or add cards.",
                most=most,
            )
        )
    return PathState(
        names=started.names,
        rule=roll_off(seats, Spun, GoFirst(WINNER)),
        pack=pack,
        spins_twice=started.options.get("move") == "choose",
        duel_by_points=started.options.get("duel") == "points",
        pawns=[Pawn() for _ in seats],
        lessons=titles(pack.lessons),
        missions=titles(pack.missions),
        masters=tuple([gift.name for gift in pack.masters]),
        lightsabers=tuple([gift.name for gift in pack.lightsabers]),
    )


class GoFirst(BaseRule, frozen=True):
    """The highest spin goes first."""

    topic = "set_up"

    def step(self, state: PathPosition) -> Step:
        return Consequence(WentFirst(self.seat))

    def apply(self, state: PathPosition, event: WentFirst) -> Rule:
        state.first = self.seat
        return join(state, self.seat)


def join(state: PathPosition, seat: int) -> Rule:
    return take_tiles(seat, state.pack.numbers.starting_tiles, ChooseClan(seat))


class ChooseClan(BaseRule, frozen=True):
    """In turn order, each takes their first tiles and chooses a clan."""

    topic = "set_up"

    def step(self, state: PathPosition) -> Step:
        return Choice(self.seat, [ClanChosen(self.seat, lane.name) for lane in state.lanes_ahead(self.seat)])

    def apply(self, state: PathPosition, event: ClanChosen) -> Rule:
        state.pawns[self.seat].clan = event.clan
        following = (self.seat + 1) % len(state.pawns)
        return BeginTurn(following) if following == state.first else join(state, following)
