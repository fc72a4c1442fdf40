"""The audit: does every record follow from the rules and the seed?"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from holotable_core.engine.events import Dice, Parent, Reseeded, Started, TakenBack
from holotable_core.engine.messages import Message, listed, plural, sentences, verbatim
from holotable_core.engine.names import shown_name
from holotable_core.engine.shared_dice import SharedDice
from holotable_core.engine.table import Table
from holotable_core.engine.text import printable
from holotable_replays.auditing.dice import DiceCount, Thrown, thrown_at, typed_throws, unchecked
from holotable_replays.workers import Progress, no_progress, results_of
from holotable_saves.errors import Fault, FileError
from holotable_saves.log.reader import Log, read_log


class Report(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """What an audit found. It has no secret of an unfinished game, unless that was asked for.

    Its fields are plain English, for scripts. `message` and `facts` can be translated.
    """

    path: str
    ok: bool
    finished: bool
    records: int  # How many are valid.
    # Where it fails.
    line: int | None = None
    problem: str | None = None
    expected: str | None = None
    found: str | None = None
    # Where record 0 is usable.
    game: str | None = None
    players: tuple[str, ...] | None = None
    winner: int | None = None
    fingerprint: str | None = None
    built_in_pack: bool | None = None
    seed_chosen: bool | None = None
    own_cards: tuple[str, ...] | None = None  # The players who brought cards in place of a deal.
    take_backs: int | None = None
    draws: int | None = None
    reseeds: int | None = None
    parent: Parent | None = None
    torn: bool | None = None
    dice: Dice | None = None  # As record 0 has it.
    typed_throws: int | None = None  # Those of the `draws` that came from real dice, and can't be checked.
    hints: bool | None = None  # Whether they were allowed.
    abandoned: bool | None = None  # A game across machines that was given up.
    # With shared dice.
    guests: tuple[str, ...] | None = None  # The players who added links to the draws.
    guests_replaced: tuple[str, ...] | None = None  # Those of them whose seat went to a bot.
    shared_draws: int | None = None  # Those of the `draws` that have a link from at least one guest.

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), vars(self)  # With the `message` of a failed audit.

    @property
    def readable(self) -> bool:
        return self.game is not None

    def verdict(self) -> str:
        """What the audit found, in plain English."""
        return str(self.message)

    @cached_property
    def message(self) -> Message:
        """The verdict. That of a failed audit is put here when the report is made."""
        if not self.ok:  # A copy, which has only the fields.
            reason = verbatim(str(self.problem))
            return Fault(self.line, reason).message if self.readable and self.line else reason
        outcome = Message("The game was abandoned.") if self.abandoned else Message("The game is unfinished.")
        if self.players and self.winner is not None:
            outcome = Message("{player} won.", player=self.players[self.winner])
        seeded = (self.draws or 0) - (self.typed_throws or 0) - (self.shared_draws or 0)
        if self.typed_throws or self.shared_draws:
            chance = plural(
                "The other draw came from the seed.", "The other {count} draws came from the seed.", seeded
            )
        else:
            chance = plural(
                "The one roll or draw came from the seed.",
                "All {count} rolls and draws came from the seed.",
                seeded,
            )
        return sentences(
            plural(
                "The log's one record is valid.",
                "All {count} records are valid, and every move was legal.",
                self.records,
            ),
            unchecked(self.typed_throws or 0),
            plural(
                "{count} roll or draw came from the seed and the guests' chain links together.",
                "{count} rolls and draws came from the seed and the guests' chain links together.",
                self.shared_draws,
            )
            if self.shared_draws
            else None,
            chance if seeded else None,
            outcome,
        )

    def facts(self, seed: str = "") -> list[tuple[Message, Message]]:
        """Labels and answers, for someone who doubts the game. The `seed` is shown if it is given."""
        if not self.readable:
            return []
        origin = Message("chosen by a person") if self.seed_chosen else Message("random; nobody chose it")
        facts = [
            (Message("Pack"), Message("built-in") if self.built_in_pack else Message("not the built-in one")),
            (Message("Seed"), Message("{seed} ({origin})", seed=seed, origin=origin) if seed else origin),
            (Message("Take-backs"), verbatim(str(self.take_backs)) if self.take_backs else Message("none")),
            *self.remarks(),
        ]
        if self.records:
            fingerprint = verbatim(str(self.fingerprint))
            if not self.ok:
                fingerprint = Message("{fingerprint}, of the valid part", fingerprint=fingerprint)
            facts.append((Message("Fingerprint"), fingerprint))
        return facts

    def remarks(self) -> Iterator[tuple[Message, Message]]:
        """The facts that only some games have."""
        if self.dice == "real":
            typed = plural(
                "real; {count} typed throw can't be checked",
                "real; {count} typed throws can't be checked",
                self.typed_throws or 0,
            )
            yield Message("Dice"), typed
        if self.guests:
            players = listed([Message("the host"), *map(shown_name, self.guests)])
            yield Message("Dice"), Message("shared between {players}", players=players)
        if self.guests_replaced:
            replaced = plural(
                "a bot took over from {players}, which lets a dishonest host draw again once",
                "bots took over from {players}, and each time a dishonest host could draw again once",
                len(self.guests_replaced),
                players=listed(map(shown_name, self.guests_replaced)),
            )
            yield Message("Note"), replaced
            if alone := (self.draws or 0) - (self.shared_draws or 0):
                unshared = plural(
                    "with no guest left, the host could foresee the last draw",
                    "with no guest left, the host could foresee the last {count} draws",
                    alone,
                )
                yield Message("Note"), unshared
        if self.hints is False:
            yield Message("Hints"), Message("off")
        if self.own_cards:
            players = listed(map(shown_name, self.own_cards))
            yield Message("Own cards"), Message("brought by {players}, in place of a deal", players=players)
        if self.parent:
            yield Message("Played on"), _played_on(self.parent, self.reseeds or 0)
        if self.torn:
            note = Message("the last line is cut short, as after a power cut; only that line is lost")
            yield Message("Note"), note


def _played_on(parent: Parent, reseeds: int) -> Message:
    game = parent.id or parent.fingerprint
    if not reseeds:
        return Message("from record {n} of {game}, with the same dice", n=parent.at, game=game)
    return plural(
        "from record {n} of {game}, with fresh dice",
        "from record {n} of {game}, with fresh dice {count} times",
        reseeds,
        n=parent.at,
        game=game,
    )


def audit(path: str | PathLike[str]) -> Report:
    """Check one log. A file that isn't a log gives a report too, so that others can still be checked."""
    return _examined(path, reveal=False, with_dice=False)[0]


def audit_all(
    files: Sequence[Path | Report],
    progress: Progress = no_progress,
    *,
    dice: DiceCount | None = None,
    reveal: bool = False,
    jobs: int = 1,
) -> list[Report]:
    """A report for each file, unless it is one already. The throws of the valid logs are added to `dice`."""
    reports = []
    examine = partial(_examined, reveal=reveal, with_dice=dice is not None)
    for audited, thrown in results_of(examine, files, jobs, progress):
        reports.append(audited)
        if dice and thrown:
            dice.add(thrown)
    return reports


def _examined(
    file: str | PathLike[str] | Report, *, reveal: bool, with_dice: bool
) -> tuple[Report, Thrown | None]:
    if isinstance(file, Report):
        return file, None
    try:
        log = read_log(file)
        table, fault = log.fold(reveal=reveal)
    except FileError as error:
        return no_log(file, error), None
    return report(log, table, fault), thrown_at(table) if with_dice and not fault else None


def no_log(path: str | PathLike[str], error: FileError) -> Report:
    audited = Report(path=str(path), ok=False, finished=False, records=0, line=1, problem=str(error))
    vars(audited)["message"] = error.message
    return audited


def report(log: Log, table: Table, fault: Fault | None) -> Report:
    arranged = [event for by, event in table.history if by == "table"]
    seeds = [event.seed for event in arranged if isinstance(event, Started | Reseeded)]
    audited = Report(
        path=str(log.path),
        ok=fault is None,
        finished=table.winner is not None,
        records=0 if fault and fault.line == log.line_numbers[0] else len(table.history),
        line=fault.line if fault else None,
        problem=fault.problem if fault else None,
        expected=printable(str(fault.expected)) or None if fault else None,
        found=printable(str(fault.found)) or None if fault else None,
        game=log.game.name,
        players=log.started.names,
        winner=table.winner,
        fingerprint=log.records[len(table.history) - 1].hash,
        built_in_pack=log.game.is_built_in(log.started.pack),
        seed_chosen=log.started.seed_chosen or not all(map(_could_be_fresh, seeds)),
        own_cards=tuple(player.name for player in log.started.players if player.collection) or None,
        take_backs=sum(isinstance(event, TakenBack) for event in arranged),
        draws=[by for by, _ in table.history].count("chance"),
        reseeds=len(seeds) - 1,
        parent=log.started.parent,
        torn=bool(log.torn),
        dice=log.started.dice,
        typed_throws=len(typed_throws(table)),
        hints=log.started.hints,
        abandoned=table.is_abandoned or None,
    )
    if isinstance(source := table.sources[0], SharedDice):
        names = log.started.names
        audited = replace(
            audited,
            guests=tuple(names[seat] for seat in source.links),
            guests_replaced=tuple(names[seat] for seat in log.started.guests if table.bots[seat]),
            shared_draws=min(len(source.draws), max(map(len, source.links.values()))),
        )
    if fault:
        vars(audited)["message"] = fault.message
    return audited


def _could_be_fresh(seed: str) -> bool:
    """A log may claim that nobody chose its seed, but `hoth` was chosen."""
    return re.fullmatch("[0-9a-f]{32}", seed) is not None
