"""What a player can expect to hold at the finish, worked out from the pack alone."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, sqrt
from operator import mul
from typing import Any, NamedTuple

from holotable_core.path.board import START, Kind, Space, Track
from holotable_core.path.events import SKILLS, Side
from holotable_core.path.pack import PackKey
from holotable_core.path.roads import Stops, road
from holotable_core.path.state import PathPosition, Pawn, chance_to_outspin, chance_to_spin, chance_to_sweep

_GROWTH = 0.12  # Tiles that each skill has gained half way along, for each move of the way.
_SAVING = 0.6  # The chance of finding, in time, one more tile that a lightsaber's price lacks.
_RACE_SPREAD = 0.3  # How far a race strays from its forecast, over the root of the moves left in it.
ROUND_SLOPE = 0.42  # The log-odds that a lead of one adds to a round of the duel.
_JEDI_TRIAL = Space("jedi_trial")
_NO_GAIN = {"blank", "challenge", "atonement", "trials", "final_trial"}  # Or none without a rival.


class Forecast(NamedTuple):
    """One player's way to the finish, on one side."""

    side: Side
    levels: tuple[int, ...]  # Those held now that will still count: a Jedi keeps no dark tile.
    turns: float
    gain: float  # Skill points to come on the way,
    reward: float = 0  # and for arriving, which depends on the others.

    @property
    def points(self) -> float:
        return sum(self.levels) + self.gain + self.reward


def leaning(state: PathPosition, seat: int) -> Side:
    """The side that a player seems bound for."""
    pawn = state.pawns[seat]
    return pawn.side or ("sith" if pawn.dark_tiles else "jedi")


def forecast(state: PathPosition, seat: int, side: Side, stops: Stops | None = None) -> Forecast:
    """By the side's own road, unless `stops` gives another."""
    pawn, pack, levels = state.pawns[seat], state.pack, state.skills(seat)
    traveller = pack.as_key, side, tuple(levels), tuple(pawn.tiles.values()), pawn.failures
    if stops is None:
        turns, gains, challenges = _by_own_road(traveller, pawn.space, pawn.clan)
    else:
        turns, gains, challenges = _journey(_Traveller(*traveller), stops)
    if challenges:
        rivals = [state.skills(rival) for rival in range(len(state.pawns)) if rival != seat]
        weakest, gains = [*map(min, zip(*rivals, strict=True))], gains[:]
        prize = pack.numbers.tile_worth * pack.numbers.challenge_reward
        for place, times, skill in challenges:
            chance = chance_to_outspin(levels[skill] - weakest[skill])
            # Wins, less a share of the losses, since each of those feeds one rival.
            gains[place] = times * (prize * (chance - (1 - chance) / len(rivals)))
    if side == "jedi" and pawn.dark_tiles:
        worth = pack.numbers.dark_tile_worth
        levels = [level - pawn.dark[skill] * worth for skill, level in zip(SKILLS, levels, strict=True)]
    return Forecast(side, tuple(levels), turns, sum(gains))


def forecast_by(state: PathPosition, spins: Sequence[int], lane: Track | None = None) -> Forecast:
    """For the seat that is choosing, if it moves by one of these spins, and leaves by this lane."""
    seat = state.rule.seat
    side, pawn = leaning(state, seat), state.pawns[seat]
    if pawn.space == START and pawn.clan:
        lane = state.lane_named(pawn.clan)
    stops = road(state.pack.board, side).after_move(pawn.space, spins, lane)
    return forecast(state, seat, side, stops)


def with_rewards(state: PathPosition, forecasts: Sequence[Forecast]) -> list[Forecast]:
    """Every seat's forecast, with the reward that it can expect at the Final Trial among its side."""
    return [Forecast(*each[:-1], _reward(state, seat, forecasts)) for seat, each in enumerate(forecasts)]


def _reward(state: PathPosition, seat: int, forecasts: Sequence[Forecast]) -> float:
    if state.pawns[seat].place:
        return 0
    side = forecasts[seat].side
    places = [1.0]  # The chance that none, one, two... arrive before.
    for rival, theirs in enumerate(forecasts):
        if rival != seat and theirs.side == side:
            beaten = _chance_to_arrive_before(state, rival, seat, forecasts)
            places = [a * (1 - beaten) + b * beaten for a, b in zip([*places, 0], [0, *places], strict=True)]
    numbers = state.pack.numbers
    return numbers.tile_worth * sum(map(mul, places, numbers.arrival(side)))


def _chance_to_arrive_before(
    state: PathPosition, seat: int, rival: int, forecasts: Sequence[Forecast]
) -> float:
    if state.pawns[seat].place:
        return 1
    order = state.order(state.first if state.mover is None else (state.mover + 1) % len(state.pawns))
    mine, theirs = forecasts[seat].turns, forecasts[rival].turns
    lead = theirs - mine + (0.5 if order.index(seat) < order.index(rival) else -0.5)
    return logistic(lead / (_RACE_SPREAD * sqrt(max(0.1, mine + theirs - 2))))


def likely_foe(view: PathPosition, seat: int) -> int | None:
    """The strongest player who leans the other way, if any."""
    side = leaning(view, seat)
    foes = [other for other in view.order(seat) if leaning(view, other) != side]
    return max(foes, key=view.points) if foes else None


def duel_chance(view: PathPosition, seat: int) -> float | None:
    """A player's chance in a duel fought now with their likely foe."""
    if (foe := likely_foe(view, seat)) is None:
        return None
    mine, theirs = view.strengths(seat), view.strengths(foe)
    rounds = view.pack.numbers.duel_rounds
    if leaning(view, seat) == "sith":
        return chance_to_sweep(mine, theirs, rounds)
    return 1 - chance_to_sweep(theirs, mine, rounds)


def even_lead(rounds: int) -> float:
    """The lead in every round that gives a Sith an even chance of winning them all."""
    return -log(2 ** (1 / rounds) - 1) / ROUND_SLOPE


def logistic(score: float) -> float:
    return 1 / (1 + exp(min(50, -score)))


class _Journey(NamedTuple):
    """The part of a forecast that doesn't depend on the other players, and so is worth remembering."""

    turns: float
    gains: list[float]  # From each kind of stop.
    challenges: list[tuple[int, float, int]]  # For each: its place in `gains`, how often it comes, its skill.


@lru_cache(maxsize=20_000)
def _by_own_road(traveller: tuple[Any, ...], space: int, clan: str | None) -> _Journey:
    who = _Traveller(*traveller)
    return _journey(who, road(who.key.pack.board, who.side).ahead(space, clan))


def _journey(traveller: "_Traveller", stops: Stops) -> _Journey:
    if traveller.failures:
        stops = stops | {_JEDI_TRIAL: 1}
    moves = sum(stops.values())
    growth = moves * _GROWTH * traveller.key.pack.numbers.tile_worth
    gains, challenges = [], []
    for place, (space, times) in enumerate(stops.items()):
        if space.kind == "challenge":
            challenges.append((place, times, SKILLS.index(space.skill)))
        gains.append(0 if space.kind in _NO_GAIN else times * traveller.gain(space, growth))
    turns = moves + (stops[_JEDI_TRIAL] * traveller.retries() if _JEDI_TRIAL in stops else 0)
    return _Journey(turns, gains, challenges)


class _Traveller(NamedTuple):
    """All that a player's own prospects depend on. Levels and tiles are in the order of `SKILLS`."""

    key: PackKey
    side: Side
    levels: tuple[int, ...]
    tiles: tuple[int, ...]
    failures: int

    def gain(self, space: Space, growth: float) -> float:
        """The skill points to expect from ending a move on a space, when each level has risen by `growth`."""
        pack = self.key.pack
        numbers = pack.numbers
        tile = numbers.tile_worth
        match space.kind:
            case "trial":
                level = self.levels[SKILLS.index(space.skill)] + 2 * growth
                chance = chance_to_spin(space.threshold - level)
                loss = pack.mean_master_bonus if space.penalty == "master" else tile * space.penalty
                return chance * tile * numbers.trial_reward - (1 - chance) * loss
            case "lesson":
                return tile * self._chance("lesson", growth) * numbers.lesson_reward
            case "mission":
                chance = self._chance("mission", growth)
                return tile * (chance * numbers.mission_reward - (1 - chance) * numbers.mission_penalty)
            case "training":
                return tile * numbers.training_tiles
            case "dark_path" | "dark" if self.side == "sith":
                return numbers.dark_space_tiles * numbers.dark_tile_worth
            case "jedi_trial":
                return tile * numbers.jedi_trial_reward + pack.mean_master_bonus
            case "lightsaber":
                return _lightsaber_gain(self.key, self.tiles)
        return 0

    def retries(self) -> float:
        """The turns that failing the Jedi Trial will cost."""
        numbers = self.key.pack.numbers
        bonus = numbers.jedi_trial_retry_bonus
        needed = numbers.jedi_trial_threshold - max(self.levels) - bonus * self.failures
        turns, stuck = 0.0, 1.0
        while stuck := stuck * (1 - chance_to_spin(needed)):
            turns, needed = turns + stuck, needed - bonus
        return turns

    def _chance(self, kind: Kind, growth: float) -> float:
        whole, part = divmod(growth, 1)
        low, high = _chances_when_grown(self.key, kind, self.levels, whole)
        return low + part * (high - low)


@lru_cache(maxsize=20_000)
def _lightsaber_gain(key: PackKey, tiles: tuple[int, ...]) -> float:
    numbers, bonus = key.pack.numbers, key.pack.mean_lightsaber_bonus
    pawn = Pawn(tiles=dict(zip(SKILLS, tiles, strict=True)))
    prices = numbers.lightsaber_prices()
    return max(0, *[(bonus - numbers.tile_worth * len(p)) * _SAVING ** pawn.lacks(p) for p in prices])


@lru_cache(maxsize=20_000)
def _chances_when_grown(key: PackKey, kind: Kind, levels: tuple[int, ...], growth: float) -> list[float]:
    """With each level higher by `growth`, and by one more."""
    return [deck_chance(key, kind, tuple([level + growth + up for level in levels])) for up in (0, 1)]


@lru_cache(maxsize=20_000)
def deck_chance(key: PackKey, kind: Kind, levels: tuple[float, ...]) -> float:
    """The chance of passing any one of all the Lessons, or of all the Missions, by its better way."""
    deck = key.pack.lessons if kind == "lesson" else key.pack.missions
    level = dict(zip(SKILLS, levels, strict=True))
    needed = [min([way.threshold - level[way.skill] for way in card.ways]) for card in deck]
    return sum(map(chance_to_spin, needed)) / len(needed)
