"""A game of A Jedi's Path at one moment. It has no secrets: a view is a copy."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import prod
from operator import sub
from typing import Literal, NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from holotable_core.engine.chance import Random
from holotable_core.engine.events import Event, Spun
from holotable_core.engine.state import Position, State, View, Viewers
from holotable_core.engine.steps import Step
from holotable_core.path.board import START, Track
from holotable_core.path.events import SKILLS, RoundWon, Side, Skill
from holotable_core.path.pack import PathPack, Way

_USUAL_SPACES, _USUAL_KINDS = 200, 30  # A little more than the built-in board has.


def _none_of_each() -> dict[Skill, int]:
    return dict.fromkeys(SKILLS, 0)


class Pawn(Struct):
    """One player's place and holdings."""

    space: int = START
    clan: str | None = None
    tiles: dict[Skill, int] = field(default_factory=_none_of_each)
    dark: dict[Skill, int] = field(default_factory=_none_of_each)
    failures: int = 0  # At the Jedi Trial, until it is passed.
    master: str | None = None
    lightsaber: str | None = None
    side: Side | None = None
    place: int | None = None  # In the order of arrival of their side, from 1.

    @property
    def dark_tiles(self) -> int:
        return sum(self.dark.values())

    def lacks(self, price: tuple[Skill, ...]) -> int:
        """How many more tiles it would take to pay this."""
        return sum([short for skill, held in self.tiles.items() if (short := price.count(skill) - held) > 0])


class Encounter(NamedTuple):
    """A test of skill: the ways to meet it, and the tiles at stake."""

    kind: Literal["lesson", "mission", "jedi_trial", "trial"]
    ways: tuple[Way, ...]
    reward: int
    penalty: int | Literal["master"] = 0
    bonus: int = 0
    card: str | None = None


class Attempt(NamedTuple):
    """A spin against a threshold. The `bonus` is for earlier failures at the Jedi Trial."""

    way: Way
    level: int
    bonus: int = 0
    spin: int | None = None

    @property
    def added(self) -> int:
        return self.level + self.bonus

    @property
    def shown_level(self) -> str:
        """`2`, or with a bonus `2 + 4`."""
        return f"{self.level} + {self.bonus}" if self.bonus else str(self.level)

    @property
    def chance(self) -> float:
        return chance_to_spin(self.way.threshold - self.added)

    @property
    def passed(self) -> bool:
        return self.spin is not None and self.spin + self.added >= self.way.threshold


class PathPosition(Position, kw_only=True):
    pack: PathPack
    spins_twice: bool
    duel_by_points: bool
    pawns: list[Pawn]
    first: int = 0
    turn: int = 0
    # The cards not yet drawn, in the order of the pack.
    lessons: tuple[str, ...]
    missions: tuple[str, ...]
    masters: tuple[str, ...]
    lightsabers: tuple[str, ...]

    # These stay on the table until the next turn begins.
    mover: int | None = None
    encounter: Encounter | None = None
    attempt: Attempt | None = None

    champions: tuple[int, ...] = ()  # The Sith, then the Jedi.
    duel: tuple[Skill, ...] = ()
    rounds: tuple[RoundWon, ...] = ()

    def level(self, seat: int, skill: Skill) -> int:
        return self.skills(seat)[SKILLS.index(skill)]

    def levels(self, skill: Skill) -> tuple[int, ...]:
        return tuple([self.level(seat, skill) for seat in range(len(self.pawns))])

    def skills(self, seat: int) -> list[int]:
        """A seat's four levels, in the order of `SKILLS`."""
        # Spelled out, since a search spends more time here than anywhere else.
        pawn, pack = self.pawns[seat], self.pack
        tiles, worth = pawn.tiles, pack.numbers.tile_worth
        dark, dark_worth = pawn.dark, pack.numbers.dark_tile_worth
        master, blade = pack.bonuses[pawn.master], pack.bonuses[pawn.lightsaber]
        return [
            tiles["logic"] * worth + dark["logic"] * dark_worth + master[0] + blade[0],
            tiles["intuition"] * worth + dark["intuition"] * dark_worth + master[1] + blade[1],
            tiles["fighting"] * worth + dark["fighting"] * dark_worth + master[2] + blade[2],
            tiles["energy"] * worth + dark["energy"] * dark_worth + master[3] + blade[3],
        ]

    def points(self, seat: int) -> int:
        return sum(self.skills(seat))

    def strength(self, seat: int, skill: Skill) -> int:
        """What a seat adds to its spin in the duel's round of a skill."""
        return self.points(seat) if self.duel_by_points else self.level(seat, skill)

    def strengths(self, seat: int) -> list[int]:
        return [self.points(seat)] * len(SKILLS) if self.duel_by_points else self.skills(seat)

    def sith_lead(self, skill: Skill) -> int:
        """How much more the Sith adds than the Jedi in that round, once both are named."""
        sith, jedi = self.champions
        return self.strength(sith, skill) - self.strength(jedi, skill)

    def order(self, first: int) -> tuple[int, ...]:
        """All seats, clockwise from one."""
        return (*range(first, len(self.pawns)), *range(first))

    def lanes_ahead(self, seat: int) -> tuple[Track, ...]:
        """The lanes that a pawn may enter from where it stands. None in the middle of a lane."""
        return self._lanes_from(self.pawns[seat].space, self.pawns[seat])

    def _lanes_from(self, space: int, pawn: Pawn) -> tuple[Track, ...]:
        lanes = self.pack.board.exits.get(space, ())
        if space == START:
            return tuple([lane for lane in lanes if pawn.clan in (None, lane.name)])
        return tuple([lane for lane in lanes if lane.side in (None, pawn.side)])

    def ends(self, seat: int, steps: int, lane: Track | None = None) -> list[int]:
        """The spaces where a move may end: one for each way through any forks. It leaves by `lane`."""
        pawn = self.pawns[seat]

        def onward(space: int) -> list[int]:
            return [each.spaces[0] for each in self._lanes_from(space, pawn)] or [space + 1]

        reached = [lane.spaces[0]] if lane else onward(pawn.space)
        for _ in range(steps - 1):
            further = [[space] if self.pack.board.is_red(space) else onward(space) for space in reached]
            reached = list(dict.fromkeys(chain(*further)))
        return reached

    def lane_named(self, name: str) -> Track:
        """Of those ahead of the seat that is choosing."""
        return next(lane for lane in self.lanes_ahead(self.rule.seat) if lane.name == name)

    # With nothing secret, even a view can be played on.

    def clone(self) -> Self:
        pawns = [replace(pawn, tiles=pawn.tiles.copy(), dark=pawn.dark.copy()) for pawn in self.pawns]
        return replace(self, pawns=pawns)

    def after(self, *events: Event) -> Self:
        after = self.clone()
        for event in events:
            after.apply(event)
        return after

    def step(self) -> Step:
        return self.rule.step(self)

    def apply(self, event: Event) -> None:
        self.rule = self.rule.apply(self, event)


class PathView(PathPosition, View, kw_only=True):
    def sample(self, random: Random) -> "PathState":
        return PathState(**asdict(self.clone()))

    def search_share(self) -> float:
        """A long board brings more choices, and each different space slows the judging of them all."""
        spaces = self.pack.board.spaces
        return min(1, _USUAL_SPACES / len(spaces)) * min(1, _USUAL_KINDS / len(set(spaces)))


class PathState(PathPosition, State, kw_only=True):
    def view(self, viewers: Viewers) -> PathView:
        return PathView(**asdict(self.clone()))


def chance_to_spin(least: float) -> float:
    """The chance that one spin is at least this."""
    faces = len(Spun.faces)
    return 1.0 if least <= 1 else 0.0 if least > faces + 1 else (faces + 1 - least) / faces


@cache
def chance_to_outspin(lead: int) -> float:
    """The chance of the higher total with this lead, when a tie is spun again."""
    margins = [mine + lead - theirs for mine in Spun.faces for theirs in Spun.faces]
    return sum(margin > 0 for margin in margins) / sum(margin != 0 for margin in margins)


def chance_to_sweep(sith: Sequence[int], jedi: Sequence[int], rounds: int) -> float:
    """The Sith's chance in a duel between these strengths, having named the skills of their best leads."""
    leads = sorted(map(sub, sith, jedi), reverse=True)
    return prod(map(chance_to_outspin, leads[:rounds]))
