"""Many games between bots, on one process or several, with their logs if they are wanted."""

import os
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from holotable_core.bots.match import DEFAULT_SEED, Match, Tally
from holotable_core.bots.players import read_players
from holotable_core.bots.roster import BOT_NAMES, BOTS
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player
from holotable_core.engine.messages import Message, either
from holotable_core.engine.pack import Pack
from holotable_core.engine.table import Table
from holotable_core.engine.text import quoted
from holotable_core.games import game_named
from holotable_saves.errors import SaveError
from holotable_saves.files.disk import USUAL, exists, saving, write_whole
from holotable_saves.log.records import seal

_REPORT_EVERY = 0.1  # Seconds.


def simulate(
    game: str,
    players: str | Sequence[str | Player],
    games: int,
    *,
    seed: str = DEFAULT_SEED,
    options: Mapping[str, int | str] | None = None,
    pack: Pack | None = None,
    out: str | PathLike[str] | None = None,
    jobs: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Tally:
    """Play games between bots, with the seats rotating, and write their logs into the folder `out`.

    Neither the tally nor a byte of the logs depends on `jobs`. `progress(done, total)` may raise to stop.
    """
    if jobs < 1:
        raise SetupError(Message("The number of jobs can't be {jobs}. Ask for at least one.", jobs=jobs))
    seated = read_players(players)
    plan = _Plan(game, seated, games, seed, dict(options or {}), pack, None if out is None else Path(out))
    plan.match()  # Refuses a wrong call before anything starts.
    total = Tally(0, 0, (0,) * len(seated))
    with closing(_tallies(plan, min(jobs, games, os.cpu_count() or 1))) as tallies:
        for tally in tallies:
            total = total.plus(tally)
            if progress:
                progress(total.games, games)
    return total


class _Plan(NamedTuple):
    """A match as plain data, which can be sent to another process."""

    game: str
    players: tuple[Player, ...]
    games: int
    seed: str
    options: dict[str, int | str]
    pack: Pack | None
    out: Path | None

    def match(self) -> Match:
        game, bots = game_named(self.game), []
        for player in self.players:
            if player.bot not in BOTS:
                raise SetupError(
                    Message(
                        "Only bots play in a simulation, not {name}. Use {bots}.",
                        name=quoted(player.name),
                        bots=either(BOT_NAMES),
                    )
                )
            bots.append(BOTS[player.bot])
        return Match(
            game, self.players, bots, self.games, seed=self.seed, options=self.options, pack=self.pack
        )


def _tallies(plan: _Plan, jobs: int) -> Generator[Tally, None, None]:
    if jobs == 1:
        return _play(plan, range(plan.games))
    from holotable_replays.simulation.workers import in_processes  # Slow to import, and seldom needed.

    return in_processes([partial(_play, plan, range(job, plan.games, jobs)) for job in range(jobs)])


def _play(plan: _Plan, numbers: range) -> Generator[Tally, None, None]:
    """The tallies of the games, a few at a time."""
    match = plan.match()
    # Named for the match, so that several can share a folder.
    stem = f"{match.game.name}-{seal([('table', match.started)])[1][:8]}"
    tally = nothing = Tally(0, 0, (0,) * len(plan.players))
    reported = monotonic()
    for number in numbers:
        table = match.table(number)
        if plan.out:
            _write(plan.out / f"{stem}-{number:06}.jsonl", table)
        tally = tally.plus(match.tally(number, table))
        if number == numbers[-1] or monotonic() > reported + _REPORT_EVERY:
            yield tally
            tally, reported = nothing, monotonic()


def _write(path: Path, table: Table) -> None:
    content, _ = seal(table.history)
    with saving(path):
        if not exists(path):
            write_whole(path, content, USUAL)
        elif path.stat().st_size != len(content) or path.read_bytes() != content:
            raise SaveError(
                Message(
                    "{path} already exists, with other contents. Move it, or use another folder.",
                    path=str(path),
                )
            )
