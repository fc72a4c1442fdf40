"""A guest's file: its chain's secret, all that the host has sent, and the choices and links sent back.

Two windows may add to it at once, while one takes the seat from the other, so entries may be repeated.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Any, Self

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from holotable_core.engine.events import Digest, GameId, Player, StrictStruct
from holotable_core.engine.messages import NO_MESSAGE, Message, sentences
from holotable_core.games import GAMES
from holotable_play.host.open_game import fresh_seed
from holotable_play.network.addresses import Address
from holotable_play.network.guest_side.explanations import unknown_game
from holotable_play.network.invitation import Invitation
from holotable_play.network.links import Code, Link
from holotable_play.network.messages import Token, Welcome
from holotable_play.network.requests import Seated
from holotable_saves.errors import FileError, SaveError
from holotable_saves.files.disk import PRIVATE, exists, move, saving, sync, write_new, write_whole
from holotable_saves.files.home import folder
from holotable_saves.files.locked_file import LockedFile
from holotable_saves.library import saved_games
from holotable_saves.library.last_played import PlayTimer, note_played
from holotable_saves.library.names import index_of_name
from holotable_saves.library.remote_files import GUEST, RemoteFile, mark_seat, read_content, read_head
from holotable_saves.log.reader import Log

_SEAT = ".seat"  # A head alone. It keeps a seat at a server's table from one game to the next.


class Head(RemoteFile, frozen=True, kw_only=True):
    seat: int | None
    host: int | None
    commitment: Digest


class GuestHead(Head, frozen=True, kw_only=True):
    address: Address
    fingerprint: Token
    token: Token
    secret: Token


class LinkHead(Head, frozen=True, kw_only=True):
    """Of a terminal that came by a link. It has no chain."""

    id: GameId
    url: str
    code: Code
    table_code: Code
    takes_days: bool
    awaits_the_next: bool = False  # This machine has the log of that game, and has asked for a rematch.


class _AnyHead(RemoteFile, frozen=True):
    url: str | None = None


def read_journal_head(path: Path) -> GuestHead | LinkHead:
    return read_head(path, LinkHead) if read_head(path, _AnyHead).url else read_head(path, GuestHead)


class Heard(StrictStruct, frozen=True, tag="heard"):
    """A record, as it was sent."""

    n: int
    record: Raw


class Chose(StrictStruct, frozen=True, tag="chose"):
    """The event that the guest asked to be record `n`."""

    n: int
    record: Raw


class Released(StrictStruct, frozen=True, tag="released"):
    """Just after record `n`, so many `links` had been released in all."""

    n: int
    links: int


class Moved(StrictStruct, frozen=True, tag="moved"):
    address: Address


Entry = Heard | Chose | Released | Moved

_decode = msgspec.json.Decoder(Entry).decode


class Journal:
    """It is also a guest's `SaveFile`."""

    is_for_keeps = False

    def __init__(self, path: Path) -> None:
        self.path, self.head = path, read_journal_head(path)
        self.entries: list[Entry] = list(self._stored())
        self.log: Log | None = None  # Once it has been checked, and has taken this file's place.
        self._notice = NO_MESSAGE
        self._timer = PlayTimer()
        self._adding = Lock()  # That is done in threads.
        self._lock: LockedFile | None = None

    @classmethod
    def create(cls, invitation: Invitation, welcome: Welcome) -> Self:
        head = GuestHead(
            game=welcome.game,
            players=tuple(map(Player, welcome.names)),
            address=invitation.address,
            fingerprint=invitation.fingerprint,
            token=invitation.token,
            seat=welcome.seat,
            host=welcome.host,
            commitment=welcome.commitment,
            secret=fresh_seed(),
        )
        return cls._begun_with(head, welcome.id)

    @classmethod
    def at_a_table(cls, url: str, seated: Seated) -> Self:
        welcome = seated.welcome
        if welcome.game not in GAMES:
            raise unknown_game(welcome.game)
        head = LinkHead(
            game=welcome.game,
            players=tuple(map(Player, welcome.names)),
            seat=welcome.seat,
            host=welcome.host,
            commitment=welcome.commitment,
            id=welcome.id,
            url=url,
            code=seated.code,
            table_code=seated.table_code,
            takes_days=seated.takes_days,
        )
        for path, old in _each_head():
            if isinstance(old, LinkHead) and old == replace(head, code=old.code):  # Its link was replaced.
                (journal := cls(path)).change_the_head(code=head.code)
                return journal
        return cls._begun_with(head, welcome.id)

    @classmethod
    def _begun_with(cls, head: Head, game_id: str) -> Self:
        name = f"{game_id}-{'watching' if head.seat is None else f'seat{head.seat + 1}'}{GUEST}"
        note_played(path := write_new(folder("remote") / name, _lines([head])))
        return cls(path)

    @staticmethod
    def check_writable() -> None:
        """Before a seat is taken, since its code would otherwise be lost."""
        write_new(folder("remote") / ".trial", b"\n").unlink()

    @classmethod
    def find(cls, invitation: Invitation) -> Self | None:
        """The stored game that has this invitation's code, at any address."""
        for path, head in _each_head():
            if isinstance(head, GuestHead) and (head.fingerprint, head.token) == invitation[1:]:
                return cls(path)
        return None

    @staticmethod
    def path_at(link: Link, name: str | None) -> Path | None:
        """Only at that very address, or anyone who knows the table's code could be sent a seat's."""
        for path, head in chain(_each_head(), _each_head(folder("remote").glob(f"*{_SEAT}"))):
            if isinstance(head, LinkHead) and link in ((head.url, head.code), (head.url, head.table_code)):
                is_theirs = head.seat is not None and index_of_name(name or "", head.names) == head.seat
                if name is None or is_theirs:
                    return path
        return None

    @classmethod
    def opened_again(cls, path: Path) -> Self:
        """Between two games, that is for the next one."""
        return cls(path).for_a_rematch() if path.suffix == _SEAT else cls(path)

    def change_the_head(self, **changes: Any) -> None:
        """Before it is held, since the lock would stay on the old file."""
        head = replace(self.head, **changes)
        write_whole(self.path, _lines([head, *self.entries]))
        self.head = head

    def for_a_rematch(self) -> Self:
        """Once the log has taken its place, a new one that keeps the link."""
        assert isinstance(self.head, LinkHead)
        return self._begun_with(replace(self.head, awaits_the_next=True), f"{self.head.id}-next")

    @property
    def invitation(self) -> Invitation:
        assert isinstance(self.head, GuestHead)
        moves = [entry.address for entry in self.entries if isinstance(entry, Moved)]
        return Invitation([self.head.address, *moves][-1], self.head.fingerprint, self.head.token)

    @property
    def has_begun(self) -> bool:
        return any(isinstance(entry, Heard) for entry in self.entries)

    def hold(self) -> None:
        """So that it isn't abandoned during play. A window that takes over the seat gets it later."""
        with suppress(SaveError):
            self._lock = self._lock or saved_games.lock_log(self.path)

    def add(self, *entries: Entry) -> None:
        """On return they are on disk."""
        with self._adding:
            self.keep_safe()
            with saving(self.path), open(self.path, "ab", opener=partial(os.open, mode=PRIVATE)) as file:
                file.write(b"\n" + _lines(entries)[:-1])  # A line that was cut short spoils no other.
                file.flush()
                sync(file.fileno())
            self.hold()
            self.entries += entries
            self._timer.moved(self.path)

    def every_entry(self) -> list[Entry]:
        """With any that another window has added."""
        with suppress(FileError):
            return [*self.entries, *self._stored()]
        return self.entries

    def warn(self, notice: Message) -> None:
        if notice not in self._notice:
            self._notice = sentences(self._notice, notice)

    def replace_with(self, log: Log) -> None:
        if title := saved_games.title_of(self.path):
            saved_games.rename(log.path, title)
        if self.head.seat is not None:
            mark_seat(log.started.id, self.head.seat)
        if isinstance(head := self.head, LinkHead) and head.takes_days and head.seat is not None:
            write_whole(
                folder("remote") / f"{sha256(head.code.encode()).hexdigest()[:12]}{_SEAT}", _lines([head])
            )
        self.log, self._timer = log, PlayTimer()
        self.discard()
        self.path = log.path

    def discard(self) -> None:
        self.close()  # Windows can't remove a file that is open.
        with suppress(OSError):
            self.path.unlink()

    def move_to_the_bin(self) -> None:
        self.keep_safe()
        self.close()
        move(self.path, folder("bin/remote"))

    def _stored(self) -> Iterator[Entry]:
        for line in read_content(self.path).splitlines()[1:]:
            with suppress(ValueError, RecursionError):  # Nothing was done on the strength of a torn line.
                yield _decode(line)

    # As a `SaveFile`

    def take_notices(self) -> Message:
        notice, self._notice = self._notice, NO_MESSAGE
        return notice

    def rename(self, title: str) -> None:
        saved_games.rename(self.path, title)

    def continue_in(self, folder: Path) -> None:
        raise SaveError(Message("A guest's side of a game can't be moved to another folder."))

    def keep_safe(self) -> None:
        with saving(self.path):
            if not self.log and not exists(self.path):
                write_whole(self.path, _lines([self.head, *self.entries]))
                self.warn(Message("The saved game had been deleted, so it has been written again."))

    def finished_log(self) -> Log:
        assert self.log
        return self.log

    def close(self) -> None:
        with self._adding:
            self._timer.close(self.path)
            if self._lock:
                self._lock.close()
                self._lock = None


def _each_head(paths: Iterable[Path] | None = None) -> Iterator[tuple[Path, Head]]:
    for path in saved_games.latest_first(saved_games.remote_files() if paths is None else [*paths]):
        with suppress(FileError):
            yield path, read_journal_head(path)


def _lines(entries: Iterable[Head | Entry]) -> bytes:
    return msgspec.json.Encoder().encode_lines(entries)
