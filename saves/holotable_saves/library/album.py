"""Albums, for playing for keeps. None is stored: each is read from the logs of its games."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from holotable_core.engine.events import Fingerprint, Stake
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.text import normalized
from holotable_saves.errors import FileError
from holotable_saves.files.home import Folder
from holotable_saves.library.saved_games import check_readable, log_files
from holotable_saves.log.reader import Log, read_log
from holotable_saves.log.strict_json import MAX_RECORD

_OWN: tuple[Folder, ...] = ("games", "bin")


class Album(NamedTuple):
    """One person's cards of one pack. While a game is open, they are those that went into it."""

    name: str
    pack: Pack
    cards: dict[str, int]  # How many of each, in the order of the pack.
    games: int = 0  # How many are finished.
    fingerprint: Fingerprint | None = None  # Of its latest game.
    open_game: Path | None = None
    problem: Message | None = None  # Why the open game can't be played on, if it is damaged.

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(card for card in self.pack.collectable() if card not in self.cards)


class _Staked(NamedTuple):
    """A game, and the seat that played it from an album."""

    log: Log
    seat: int
    stake: Stake


def albums() -> list[Album]:
    """Every album, in the order of their names."""
    return [_album(games) for _, games in sorted(_games_by_album().items())]


def album_of(name: str, pack: Pack) -> Album:
    """A person's album of a pack, which is empty until their first game."""
    check_readable(_OWN)  # Or a lost game would look like an empty album.
    games = _games_by_album().get((normalized(name), normalized(pack.name)))
    return _album(games) if games else Album(name, pack, {})


def _album(games: list[_Staked]) -> Album:
    # Each game records the cards that went into it, so the last one says it all, even if another is lost.
    followed = {game.stake.after for game in games}
    log, seat, stake = max(
        games, key=lambda game: (game.log.fingerprint not in followed, game.log.started.date or "")
    )
    table, fault = log.fold()
    player, pack = log.started.players[seat], log.started.pack
    is_open = table.winner is None
    owned = Counter(player.collection if is_open else table.state.kept(seat))
    return Album(
        name=stake.name,
        pack=pack,
        cards={card: owned[card] for card in pack.collectable() if card in owned},
        games=len(games) - is_open,
        fingerprint=log.fingerprint,
        open_game=log.path if is_open else None,
        problem=fault.message if fault and is_open else None,
    )


def _games_by_album() -> dict[tuple[str, str], list[_Staked]]:
    games = defaultdict(list)
    for log in _own_games_for_keeps():
        for seat, player in enumerate(log.started.players):
            if stake := player.album:
                games[normalized(stake.name), normalized(log.started.pack.name)].append(
                    _Staked(log, seat, stake)
                )
    return games


def _own_games_for_keeps() -> Iterator[Log]:
    """The latest first. An import is in another folder, and a copy isn't named for its id."""
    seen = set()
    for _, path in log_files(*_OWN):
        with suppress(OSError, FileError):
            if path.stem not in seen and _may_be_for_keeps(path):
                log = read_log(path)
                if log.started.id == path.stem and log.started.parent is None:
                    seen.add(path.stem)
                    yield log


def _may_be_for_keeps(path: Path) -> bool:
    """Rules out most logs from their first line alone."""
    with path.open("rb") as file:
        first = file.readline(MAX_RECORD)
    return b'"album"' in first or not first.startswith(b'{"by":"table",')
