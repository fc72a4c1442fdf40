"""Working an album out from the logs of its games, and from whichever of its own records are left.

It gives the same cards every time. That is how an album from version 1.0 gets its file, how a damaged file
is mended, and what the audit compares a file with.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from holotable_core.albums import events, swaps
from holotable_core.albums.album import Album, AlbumError
from holotable_core.albums.results import record_beginning, record_end
from holotable_core.albums.rivals import RIVALS
from holotable_saves.albums.game_logs import GameLog, GameLogs, checksum


class Link(NamedTuple):
    """A game's place in its album."""

    game: str
    after: str | None
    fingerprint: str | None
    date: str


def link_of(game: GameLog, path: Path) -> Link:
    started = game.log.started
    stake = started.players[game.seats[path]].album
    assert stake
    fingerprint = game.log.fingerprint if game.is_finished else None
    return Link(str(started.id), stake.after, fingerprint, started.date or "")


def in_order(links: Sequence[Link]) -> list[Link]:
    """Each after the game that it follows. Where the chain breaks or forks, the latest game ends up last."""
    by_fingerprint = {link.fingerprint: link for link in links if link.fingerprint}
    followed = {link.after for link in links if link.after}
    lasts = [link for link in links if link.fingerprint not in followed]
    ordered: dict[str, Link] = {}
    for last in sorted(lasts, key=lambda link: (link.date, link.after is not None, bool(link.fingerprint))):
        run: dict[str, Link] = {}
        link: Link | None = last
        while link and link.game not in ordered and link.game not in run:
            run[link.game] = link
            link = by_fingerprint.get(link.after or "")
        ordered |= dict(reversed(run.items()))
    return list(ordered.values())


def begin(album: Album, game: GameLog, path: Path) -> None:
    record_beginning(album, game.log.started, game.seats[path])


def finish(album: Album, game: GameLog, *, earns_packets: bool) -> None:
    if game.is_finished:
        log = game.log
        record_end(album, game.table, log.fingerprint, checksum(log.clean()), earns_packets=earns_packets)


def is_allowed(album: Album, swapped: events.Swapped) -> bool:
    swap = swaps.Swap(swapped.gave, swapped.got)
    try:
        if rival := swapped.partner.rival:
            return rival in RIVALS and swaps.answer(album, RIVALS[rival], swap).accepted
        swaps.check_side(album, swap)
    except AlbumError:
        return False
    return True


def rebuilt(
    path: Path,
    started: events.AlbumStarted | None,
    records: Iterable[events.AlbumEvent],
    logs: GameLogs,
    further: Iterable[str] = (),
) -> Album | None:
    """From an album's records and any `further` games. None if too little is left to say whose it is."""
    games: dict[str, _Game] = {}
    between: defaultdict[str | None, list[events.Swapped | events.NewsSeen]] = defaultdict(list)
    set_aside = []
    for event in records:
        if isinstance(event, events.GameEvent):
            games.setdefault(event.game, _Game(path, logs.get(event.game))).records.append(event)
        elif isinstance(event, events.Swapped | events.NewsSeen):
            between[event.after].append(event)
        elif isinstance(event, events.GameSetAside):
            set_aside.append(event)
    games |= {game: _Game(path, logs.get(game)) for game in further if game not in games}
    followers = {link.after: game for game in games.values() if (link := game.link()) and link.after}
    for game in games.values():
        game.game_copy = followers.get(log.log.fingerprint) if (log := game.usable_log()) else None
    links = [link for game in games.values() if (link := game.link())]
    order = [games[link.game] for link in in_order(links)]
    first = next((log for game in order if (log := game.usable_log())), None)
    if started:
        album = Album.dealt(started)
    elif first:
        opening = first.log.started
        stake = opening.players[first.seats[path]].album
        assert stake
        album = Album.start(stake.name, opening.pack, opening.seed)
    else:
        return None
    had_packets = False
    for game in order:
        game.add_to(album, had_packets=had_packets)
        had_packets = isinstance(album.events[-1], events.PacketDrawn) or had_packets
        if not album.open_game:
            add_allowed(album, between.pop(album.fingerprint, []))
    for event in set_aside:
        album.add(event)
    return album


def add_allowed(album: Album, waiting: Sequence[events.Swapped | events.NewsSeen]) -> None:
    """Swaps that come from several friends' files are in no order, and one may need the card of another."""
    while waiting:
        refused = []
        for event in waiting:
            if isinstance(event, events.NewsSeen) or is_allowed(album, event):
                album.add(event)
            else:
                refused.append(event)
        waiting = refused if len(refused) < len(waiting) else []


class _Game:
    """All that is known of one game: its log, and the album's records of it."""

    def __init__(self, path: Path, log: GameLog | None) -> None:
        self.records: list[events.GameEvent] = []
        self.game_copy: _Game | None = None
        self._path, self._log = path, log if log and path in log.seats else None

    @property
    def _end(self) -> events.GameEnded | None:
        return next((each for each in self.records if isinstance(each, events.GameEnded)), None)

    @property
    def _was_dropped(self) -> bool:
        """Not if another follows it: then it was finished, and its log has been mended."""
        return not self.game_copy and any(isinstance(each, events.GameDropped) for each in self.records)

    def usable_log(self) -> GameLog | None:
        """Not one with another ending than the album's, since no file may undo a result."""
        log, end = self._log, self._end
        return log if log and (not end or end.fingerprint == log.log.fingerprint) else None

    def link(self) -> Link | None:
        if log := self.usable_log():
            link = link_of(log, self._path)
            return link._replace(fingerprint=None) if self._was_dropped else link
        for each in self.records:
            if isinstance(each, events.GameBegun):
                return Link(
                    each.game, each.after, self._end.fingerprint if self._end else None, each.date or ""
                )
        return None

    def add_to(self, album: Album, *, had_packets: bool) -> None:
        if (log := self.usable_log()) is None:
            if album.open_game:
                album.add(events.GameDropped(album.open_game.game))
            for event in self.records:
                with suppress(AlbumError):
                    album.add(event)
            return
        begin(album, log, self._path)
        if self._was_dropped:
            album.add(events.GameDropped(str(log.log.started.id)))
        else:
            finish(
                album,
                log,
                earns_packets=not log.is_from_1_0 or self._had_a_packet(log, or_before=had_packets),
            )

    def _had_a_packet(self, log: GameLog, *, or_before: bool) -> bool:
        """For a log that either version could have written. With no record, the next game's cards tell."""
        if self._end:
            return self._end.earns_packets
        if self.game_copy and (later := self.game_copy.usable_log()):
            brought = later.log.started.players[later.seats[self._path]].collection
            return Counter(brought) != Counter(log.table.state.kept(log.seats[self._path]))
        return or_before or bool(self.records)
