"""What a host keeps beside the log, so that it can come back with the same invitations and links."""

import hmac
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from holotable_core.bots.players import browser_named, guest_named, read_players
from holotable_core.engine.errors import HolotableError, SetupError
from holotable_core.engine.events import Digest, GameId, Player, Started
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import set_up
from holotable_core.games import game_named
from holotable_play.host.open_game import fresh_id, fresh_seed
from holotable_play.network.addresses import DEFAULT_PORT, Address, read_address, read_reachable
from holotable_play.network.invitation import Invitation
from holotable_play.network.links import Code, fresh_code, is_same_code, read_url
from holotable_play.network.messages import Token
from holotable_play.network.tls import Identity, host_context, new_identity
from holotable_saves.files.disk import write_whole
from holotable_saves.library.remote_files import RemoteFile, damaged, read_head, room_path

_ANY_CHAIN = "0" * 64


class Pages(msgspec.Struct, frozen=True):
    """What browsers reach. It stays the same from one game to the next."""

    port: int
    url: str | None  # For the links, where a tunnel or a proxy stands in front.
    table_code: Code
    seat_codes: dict[str, Code]  # By the name of whoever has taken a seat, even if they now sit a game out.
    takers: dict[str, Code] = {}  # By window, a seat's code, which may never have reached it.

    def holders_of(self, code: str) -> list[str | None]:
        """The name whose code it is, or None for the table's. There are none if it is wrong."""
        codes = [(None, self.table_code), *self.seat_codes.items()]
        return [name for name, each in codes if is_same_code(each, code)]


class Room(RemoteFile, frozen=True, kw_only=True):
    id: GameId
    options: dict[str, int | str]
    pack: Any
    identity: Identity | None  # Without one, no terminal can connect.
    tokens: dict[int, Token]  # By guest's seat.
    spectators_token: Token
    listen: Address
    address: str | None  # For the invitations and links, where it isn't the one listened on.
    pages: Pages | None = None
    browsers: tuple[int, ...] = ()  # The seats that are played on those.
    has_begun: bool = False
    # By seat, from each guest's `Claim`, once the game has begun.
    keys: dict[int, Digest] = msgspec.field(default_factory=dict)
    owed: tuple[int, ...] = ()  # The guests who have yet to say that they have this game's log.
    earlier: dict[Digest, GameId] = msgspec.field(default_factory=dict)  # Games before a rematch.

    @classmethod
    def read(cls, path: Path) -> Self:
        room = read_head(path, cls)
        try:
            room = replace(room, pack=msgspec.convert(room.pack, game_named(room.game).pack_type))
            if room.identity:
                host_context(room.identity)
            room.check()
        except (ValueError, OSError, HolotableError):
            raise damaged(path) from None
        return room

    def check(self) -> None:
        """Raises `HolotableError` unless its people can be invited, and its game can begin."""
        if self.address:
            self._reachable()
        started = self.started(fresh_seed(), dict.fromkeys(self.tokens, _ANY_CHAIN))
        is_reached = (self.identity or not self.tokens) and (self.pages or not self.browsers)
        if not is_reached or not {*self.tokens, *self.browsers} <= {*started.people}:
            raise damaged(self.path)

    @property
    def path(self) -> Path:
        return room_path(self.id)

    def browser_seat_of(self, name: str | None) -> int | None:
        """A watcher has none, nor has someone who sits this game out."""
        return next((seat for seat in self.browsers if self.players[seat].name == name), None)

    def for_the_next_game(self) -> Self:
        return replace(self, id=fresh_id(), has_begun=False, keys={}, owed=())

    @property
    def remote_seats(self) -> list[int]:
        return sorted([*self.tokens, *self.browsers])

    @property
    def own_seats(self) -> tuple[int, ...]:
        return tuple(
            [s for s, each in enumerate(self.players) if not each.bot and s not in self.remote_seats]
        )

    @property
    def free_seats(self) -> list[int]:
        """Those that the table's link offers."""
        return [
            seat for seat in self.browsers if self.pages and self.names[seat] not in self.pages.seat_codes
        ]

    @property
    def entries(self) -> list[str | Player]:
        """Its players, as `seating` takes them."""
        kinds = dict.fromkeys(self.tokens, "guest") | dict.fromkeys(self.browsers, "browser")
        return [f"{kinds[s]}:{each.name}" if s in kinds else each for s, each in enumerate(self.players)]

    def seating(self, entries: Sequence[str | Player], **changes: Any) -> Self:
        """A checked room with these players. A guest who was here before keeps their invitation."""
        guests = {s: name for s, each in enumerate(entries) if (name := guest_named(each)) is not None}
        browsers = {s: name for s, each in enumerate(entries) if (name := browser_named(each)) is not None}
        if not (names := guests | browsers):
            raise SetupError(Message("A hosted game needs a friend, as in Ana,browser:Ben or Ana,guest:Ben."))
        tokens = {self.names[seat]: token for seat, token in self.tokens.items()}
        room = replace(
            self,
            players=read_players(
                [Player(names[s]) if s in names else each for s, each in enumerate(entries)]
            ),
            tokens={seat: tokens.get(name) or os.urandom(16).hex() for seat, name in guests.items()},
            browsers=tuple(browsers),
            **changes,
        )
        room.check()
        return room

    def moved(self, listen: str | None, address: str | None, url: str | None) -> Self:
        """What isn't given stays. Where terminals have the port, the pages take the next."""
        where, pages = read_address(listen, self.listen.port) if listen else self.listen, self.pages
        if url and not pages:
            raise SetupError(Message("--url is only for a game with a browser: seat."))
        if pages and where.port != self.listen.port:
            pages = replace(pages, port=where.port and (where.port + bool(self.identity)) % 2**16)
        if pages and url:
            pages = replace(pages, url=read_url(url))
        kept = self.address if where.host == self.listen.host else None  # A new port alone is no move.
        (room := replace(self, listen=where, address=address or kept, pages=pages))._reachable()
        return room

    def saved(self, **changes: Any) -> Self:
        room = replace(self, **changes)
        write_whole(room.path, msgspec.json.encode(room) + b"\n")
        return room

    def delivered_to(self, seat: int, *, keep: bool = False) -> Self:
        """Once every guest has the log, the keys are of no more use."""
        if (owed := tuple([each for each in self.owed if each != seat])) or keep:
            return self.saved(owed=owed)
        self.discard()
        return replace(self, owed=())

    def discard(self) -> None:
        with suppress(OSError):  # If it stays, it only offers a game that nobody needs.
            self.path.unlink()

    def started(self, seed: str, chains: Mapping[int, str]) -> Started:
        return set_up(
            game_named(self.game),
            [replace(player, chain=chains.get(seat)) for seat, player in enumerate(self.players)],
            seed,
            seed_chosen=False,
            options=self.options,
            pack=self.pack,
            take_backs=False,
            dice="shared" if chains else "seed",
            hints=False,
            hosted=True,
        )

    def invitations(self) -> dict[int | None, Invitation]:
        """By seat, and then that for spectators."""
        if not self.identity:
            return {}
        address, fingerprint = self._reachable(), self.identity.fingerprint
        return {seat: Invitation(address, fingerprint, token) for seat, token in self._all_tokens()}

    def pages_url(self) -> str:
        """What comes before the `#` of each link."""
        assert self.pages
        address = self._reachable()
        return (
            self.pages.url
            or f"http://{address._replace(port=self.pages.port) if self.identity else address}/"
        )

    def seats_with(self, token: str) -> list[int | None]:
        """One, or none if the token is wrong."""
        return [seat for seat, each in self._all_tokens() if hmac.compare_digest(each, token)]

    def _all_tokens(self) -> list[tuple[int | None, str]]:
        """A terminal can check only a game with shared dice, so it can watch no other."""
        return [*self.tokens.items(), (None, self.spectators_token)] if self.tokens else []

    def _reachable(self) -> Address:
        if self.address:
            return read_reachable(self.address, self.listen.port or DEFAULT_PORT)
        return self.listen.reachable


def plan_room(
    game: Game,
    entries: Sequence[str | Player],
    *,
    options: Mapping[str, int | str] | None = None,
    pack: Pack | None = None,
    listen: str | None = None,
    address: str | None = None,
    url: str | None = None,
) -> Room:
    """A checked room, which isn't saved yet. `guest:NAME` and `browser:NAME` are on other machines."""
    has_guests = any(guest_named(each) is not None for each in entries)
    has_browsers = any(browser_named(each) is not None for each in entries)
    room = Room(
        game=game.name,
        players=(),
        id=fresh_id(),
        options=dict(options or {}),
        pack=pack or game.pack,
        identity=new_identity() if has_guests else None,
        tokens={},
        spectators_token=os.urandom(16).hex(),
        listen=Address(),
        address=None,
        pages=Pages(DEFAULT_PORT + has_guests, None, fresh_code(), {}) if has_browsers else None,
    )
    return room.moved(listen, address, url).seating(entries)
