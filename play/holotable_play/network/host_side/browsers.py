"""The seats that are played in a browser, and the windows that have a table's link or a seat's own open."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from holotable_core.engine.messages import Message
from holotable_core.engine.text import normalized
from holotable_play.host.protocol import RefusedError
from holotable_play.network.host_side.hosted_game import HostedGame
from holotable_play.network.host_side.room import Pages, Room
from holotable_play.network.links import fresh_code, table_id_in
from holotable_play.rate_limit import RateLimit
from holotable_play.selection import Selection

MOST_WATCHERS = 50

UNKNOWN = Message("This link doesn't work. It may be cut short, or out of date. Ask for it again.")
_REPLACED = Message("Your seat is open in another window.")
_FULL = Message("Too many people are watching this table. Try again later.")


@dataclass(eq=False)
class Window:
    id: str  # It stays the same when the window connects again.
    name: str | None  # Of the person whose own link it has.
    code: str  # Of that link, or of the table's.
    notices: list[Message] = field(default_factory=list)  # It has yet to show these.
    farewell: RefusedError | None = None  # Why it must close.
    is_hidden: bool = False  # It is behind another tab, or its phone is locked.
    is_lost: bool = False  # Its connection broke, so it may not have shown the last that it was sent.


class Browsers:
    """It raises `RefusedError`, and `SaveError` if a change to the seats can't be kept."""

    def __init__(self, hosted: HostedGame) -> None:
        self._hosted = hosted
        self.windows: list[Window] = []
        self.selections: dict[int, Selection] = {}  # By seat, so that a lost connection loses no pick.
        self.arrivals = RateLimit(20, 5)  # Of watchers at a game, since each is told its whole story.
        self._closed: RefusedError | None = None

    @property
    def pages(self) -> Pages:
        assert self._hosted.room.pages
        return self._hosted.room.pages

    def seat_of(self, window: Window) -> int | None:
        return self._hosted.room.browser_seat_of(window.name)

    @property
    def present(self) -> list[int | None]:
        """The seat of each window. A watcher has none."""
        return [*map(self.seat_of, self.windows)]

    def enter(self, code: str, window_id: str, *, is_returning: bool, is_hidden: bool = False) -> Window:
        """The newest window has the seat. One that only comes back, as when a phone wakes, is not new."""
        if not (names := self.pages.holders_of(code)):
            raise RefusedError(UNKNOWN)
        if self._closed:
            raise type(self._closed)(self._closed.message)
        if not names[0] and is_returning and window_id in self.pages.takers:
            return self.enter(self.pages.takers[window_id], window_id, is_returning=True, is_hidden=is_hidden)
        window = Window(window_id, names[0], code, is_hidden=is_hidden)
        alike = [each for each in self.windows if each.name == window.name]
        if window.name and is_returning and any(each.id != window.id for each in alike):
            raise RefusedError(_REPLACED)
        if window.name:
            self.dismiss(alike, RefusedError(_REPLACED))
        elif len(alike) >= MOST_WATCHERS and self._hosted.room.free_seats:  # It may have come for one.
            self.dismiss(alike[:1], RefusedError(_FULL))
        elif len(alike) >= MOST_WATCHERS:
            raise RefusedError(_FULL)
        self.windows.append(window)
        self._hosted.changed()
        return window

    def leave(self, window: Window, *, is_lost: bool = False) -> None:
        window.is_lost = is_lost and not window.is_hidden
        if window in self.windows:
            self.windows.remove(window)
            self._hosted.changed()

    def dismiss(self, windows: list[Window], farewell: RefusedError) -> None:
        self.windows = [window for window in self.windows if window not in windows]
        for window in windows:
            window.farewell = farewell

    def close(self, farewell: RefusedError) -> None:
        self._closed = farewell
        self.dismiss(self.windows, farewell)

    async def take(self, window: Window, seat: int, name: str = "") -> None:
        """Under another name, if one is given."""
        async with self._hosted.changing_the_room:
            room = self._hosted.room
            if self.seat_of(window) is not None:
                raise RefusedError(Message("You have a seat already."))
            if seat not in room.free_seats:
                raise RefusedError(Message("That seat is taken."))
            room, name = self._renamed(seat, name or room.names[seat])
            await self._give_a_code(room, seat, window.id)
            window.name, window.code = name, self.pages.seat_codes[name]
        self._hosted.changed()

    async def revoke(self, seat: int) -> None:
        """The seat gets a new code. It is never free again, since it may have a hand."""
        async with self._hosted.changing_the_room:
            room = self._hosted.room
            if seat not in room.browsers or (seat in room.free_seats and not self._hosted.relay):
                raise RefusedError(
                    Message("Only a seat that someone has taken by the table's link has one of its own.")
                )
            await self._give_a_code(room, seat)
            farewell = Message("The host has replaced this seat's link. Ask them for the new one.")
            self.dismiss(
                [window for window in self.windows if self.seat_of(window) == seat], RefusedError(farewell)
            )

    async def rename(self, seat: int, name: str) -> None:
        async with self._hosted.changing_the_room:
            old, (room, new) = self._hosted.room.names[seat], self._renamed(seat, name)
            await self._hosted.keep(room)
            for window in self.windows:
                window.name = new if window.name == old else window.name
        self._hosted.changed()

    def _renamed(self, seat: int, name: str) -> tuple[Room, str]:
        """The room as it would be, and the name. Whoever gives a free seat's name is moved to that seat."""
        room, codes = self._hosted.room, self.pages.seat_codes
        if seat not in room.browsers or self._hosted.relay:
            raise RefusedError(Message("Only the name of a browser's seat can be changed, before the game."))
        old, name = room.names[seat], name.strip()
        free = [room.names[each] for each in room.free_seats if old in codes]
        meant = [each for each in free if normalized(each) == normalized(name)]
        if (name := next(iter(meant), name)) != old and name in codes:
            raise RefusedError(Message("Someone else here is called {player}.", player=name))
        pages = replace(self.pages, seat_codes={name if each == old else each: codes[each] for each in codes})
        entries = [f"browser:{name}" if s == seat else each for s, each in enumerate(room.entries)]
        return room.seating(room.entries if meant else entries, pages=pages), name

    async def _give_a_code(self, room: Room, seat: int, window_id: str = "") -> None:
        pages = room.pages
        assert pages
        code = fresh_code(table_id_in(pages.table_code))
        takers = pages.takers | ({window_id: code} if window_id else {})
        pages = replace(pages, seat_codes=pages.seat_codes | {room.names[seat]: code}, takers=takers)
        await self._hosted.keep(replace(room, pages=pages))
