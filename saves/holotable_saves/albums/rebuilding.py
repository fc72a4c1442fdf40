"""Working an album out from the logs of its games, and from whichever of its own records are left.

It gives the same cards every time. That is how a file catches up with its games, how an album from version
1.0 gets its file, how a damaged file is mended, and what the audit compares a file with.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from holotable_core.albums import events, orders, swaps
from holotable_core.albums.album import Album, AlbumError
from holotable_core.albums.events import only
from holotable_core.albums.results import record_beginning, record_end
from holotable_core.albums.rivals import RIVALS
from holotable_saves.albums.game_logs import GameLog, GameLogs

_Between = dict[str | None, list[events.BetweenGames]]  # By the game that they come after.


def rebuilt(
    path: Path,
    album: Album | None,
    records: Sequence[events.AlbumEvent],
    logs: GameLogs,
    further: Iterable[str] = (),
) -> Album | None:
    """Adds the games, swaps and orders of these records, and any `further` games, to the album so far.

    One that has games already takes only those that follow on. None if no log says whose album it is.
    """
    games = _in_order(_games(path, records, logs, further))
    if album is None:
        if (first := next((game.log for game in games if game.log), None)) is None:
            return None
        album = Album.start(first.stake(path).name, first.started.pack, first.started.seed)
    between: _Between = {}
    for event in records:
        if isinstance(event, events.BetweenGames):
            between.setdefault(event.after, []).append(event)
    if had_games := bool(only(events.GameBegun, album.events)):
        if album.open_game and (log := logs.get(album.open_game.game)) and log.end:
            record_end(album, log.started, log.end)
        _add_between_games(album, between)
    had_packets = False
    for game in games:
        is_busy = album.open_game and album.open_game.game in logs.paths
        if not had_games or (game.after == album.fingerprint and not is_busy):
            game.add_to(album, had_packets=had_packets)
            had_packets |= isinstance(album.events[-1], events.PacketDrawn)
            _add_between_games(album, between)
    for event in only(events.GameSetAside, records):
        album.add(event)
    return album


class _Game:
    """All that is known of one game: its log, and the album's records of it."""

    def __init__(self, path: Path, records: list[events.GameEvent], log: GameLog | None) -> None:
        self._path, self._records = path, records
        self._end = end = next(iter(only(events.GameEnded, records)), None)
        self.begun = next(iter(only(events.GameBegun, records)), None)
        # Not a log with another ending than the album's, since no file may undo a result.
        is_usable = log and path in log.seats and (not end or end.fingerprint == log.fingerprint)
        self.log = log if is_usable else None
        self.follower: _Game | None = None
        self.after, self.date = (self.begun.after, self.begun.date) if self.begun else (None, None)
        if self.log:
            self.after, self.date = self.log.stake(path).after, self.log.started.date

    @property
    def fingerprint(self) -> str | None:
        """None unless it counts as finished."""
        end = (None if self._was_dropped else self.log.end) if self.log else self._end
        return end.fingerprint if end else None

    @property
    def _was_dropped(self) -> bool:
        """Not if another follows it: then it was finished, and its log has been mended."""
        return not self.follower and bool(only(events.GameDropped, self._records))

    def add_to(self, album: Album, *, had_packets: bool) -> None:
        if (log := self.log) is None:
            if album.open_game:
                album.add(events.GameDropped(album.open_game.game))
            for event in self._records:
                with suppress(AlbumError):
                    album.add(event)
            return
        record_beginning(album, log.started, log.seats[self._path])
        if self._was_dropped:
            album.add(events.GameDropped(str(log.started.id)))
        elif log.end:
            earns_packets = not log.is_from_1_0 or self._had_a_packet(log, or_before=had_packets)
            record_end(album, log.started, replace(log.end, earns_packets=earns_packets))

    def _had_a_packet(self, log: GameLog, *, or_before: bool) -> bool:
        """For a log that either version could have written. With no record, the next game's cards tell."""
        if self._end:
            return self._end.earns_packets
        if self.follower and (later := self.follower.log):
            return Counter(later.player(self._path).collection) != log.kept[self._path]
        return or_before or bool(self._records)


def _games(
    path: Path, records: Sequence[events.AlbumEvent], logs: GameLogs, further: Iterable[str]
) -> list[_Game]:
    by_id: dict[str, list[events.GameEvent]] = {}
    for event in records:
        if isinstance(event, events.GameEvent):
            by_id.setdefault(event.game, []).append(event)
    by_id |= {game: [] for game in further if game not in by_id}
    games = [_Game(path, its_records, logs.get(game)) for game, its_records in by_id.items()]
    followers = {game.after: game for game in games}
    for game in games:
        game.follower = followers.get(game.log.fingerprint) if game.log else None
    return [game for game in games if game.log or game.begun]


def _in_order(games: Collection[_Game]) -> list[_Game]:
    """Each after the game that it follows. Where the chain breaks or forks, the latest game ends up last."""
    by_fingerprint = {game.fingerprint: game for game in games if game.fingerprint}
    followed = {game.after for game in games if game.after}
    lasts = [game for game in games if game.fingerprint not in followed]
    lasts.sort(key=lambda game: (game.date or "", game.after is not None, bool(game.fingerprint)))
    ordered: list[_Game] = []
    for last in lasts:
        place, game = len(ordered), by_fingerprint.pop(last.after or "", None)
        ordered.append(last)
        while game:
            ordered.insert(place, game)
            game = by_fingerprint.pop(game.after or "", None)
    return ordered


def _add_between_games(album: Album, between: _Between) -> None:
    """Swaps that come from several friends' files are in no order, and one may need the card of another."""
    waiting = [] if album.open_game else between.pop(album.fingerprint, [])
    while waiting:
        refused: list[events.BetweenGames] = []
        for event in waiting:
            if _is_allowed(album, event):
                album.add(event)
            else:
                refused.append(event)
        waiting = refused if len(refused) < len(waiting) else []


def _is_allowed(album: Album, event: events.BetweenGames) -> bool:
    if isinstance(event, events.NewsSeen):
        return True
    if isinstance(event, events.Ordered):
        return orders.is_allowed(album, orders.Order(event.card, event.variation), event.paid)
    swap = swaps.Swap(event.gave, event.got)
    try:
        if rival := event.partner.rival:
            return rival in RIVALS and swaps.answer(album, RIVALS[rival], swap).accepted
        swaps.check_side(album, swap)
    except AlbumError:
        return False
    return True
