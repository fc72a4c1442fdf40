"""Were the dice against me? Each player's throws beside what fair dice give, and an honest verdict."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from math import erfc, exp, lgamma, log, sqrt
from typing import Literal, NamedTuple

from msgspec import Struct

from holotable_core.engine.events import Reseeded, Rolled, Throw
from holotable_core.engine.messages import NO_MESSAGE, Message, either, listed, plural, sentences
from holotable_core.engine.table import Table
from holotable_core.engine.text import normalized

Finding = Literal["too_few", "ordinary", "low", "high", "uneven"]
Noun = Literal["roll", "spin"]

FINDINGS: dict[Finding, Message] = {
    "too_few": Message("too few to tell"),
    "ordinary": Message("nothing unusual"),
    "low": Message("unusually low"),
    "high": Message("unusually high"),
    "uneven": Message("unusually uneven"),
}

# Below this many throws for each face, the tests mean nothing.
_ENOUGH_A_FACE = 5
# How often fair dice may raise an alarm, for all the players and both tests together.
_FALSE_ALARMS = 0.01


class Throws(Struct, frozen=True):
    """One player's rolls of the die, or spins of the spinner."""

    name: str
    noun: Noun
    counts: tuple[int, ...]  # For each face, from 1.
    total: int
    expected: float  # The count that each face would have on average.
    mean: float
    expected_mean: float
    finding: Finding
    verdict: Message
    typed: int = 0  # How many were thrown with real dice, so that no audit can check them.

    @property
    def label(self) -> Message:
        if self.noun == "roll":
            return Message("{player}'s rolls", player=self.name)
        return Message("{player}'s spins", player=self.name)

    @property
    def stands_out(self) -> bool:
        return self.finding not in ("too_few", "ordinary")


class Dice(Struct, frozen=True):
    """`everyone` adds the players up, once for the die and once for the spinner."""

    players: tuple[Throws, ...]
    everyone: tuple[Throws, ...]
    verdict: Message

    @property
    def are_too_few(self) -> bool:
        return all(throws.finding == "too_few" for throws in self.players)


def count_of(count: int, noun: Noun) -> Message:
    """`1 roll`, `2 spins`."""
    if noun == "roll":
        return plural("{count} roll", "{count} rolls", count)
    return plural("{count} spin", "{count} spins", count)


def unchecked(typed: int) -> Message:
    """The warning about throws of real dice, if there were any."""
    if not typed:
        return NO_MESSAGE
    return plural(
        "{count} throw was typed in from real dice, and can't be checked.",
        "{count} throws were typed in from real dice, and can't be checked.",
        typed,
    )


class Thrown(NamedTuple):
    """The throws of one game, without those that were taken back. Another process can work them out."""

    names: tuple[str, ...]
    id: str | None
    # Each after its seed and the number of its draw.
    seeded: list[tuple[str, int, Throw]]
    # Each after a hash of all that led up to it, and whether it was inherited from the game's parent.
    typed: list[tuple[bytes, bool, Throw]]


def thrown_at(table: Table) -> Thrown:
    return Thrown(table.started.names, table.started.id, [*_seeded(table)], [*_typed(table)])


def dice_of(table: Table) -> Dice:
    """The dice of one game, such as `timeline.table`."""
    count = DiceCount()
    count.add(thrown_at(table))
    return count.dice()


class DiceCount:
    """The throws of any number of games.

    A copy or a game played on repeats throws of another game, and each of those counts once. So does a seed's
    draw, which is the same in every game that has that seed. A typed throw counts once for each game that
    made it, or once if it was only ever seen inherited.
    """

    def __init__(self) -> None:
        self._names: dict[str, str] = {"": Message("Everyone")}  # By normalized name, which is never empty.
        self._counts: Counter[tuple[str, type[Throw], int]] = Counter()  # By player, kind and face.
        self._typed: Counter[tuple[str, type[Throw]]] = Counter()
        self._met: dict[tuple[str, type[Throw], str], int] = {}  # For each seed, one bit a draw.
        self._typed_in: dict[bytes, set[str | None]] = {}  # The ids of the games that made each typed throw.

    def add(self, game: Thrown) -> None:
        keys = [normalized(name) for name in game.names]
        for key, name in zip(keys, game.names, strict=True):
            self._names.setdefault(key, name)
        for seed, number, throw in game.seeded:
            for key in (keys[throw.seat], ""):
                met = self._met.get(source := (key, type(throw), seed), 0)
                if not met >> number & 1:
                    self._met[source] = met | 1 << number
                    self._counts[key, type(throw), throw.value] += 1
        for past, is_inherited, throw in game.typed:
            before = max(1, len(self._typed_in[past])) if past in self._typed_in else 0
            games = self._typed_in.setdefault(past, set())
            if not is_inherited:
                games.add(game.id)
            if max(1, len(games)) > before:
                for key in (keys[throw.seat], ""):
                    self._typed[key, type(throw)] += 1
                    self._counts[key, type(throw), throw.value] += 1

    def dice(self) -> Dice:
        counted = {
            (key, kind): [self._counts[key, kind, face] for face in kind.faces]
            for key, kind, _ in self._counts
        }
        # The more that are tested, the odder the oddest is bound to look, so each gets a share of the doubt.
        tests = 2 * max(1, sum(map(_is_enough, counted.values())))
        order = {key: index for index, key in enumerate(self._names)}
        players: list[Throws] = []
        everyone: list[Throws] = []
        for key, kind in sorted(counted, key=lambda each: (len(each[1].faces), order[each[0]])):
            counts, typed = counted[key, kind], self._typed[key, kind]
            throws = _judged(self._names[key], kind, counts, typed, _FALSE_ALARMS / tests)
            (players if key else everyone).append(throws)
        return Dice(tuple(players), tuple(everyone), _overall(players, everyone))


def typed_throws(table: Table) -> list[int]:
    """The numbers of the records whose values people typed in, even those that were taken back."""
    if table.started.dice == "seed":
        return []
    sources = iter(table.sources)
    source, found = next(sources), []
    for n, (_, event) in enumerate(table.history):
        if isinstance(event, Reseeded):
            source = next(sources)
        elif source.is_typed(type(event)):
            found.append(n)
    return found


def _seeded(table: Table) -> Iterator[tuple[str, int, Throw]]:
    for source in table.sources:
        for number, n in enumerate(source.draws):
            if isinstance(event := table.history[n][1], Throw) and not source.is_typed(type(event)):
                yield source.seed, number, event


def _typed(table: Table) -> Iterator[tuple[bytes, bool, Throw]]:
    """Inherited throws are matched by what led up to them, since a log names only its nearest parent."""
    started, typed = table.started, set(typed_throws(table))
    past = sha256(repr((started.seed, started.names)).encode())  # Python's own differs between processes.
    for n in table.in_effect if typed else ():
        by, event = table.history[n]
        if by != "table":
            past.update(repr(event).encode())
        if n in typed and isinstance(event, Throw):
            yield past.digest(), bool(started.parent and n <= started.parent.records), event


def _is_enough(counts: list[int]) -> bool:
    return sum(counts) >= _ENOUGH_A_FACE * len(counts)


def _judged(name: str, kind: type[Throw], counts: list[int], typed: int, doubt: float) -> Throws:
    noun: Noun = "roll" if kind is Rolled else "spin"
    faces, total = len(counts), sum(counts)
    expected, fair = total / faces, (faces + 1) / 2
    mean = sum(face * count for face, count in enumerate(counts, 1)) / total
    standard_errors = abs(mean - fair) / sqrt((faces**2 - 1) / 12 / total)
    chi_square = sum((count - expected) ** 2 for count in counts) / expected
    finding: Finding
    if not _is_enough(counts):
        finding = "too_few"
    elif erfc(standard_errors / sqrt(2)) < doubt:
        finding = "low" if mean < fair else "high"
    elif chi_square_tail(chi_square, faces - 1) < doubt:
        finding = "uneven"
    else:
        finding = "ordinary"
    verdict = Message(
        "{throws}, averaging {mean:.2f} against a fair {fair}: {finding}.",
        throws=count_of(total, noun),
        mean=mean,
        fair=fair,
        finding=FINDINGS[finding],
    )
    return Throws(name, noun, tuple(counts), total, expected, mean, fair, finding, verdict, typed)


def chi_square_tail(value: float, freedom: int) -> float:
    """The chance of a chi-square at least this large."""
    if value <= 0:
        return 1.0
    half = value / 2
    steps = (k / 2 for k in range(freedom % 2, freedom, 2))
    tail = erfc(sqrt(half)) if freedom % 2 else 0.0
    return tail + sum(exp(k * log(half) - half - lgamma(k + 1)) for k in steps)


def _overall(players: list[Throws], everyone: list[Throws]) -> Message:
    if not players:
        return Message("Nobody has thrown yet.")
    sample = listed([count_of(throws.total, throws.noun) for throws in everyone])
    warning = unchecked(sum(throws.typed for throws in everyone))
    if odd := [throws.label for throws in players + everyone if throws.stands_out]:
        finding = Message(
            "In {sample}, {throws} stand out. Fair dice do that to someone about 1 time in {times:.0f}.",
            sample=sample,
            throws=listed(odd),
            times=1 / _FALSE_ALARMS,
        )
        seeded = Message("Every throw came from the seed, so it is luck or a hand-picked seed.")
        return sentences(finding, warning or seeded)
    few = sum(throws.finding == "too_few" for throws in players)
    if few == len(players):
        finding = Message(
            "The sample is too small to tell: {sample} in all, and it takes {enough} by one player.",
            sample=sample,
            enough=either(count_of(_ENOUGH_A_FACE * len(each.counts), each.noun) for each in everyone),
        )
    elif few:
        finding = Message(
            "In {sample}, there is no sign that the dice were against anyone, "
            "though some threw too few times to tell.",
            sample=sample,
        )
    else:
        finding = Message("In {sample}, there is no sign that the dice were against anyone.", sample=sample)
    return sentences(finding, warning)
