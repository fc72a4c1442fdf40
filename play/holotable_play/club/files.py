"""What a server keeps beside its logs: one file for the club, and one for each table."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from holotable_core.bots.players import browser_named, guest_named
from holotable_core.engine.errors import SetupError
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_play.network.addresses import Address
from holotable_play.network.host_side.room import Pages, Room
from holotable_play.network.links import Code, fresh_code
from holotable_play.network.messages import Revoked, Said, Token
from holotable_play.network.tls import Identity
from holotable_saves.errors import FileError
from holotable_saves.files.disk import exists, saving, write_whole
from holotable_saves.files.home import folder
from holotable_saves.files.text_files import read_bytes
from holotable_saves.library.remote_files import TABLE_ID, damaged, read_head, table_path
from holotable_saves.library.saved_games import check_readable

DAY = 24 * 3600
MOST_GAMES = 1_000  # At one table.
UNSETTLED = -1  # A size that no log has, for a table that the next start must wake.


class ClubFile(msgspec.Struct, frozen=True):
    code: Code = msgspec.field(default_factory=fresh_code)
    operators_code: Code = msgspec.field(default_factory=fresh_code)
    listen: Address | None = None  # As it was at the last start.
    url: str = ""

    @classmethod
    def read(cls) -> Self:
        """A new one, if there has been no server here."""
        with saving(path := folder("club") / "club.json"):
            if not exists(path):
                return cls()
        try:
            return msgspec.json.decode(read_bytes(path, Message("a server's file"), 10_000), type=cls)
        except (ValueError, RecursionError):
            problem = Message(
                "This file is damaged. Put back a copy, or delete it, which changes only the club's link."
            )
            raise FileError(problem, path) from None

    @property
    def link(self) -> str:
        return f"{self.url}#{self.code}"

    def saved(self, **changes: Any) -> Self:
        """It is written only if it changes, so that a server can start on a full disk."""
        if (club := replace(self, **changes)) != self:
            write_whole(folder("club") / "club.json", msgspec.json.encode(club) + b"\n")
        return club


class Wait(msgspec.Struct, frozen=True):
    """What a table is waiting for. It is all that a list or a reminder needs, so neither reads a log."""

    since: float  # In seconds since 1970.
    turn: str = ""  # It changes whenever a seat is taken or a move is made.
    asked: int | None = None
    winner: int | None = None
    notices: int = 0  # That are no longer due for this turn: the first, and then the reminder.
    log_size: int = 0  # With any other, the server was stopped before it could write this.


class Summary(NamedTuple):
    """A table in a list. `seat` is that of whoever it is for, if they have one."""

    code: str
    room: "TableFile"
    wait: Wait
    seat: int | None = None

    @property
    def is_own_turn(self) -> bool:
        return self.seat is not None and self.seat == self.wait.asked


class TableFile(Room, frozen=True, kw_only=True):
    """A room with no port, no guest and the built-in pack."""

    pages: Pages
    wait: Wait
    # By seat's code, the language of its notices.
    subscribers: dict[str, str] = msgspec.field(default_factory=dict)
    wishes: dict[int, str | None] = msgspec.field(default_factory=dict)
    remarks: tuple[Said | Revoked, ...] = ()
    pack: Any = None
    identity: Identity | None = None
    tokens: dict[int, Token] = msgspec.field(default_factory=dict)
    spectators_token: str = ""
    listen: Address = Address("localhost")
    address: str | None = None

    @classmethod
    def read(cls, path: Path) -> Self:
        """It is checked only as far as a list needs, until its table wakes."""
        room = read_head(path, cls)
        speakers = [each.seat if isinstance(each, Revoked) else each.speaker for each in room.remarks]
        seats = {*room.browsers, *room.wishes, room.wait.asked, room.wait.winner, *speakers}
        possible = {None, "host", "spectator", *range(len(room.players))}
        if (room.table_id, len(room.id)) != (path.stem, TABLE_ID + 4) or not seats <= possible:
            raise damaged(path)
        return room

    @property
    def table_id(self) -> str:
        return self.id[:TABLE_ID]

    @property
    def path(self) -> Path:
        return table_path(self.id)

    @property
    def log_path(self) -> Path:
        return folder("games") / f"{self.id}.jsonl"

    @property
    def log_size(self) -> int:
        with suppress(OSError):
            return self.log_path.stat().st_size
        return 0

    def code_of(self, seat: int) -> str:
        return self.pages.seat_codes.get(self.names[seat], "")

    def for_the_next_game(self) -> Self:
        """An id may be in use, if this file is an older copy."""
        wait = Wait(self.wait.since, log_size=UNSETTLED)
        room = replace(super().for_the_next_game(), wait=wait, wishes={}, remarks=())
        for number in range(int(self.id[TABLE_ID:], 16) + 1, MOST_GAMES + 1):
            if not (room := replace(room, id=f"{self.table_id}{number:04x}")).log_size:
                return room
        raise SetupError(Message("This table has had all the games that it can. Open a new one."))

    def saved(self, **changes: Any) -> Self:
        return super().saved(**changes | {"pack": None})

    def discard(self) -> None:
        """It outlasts each of its games."""


def table_ids() -> list[str]:
    check_readable(["club/tables"])
    with suppress(FileNotFoundError):
        names = (name.partition(".") for name in os.listdir(folder("club/tables")))  # noqa: PTH208 - Paths are slow
        return sorted([stem for stem, _, suffix in names if suffix == "table" and len(stem) == TABLE_ID])
    return []


def plan_table(
    game: Game, entries: Sequence[str], options: Mapping[str, str], opener: int | None, now: float
) -> TableFile:
    """A checked table, which isn't saved yet. Each entry is `browser:NAME` or a bot."""
    if any(guest_named(each) is not None for each in entries):
        raise SetupError(
            Message("A server's table has no guest: seats. A terminal can take a browser: seat.")
        )
    if all(browser_named(each) is None for each in entries):
        raise SetupError(Message("A table needs at least one person."))
    pages = Pages(0, None, fresh_code(table_id := _unused_id()), {})
    room = TableFile(
        game=game.name, players=(), id=f"{table_id}0001", options=dict(options), pages=pages, wait=Wait(now)
    ).seating(entries)
    if room.own_seats or opener not in (None, *room.browsers):
        raise SetupError(Message("Nobody sits at a server itself."))
    codes = {} if opener is None else {room.names[opener]: fresh_code(table_id)}
    return replace(room, pages=replace(pages, seat_codes=codes))


def _unused_id() -> str:
    while True:
        table_id = os.urandom(TABLE_ID // 2).hex()
        with saving(folder("club")):
            if not (exists(table_path(table_id)) or exists(table_path(table_id, closed=True))):
                return table_id
