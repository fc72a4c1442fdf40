"""Plays A Jedi's Path between padawans, and prints how fair its pack is. Exits with 1 if a target is missed.

python benchmarks/balance.py [--games N] [--seed TEXT] [--pack FILE] [--duel points] [--move choose]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, permutations
from pathlib import Path
from typing import NamedTuple

from holotable_core import Event, HolotableError, new_table
from holotable_core.engine.steps import Choice
from holotable_core.path import PATH, events
from holotable_core.path.pack import PathPack
from holotable_core.path.padawan import padawan
from holotable_core.path.rules.setup import ChooseClan
from holotable_core.path.state import PathState
from holotable_saves import read_pack

Habit = Callable[[PathState, Event], bool]
"""Whether a player would consider an option. The padawan picks among those that it would."""


def any_option(state: PathState, option: Event) -> bool:
    return True


def of_clan(clan: str) -> Habit:
    return lambda state, option: not isinstance(state.rule, ChooseClan) or option.clan == clan


def always_dark(state: PathState, option: Event) -> bool:
    if isinstance(option, events.LaneChosen):
        return state.pack.board.is_dark_path(state.rule.lane(state, option))
    return not isinstance(option, events.Atoned | events.RedemptionSought)


def never_dark(state: PathState, option: Event) -> bool:
    return not isinstance(option, events.LaneChosen) or not always_dark(state, option)


class Record:
    """What the rows need to know of one game."""

    def __init__(self, pack: PathPack, options: dict[str, str], habits: Sequence[Habit], seed: str) -> None:
        self.turns = 0
        self.masters: dict[int, str] = {}
        self.first_try: dict[int, bool] = {}  # At the Jedi Trial, in the order in which they reach it.
        self.leaders: list[int] = []  # When the first lightsaber is built.
        table = new_table("path", ["bot:padawan"] * len(habits), seed=seed, pack=pack, options=options)
        state = table.state
        while table.winner is None:
            if isinstance(step := table.step, Choice):
                liked = [option for option in step.options if habits[step.seat](state, option)]
                event = padawan(state, Choice(step.seat, liked or step.options))
            else:
                event = table.due()
            table.play(event)
            self.note(state, event)
        self.winner = table.winner
        self.order = state.order(state.first)
        self.clans = [pawn.clan for pawn in state.pawns]
        self.ending = f"{state.pawns[self.winner].side.title()} {'by duel' if state.duel else 'on points'}"

    def note(self, state: PathState, event: Event) -> None:
        match event:
            case events.TurnBegan():
                self.turns += 1
            case events.MasterDrawn(seat, card):
                self.masters[seat] = card
            case events.EncounterWon(seat) | events.EncounterLost(seat):
                if state.encounter.kind == "jedi_trial":
                    self.first_try.setdefault(seat, isinstance(event, events.EncounterWon))
            case events.LightsaberDrawn() if not self.leaders:
                points = [state.points(seat) for seat in range(len(state.pawns))]
                self.leaders = [seat for seat, each in enumerate(points) if each == max(points)]


class Row(NamedTuple):
    what: str
    target: str
    measured: str
    met: bool


def shares(values: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:.1%}".strip() for name, value in values.items())


def fair(what: str, values: dict[str, float], seats: int, points: int) -> Row:
    met = all(abs(value - 1 / seats) <= points / 100 for value in values.values())
    return Row(what, f"within {points} points of {1 / seats:.1%}", shares(values), met)


def falling(what: str, values: dict[str, float]) -> Row:
    return Row(what, " > ".join(values), shares(values), all(a > b for a, b in pairwise(values.values())))


def mean(values: Iterator[float]) -> float:
    seen = list(values)
    return sum(seen) / max(1, len(seen))


def open_table(games: list[Record], seats: int) -> Iterator[Row]:
    """Padawans who choose freely."""
    at = f"{seats} players"
    turns = mean(game.turns / seats for game in games)
    yield Row(f"Turns for each player, {at}", "15 to 25", f"{turns:.1f}", 15 <= turns <= 25)
    places = {
        name: mean(game.order[place] == game.winner for game in games)
        for place, name in enumerate(("1st", "2nd", "3rd", "4th")[:seats])
    }
    yield fair(f"Wins by turn order, {at}", places, seats, 4)
    held = Counter(master for game in games for master in game.masters.values())
    won = Counter(game.masters.get(game.winner) for game in games)
    ranked = sorted(held, key=lambda master: won[master] / held[master])
    extremes = {master: won[master] / held[master] for master in ranked[:1] + ranked[-1:]}
    yield fair(f"Wins by Master, worst and best, {at}", extremes, seats, 5)
    if seats == 4:
        # Where several share the lead, one of them is taken at random.
        share = mean((game.winner in game.leaders) / len(game.leaders) for game in games if game.leaders)
        yield Row(f"The leader at the first lightsaber wins, {at}", "under 55%", f"{share:.1%}", share < 0.55)
    endings = Counter(game.ending for game in games)
    yield Row(f"Who wins, {at}", "none", shares({e: endings[e] / len(games) for e in sorted(endings)}), True)


def clan_table(games: list[Record], clans: list[str]) -> Iterator[Row]:
    """One of each clan. `clans` runs from the longest route to the shortest."""
    wins = {clan: mean(game.clans[game.winner] == clan for game in games) for clan in clans}
    yield fair("Wins by clan, one of each", wins, len(clans), 5)
    passed = {clan: mean(game.first_try.get(game.clans.index(clan), 0) for game in games) for clan in clans}
    yield falling("Jedi Trial passed at the first try", passed)
    earliest = Counter(game.clans[next(iter(game.first_try))] for game in games if game.first_try)
    yield falling("Jedi Trial reached first", {clan: earliest[clan] / len(games) for clan in clans[::-1]})


def rows(pack: PathPack, options: dict[str, str], games: int, seed: str) -> Iterator[Row]:
    def play(name: str, habits: Sequence[Habit]) -> list[Record]:
        """The habits take the seats in every order in turn."""
        seatings = list(permutations(habits))
        return [
            Record(pack, options, seatings[n % len(seatings)], f"{seed}:{name}:{n}") for n in range(games)
        ]

    most = pack.largest_table({})
    for seats in range(2, most + 1):
        yield from open_table(play(f"open {seats}", [any_option] * seats), seats)
    clans = [lane.name for lane in sorted(pack.stages[0].lanes, key=lambda lane: -len(lane.spaces))]
    if 2 <= len(clans) <= most:
        yield from clan_table(play("clans", [of_clan(clan) for clan in clans]), clans)
    share = mean(
        Record(pack, options, [always_dark, never_dark], f"{seed}:dark:{n}").winner == 0 for n in range(games)
    )
    yield Row("Always dark beats never dark, 2 players", "40% to 60%", f"{share:.1%}", 0.4 <= share <= 0.6)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000, help="for each kind of table")
    parser.add_argument("--seed", default="balance")
    parser.add_argument("--pack", type=Path, help="in place of the built-in one")
    parser.add_argument("--duel", choices=("level", "points"), default="level")
    parser.add_argument("--move", choices=("spin", "choose"), default="spin")
    arguments = parser.parse_args()
    try:
        pack = read_pack(arguments.pack) if arguments.pack else PATH.pack
    except HolotableError as error:
        parser.error(str(error))
    if not isinstance(pack, PathPack) or arguments.games < 1:
        parser.error(f"Give a pack for {PATH.title}, and at least one game.")
    print("| | target | measured | met |\n| --- | --- | --- | --- |")
    missed = False
    options = {"duel": arguments.duel, "move": arguments.move}
    for row in rows(pack, options, arguments.games, arguments.seed):
        print(f"| {row.what} | {row.target} | {row.measured} | {'yes' if row.met else 'NO'} |", flush=True)
        missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
