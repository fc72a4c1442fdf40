"""Many games between bots, on one process or several, with their logs if they are wanted."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial, reduce
from os import PathLike
from pathlib import Path
from typing import Any

from holotable_core.bots.match import DEFAULT_SEED, Match, Tally
from holotable_core.bots.players import read_players
from holotable_core.bots.roster import BOT_NAMES, BOTS
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player
from holotable_core.engine.messages import Message, either
from holotable_core.engine.pack import Pack
from holotable_core.engine.table import Table
from holotable_core.engine.text import quoted
from holotable_core.engine.turn import Bot
from holotable_core.games import game_named
from holotable_replays.workers import Progress, no_progress, results_of
from holotable_saves.errors import SaveError
from holotable_saves.files.disk import USUAL, exists, saving, write_whole
from holotable_saves.log.records import seal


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
    progress: Progress = no_progress,
) -> Tally:
    """Play games between bots, with the seats rotating, and write their logs into the folder `out`.

    Neither the tally nor a byte of the logs depends on `jobs`.
    """
    if jobs < 1:
        raise SetupError(Message("The number of jobs can't be {jobs}. Ask for at least one.", jobs=jobs))
    match = _Match(game, read_players(players), games, seed, dict(options or {}), pack)
    # Named for the match, so that several can share a folder.
    stem = None if out is None else Path(out, f"{match.game.name}-{seal([('table', match.started)])[1][:8]}")
    numbers = range(min(games, sys.maxsize))  # A longer range has no length.
    return reduce(Tally.plus, results_of(partial(_play, match, stem), numbers, jobs, progress))


class _Match(Match):
    """One that can be sent to another process. A game's rules can't, so it is set up again there."""

    def __init__(
        self, game: str, players: Sequence[Player], games: int, seed: str, options: Any, pack: Pack | None
    ) -> None:
        bots = [_bot(player) for player in players]
        super().__init__(game_named(game), players, bots, games, seed=seed, options=options, pack=pack)
        self._call = game, players, games, seed, options, pack

    def __reduce__(self) -> tuple[Any, ...]:
        return _Match, self._call


def _bot(player: Player) -> Bot:
    if player.bot not in BOTS:
        raise SetupError(
            Message(
                "Only bots play in a simulation, not {name}. Use {bots}.",
                name=quoted(player.name),
                bots=either(BOT_NAMES),
            )
        )
    return BOTS[player.bot]


def _play(match: Match, stem: Path | None, number: int) -> Tally:
    table = match.table(number)
    if stem:
        _write(Path(f"{stem}-{number:06}.jsonl"), table)
    return match.tally(number, table)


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
