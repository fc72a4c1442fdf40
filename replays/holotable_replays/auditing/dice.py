"""Were the dice against me? Each player's throws beside what fair dice give, and an honest verdict."""

from collections.abc import Iterator
from math import erfc, exp, lgamma, log, sqrt
from typing import Literal

from msgspec import Struct

from holotable_core.engine.events import Rolled, Throw
from holotable_core.engine.messages import either, listed
from holotable_core.engine.table import Table
from holotable_core.engine.text import counted, normalized

Finding = Literal["too_few", "ordinary", "low", "high", "uneven"]

# Below this many throws for each face, the tests mean nothing.
_ENOUGH_A_FACE = 5
# How often fair dice may raise an alarm, for all the players and both tests together.
_FALSE_ALARMS = 0.01


class Throws(Struct, frozen=True):
    """One player's rolls of the die, or spins of the spinner."""

    name: str
    noun: Literal["roll", "spin"]
    counts: tuple[int, ...]  # For each face, from 1.
    total: int
    expected: float  # The count that each face would have on average.
    mean: float
    expected_mean: float
    finding: Finding
    verdict: str


class Dice(Struct, frozen=True):
    """`everyone` adds the players up, once for the die and once for the spinner."""

    players: tuple[Throws, ...]
    everyone: tuple[Throws, ...]
    verdict: str


def dice_of(table: Table) -> Dice:
    """The dice of one game as it stood in the end, such as `timeline.table`."""
    count = DiceCount()
    count.add(table)
    return count.dice()


class DiceCount:
    """The throws of any number of games.

    A seed's draw is the same wherever it is met, as in a copy or a game played on, so it counts once.
    """

    def __init__(self) -> None:
        self._names: dict[str, str] = {"": "Everyone"}  # By folded name, which is never empty.
        self._counts: dict[tuple[str, type[Throw]], list[int]] = {}
        self._met: dict[tuple[str, type[Throw], str], int] = {}  # For each seed, one bit a draw.

    def add(self, table: Table) -> None:
        keys = [normalized(name) for name in table.started.names]
        for key, name in zip(keys, table.started.names, strict=True):
            self._names.setdefault(key, name)
        for seed, number, throw in _throws_in_effect(table):
            kind = type(throw)
            for key in (keys[throw.seat], ""):
                met = self._met.get((key, kind, seed), 0)
                if not met >> number & 1:
                    self._met[key, kind, seed] = met | 1 << number
                    self._counts.setdefault((key, kind), [0] * len(kind.faces))[throw.value - 1] += 1

    def dice(self) -> Dice:
        # The more that are tested, the odder the oddest is bound to look, so each gets a share of the doubt.
        tests = 2 * max(1, sum(map(_is_enough, self._counts.values())))
        order = {key: index for index, key in enumerate(self._names)}
        players: list[Throws] = []
        everyone: list[Throws] = []
        for key, kind in sorted(self._counts, key=lambda each: (len(each[1].faces), order[each[0]])):
            throws = _judged(self._names[key], kind, self._counts[key, kind], _FALSE_ALARMS / tests)
            (players if key else everyone).append(throws)
        return Dice(tuple(players), tuple(everyone), _overall(players, everyone))


def _throws_in_effect(table: Table) -> Iterator[tuple[str, int, Throw]]:
    """Each throw that no take-back undid, with its seed and the number of its draw."""
    for source in table.sources:
        for number, n in enumerate(source.draws):
            if isinstance(event := table.history[n][1], Throw):
                yield source.seed, number, event


def _is_enough(counts: list[int]) -> bool:
    return sum(counts) >= _ENOUGH_A_FACE * len(counts)


def _judged(name: str, kind: type[Throw], counts: list[int], doubt: float) -> Throws:
    noun: Literal["roll", "spin"] = "roll" if kind is Rolled else "spin"
    faces, total = len(counts), sum(counts)
    expected, fair = total / faces, (faces + 1) / 2
    mean = sum(face * count for face, count in enumerate(counts, 1)) / total
    standard_errors = abs(mean - fair) / sqrt((faces**2 - 1) / 12 / total)
    chi_square = sum((count - expected) ** 2 for count in counts) / expected
    finding: Finding
    if not _is_enough(counts):
        finding, words = "too_few", "too few to tell"
    elif erfc(standard_errors / sqrt(2)) < doubt:
        finding = "low" if mean < fair else "high"
        words = f"unusually {finding}"
    elif chi_square_tail(chi_square, faces - 1) < doubt:
        finding, words = "uneven", "unusually uneven from face to face"
    else:
        finding, words = "ordinary", "nothing unusual"
    verdict = f"{counted(total, noun)}, averaging {mean:.2f} against a fair {fair}: {words}."
    return Throws(name, noun, tuple(counts), total, expected, mean, fair, finding, verdict)


def chi_square_tail(value: float, freedom: int) -> float:
    """The chance of a chi-square at least this large."""
    if value <= 0:
        return 1.0
    half = value / 2
    steps = (k / 2 for k in range(freedom % 2, freedom, 2))
    tail = erfc(sqrt(half)) if freedom % 2 else 0.0
    return tail + sum(exp(k * log(half) - half - lgamma(k + 1)) for k in steps)


def _overall(players: list[Throws], everyone: list[Throws]) -> str:
    if not players:
        return "Nobody has thrown yet."
    sample = listed([counted(throws.total, throws.noun) for throws in everyone])
    odd = [f"{each.name}'s {each.noun}s" for each in players + everyone if _is_odd(each)]
    if odd:
        return (
            f"In {sample}, {listed(odd)} stand out. Fair dice do that to someone about 1 time in "
            f"{1 / _FALSE_ALARMS:.0f}. Every throw came from the seed, so it is luck or a hand-picked seed."
        )
    few = sum(throws.finding == "too_few" for throws in players)
    if few == len(players):
        enough = either([counted(_ENOUGH_A_FACE * len(each.counts), each.noun) for each in everyone])
        return f"The sample is too small to tell: {sample} in all, where it takes {enough} by one player."
    caveat = ", though some threw too few times to tell" if few else ""
    return f"In {sample}, there is no sign that the dice were against anyone{caveat}."


def _is_odd(throws: Throws) -> bool:
    return throws.finding not in ("too_few", "ordinary")
