"""The audit of an album: its file, its games, the links between them, and every packet, swap and order."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from holotable_core.albums import events
from holotable_core.albums.album import Album
from holotable_core.albums.events import only
from holotable_core.albums.packets import album_seed
from holotable_core.engine.messages import Message, listed, plural
from holotable_saves.albums.album_file import about
from holotable_saves.albums.opening import CUT_SHORT, StoredAlbum
from holotable_saves.albums.rebuilding import rebuilt
from holotable_saves.albums.stored import Albums, mirrored

_IN_ANY_PLACE = (events.NewsSeen, events.GameSetAside)  # They change no card.


class AlbumReport(Struct, frozen=True):
    name: str
    pack: str
    path: str
    ok: bool
    games: int
    packets: int  # The owner's.
    swaps: int
    orders: int
    problems: tuple[Message, ...]
    notes: tuple[Message, ...]  # What is allowed, but can't be checked or might have helped.

    @property
    def verdict(self) -> Message:
        if not self.ok:
            return plural(
                "Audit failed, with {count} problem.",
                "Audit failed, with {count} problems.",
                len(self.problems),
            )
        counts = [
            plural("{count} game", "{count} games", self.games),
            plural("{count} packet", "{count} packets", self.packets),
            plural("{count} swap", "{count} swaps", self.swaps),
            *[plural("{count} order", "{count} orders", self.orders)] * bool(self.orders),
        ]
        return Message(
            "Audit passed. The album follows from its seed and its logs: {counts}.", counts=listed(counts)
        )


def audit_album(stored: StoredAlbum, albums: Albums) -> AlbumReport:
    album = stored.album
    problems = (
        *stored.faults(),
        *_broken_rules(stored),
        *_differences(stored),
        *_cards_from_nowhere(album),
        *[
            Message("The game {save} was left unfinished, and the album went on without it.", save=each.game)
            for each in only(events.GameDropped, album.events)
        ],
        *_one_sided_swaps(album, albums),
    )
    return AlbumReport(
        name=album.name,
        pack=album.pack.name,
        path=str(stored.file.path),
        ok=not problems,
        games=album.games,
        packets=sum(not each.rival for each in only(events.PacketDrawn, album.events)),
        swaps=len(only(events.Swapped, album.events)),
        orders=len(only(events.Ordered, album.events)),
        problems=tuple(dict.fromkeys(problems)),
        notes=tuple(_notes(stored)),
    )


def _broken_rules(stored: StoredAlbum) -> Iterator[Message]:
    """Every log is replayed, whatever its checksum says."""
    for index, game in enumerate(only(events.GameBegun, stored.album.events)):
        if problem := stored.logs.problem(game.game):
            yield problem
        elif log := stored.logs.get(game.game):
            seed = album_seed(stored.album.name, log.started.seed)
            if stored.file.path not in log.seats:
                yield Message("The game {save} was not played from this album.", save=game.game)
            elif not index and game.after is None and seed != stored.album.seed:
                yield Message("The album's seed doesn't follow from that of its first game.")


def _differences(stored: StoredAlbum) -> Iterator[Message]:
    """The first record that isn't what the logs, the seed and the rules of swaps and orders give."""
    album, path = stored.album, stored.file.path
    started = only(events.AlbumStarted, album.events)[0]
    expected = rebuilt(path, Album.dealt(started), album.events, stored.logs)
    assert expected
    found = [(n, each) for n, each in enumerate(album.events) if not isinstance(each, _IN_ANY_PLACE)]
    wanted = [each for each in expected.events if not isinstance(each, _IN_ANY_PLACE)]
    for (n, event), right in zip(found, [*wanted, None], strict=False):
        if event != right:
            yield _difference(path, n, event)
            return
    if len(wanted) > len(found):
        yield about(path, CUT_SHORT)


def _difference(path: Path, n: int, event: events.AlbumEvent) -> Message:
    if isinstance(event, events.PacketDrawn | events.RivalDealt):
        problem = Message("Record {n} has cards that the album's seed doesn't give.", n=n)
    elif isinstance(event, events.Swapped):
        problem = Message("Record {n} is a swap that the rules don't allow there.", n=n)
    elif isinstance(event, events.Ordered):
        problem = Message("Record {n} is an order that the rules don't allow there.", n=n)
    else:
        problem = Message("Record {n} is not what the logs of the games give.", n=n)
    return about(path, problem)


def _cards_from_nowhere(album: Album) -> Iterator[Message]:
    finished = {each.game for each in only(events.GameEnded, album.events)}
    has_played = False
    for event in album.events:
        has_played |= isinstance(event, events.GameBegun) and event.game in finished
        if isinstance(event, events.CardsBrought) and (has_played or event.rival):
            yield Message("The game {save} began with other cards than the album had.", save=event.game)


def _one_sided_swaps(album: Album, albums: Albums) -> Iterator[Message]:
    friends = albums.friends_of(album)
    theirs = {mirrored(each, other.name) for other in friends for each in only(events.Swapped, other.events)}
    binned = {each.id for other in albums.binned for each in only(events.Swapped, other.file.events)}
    for swap in only(events.Swapped, album.events):
        if not (swap.partner.rival or swap in theirs or swap.id in binned):
            yield Message("A swap with {player} is not in their album.", player=swap.partner.name)


def _notes(stored: StoredAlbum) -> Iterator[Message]:
    yield from stored.notes()
    records = stored.album.events
    if aside := [each.game for each in only(events.GameSetAside, records)]:
        yield Message("These games were set aside, and don't count: {games}.", games=listed(aside))
    starts = [log.started for each in only(events.GameBegun, records) if (log := stored.logs.get(each.game))]
    if starts and any(each.game == starts[0].id for each in only(events.CardsBrought, records)):
        yield Message("The album began with its owner's own cards, which can't be checked.")
    if chosen := sum(each.seed_chosen for each in starts):
        yield plural(
            "Someone chose the seed of {count} game.", "Someone chose the seed of {count} games.", chosen
        )
    if real := sum(each.dice == "real" for each in starts):
        yield plural(
            "{count} game had real dice, which can't be checked.",
            "{count} games had real dice, which can't be checked.",
            real,
        )
