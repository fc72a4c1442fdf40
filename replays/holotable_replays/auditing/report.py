"""The audit: does every record follow from the rules and the seed?"""

from os import PathLike

from msgspec import Struct

from holotable_core.engine.events import Parent, Reseeded, Started, TakenBack
from holotable_core.engine.messages import listed
from holotable_core.engine.table import Table
from holotable_core.engine.text import counted, printable
from holotable_saves.errors import Fault, FileError
from holotable_saves.live.open_game import could_be_fresh
from holotable_saves.log.reader import Log, read_log


class Report(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an audit found. It holds no secret of an unfinished game, unless that was asked for."""

    path: str
    ok: bool
    finished: bool
    records: int  # How many hold.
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

    @property
    def readable(self) -> bool:
        return self.game is not None

    def verdict(self) -> str:
        """What holds, or what doesn't, in plain words."""
        if not self.readable:
            return str(self.problem)
        if not self.ok:
            return f"Line {self.line} doesn't hold. {self.problem}"
        winner = self.players[self.winner] if self.players and self.winner is not None else None
        result = f"{winner}'s win follows" if winner else "the game is unfinished"
        return (
            f"All {counted(self.records, 'record')} hold: every move was legal, "
            f"all {self.draws:,} rolls and draws came from the seed, and {result}."
        )

    def facts(self) -> list[tuple[str, str]]:
        """What else someone who doubts the game would ask."""
        if not self.readable:
            return []
        facts = [
            ("Pack", "built-in" if self.built_in_pack else "not the built-in one"),
            ("Seed", "chosen by a person" if self.seed_chosen else "random; nobody chose it"),
            ("Take-backs", str(self.take_backs or "none")),
        ]
        if self.records:
            extent = "" if self.ok else ", of the part that holds"
            facts.append(("Fingerprint", f"{self.fingerprint}{extent}"))
        if self.own_cards:
            facts.append(("Own cards", f"brought by {listed(self.own_cards)}, in place of a deal"))
        if parent := self.parent:
            dice = {0: "the same dice", 1: "fresh dice"}.get(
                self.reseeds or 0, f"fresh dice {self.reseeds} times"
            )
            facts.append(
                ("Played on", f"from record {parent.at} of {parent.id or parent.fingerprint}, with {dice}")
            )
        if self.torn:
            facts.append(("Note", "the last line is torn, as after a power cut; only that line is lost"))
        return facts


def audit(path: str | PathLike[str]) -> Report:
    """Check one log. A file that is no log gives a report too, so that it stops no other."""
    try:
        log = read_log(path)
    except FileError as error:
        return no_log(path, error)
    return report(log, *log.fold())


def no_log(path: str | PathLike[str], error: FileError) -> Report:
    return Report(path=str(path), ok=False, finished=False, records=0, line=1, problem=str(error))


def report(log: Log, table: Table, fault: Fault | None) -> Report:
    arranged = [event for by, event in table.history if by == "table"]
    seeds = [event.seed for event in arranged if isinstance(event, Started | Reseeded)]
    return Report(
        path=str(log.path),
        ok=fault is None,
        finished=table.winner is not None,
        records=0 if fault and fault.line == log.line_numbers[0] else len(table.history),
        line=fault.line if fault else None,
        problem=fault.problem if fault else None,
        expected=printable(fault.expected) or None if fault else None,
        found=printable(fault.found) or None if fault else None,
        game=log.game.name,
        players=log.started.names,
        winner=table.winner,
        fingerprint=log.records[len(table.history) - 1].hash,
        built_in_pack=log.game.is_built_in(log.started.pack),
        seed_chosen=log.started.seed_chosen or not all(map(could_be_fresh, seeds)),
        own_cards=tuple(player.name for player in log.started.players if player.collection) or None,
        take_backs=sum(isinstance(event, TakenBack) for event in arranged),
        draws=[by for by, _ in table.history].count("chance"),
        reseeds=len(seeds) - 1,
        parent=log.started.parent,
        torn=bool(log.torn),
    )
