"""What a host keeps beside the log, so that it can come back with the same invitations."""

import hmac
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from holotable_core.bots.players import guest_named, read_players
from holotable_core.engine.errors import HolotableError, SetupError
from holotable_core.engine.events import Digest, GameId, Player, Started
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import set_up
from holotable_core.games import game_named
from holotable_play.host.open_game import fresh_id, fresh_seed
from holotable_play.network.addresses import DEFAULT_PORT, Address, own_hosts, read_address, read_reachable
from holotable_play.network.invitation import Invitation
from holotable_play.network.messages import Token
from holotable_play.network.tls import Identity, host_context, new_identity
from holotable_saves.files.disk import write_whole
from holotable_saves.library.remote_files import RemoteFile, damaged, read_head, room_path

_ANY_CHAIN = "0" * 64


class Room(RemoteFile, frozen=True, kw_only=True):
    id: GameId
    options: dict[str, int | str]
    pack: Any
    identity: Identity
    tokens: dict[int, Token]  # By guest's seat.
    spectators_token: Token
    listen: Address
    address: str | None  # For the invitations, where it isn't the one listened on.
    # By seat, from each guest's `Claim`, once the game has begun.
    keys: dict[int, Digest] = msgspec.field(default_factory=dict)
    owed: tuple[int, ...] = ()  # The guests who have yet to say that they have this game's log.
    earlier: dict[Digest, GameId] = msgspec.field(default_factory=dict)  # Games before a rematch.

    @classmethod
    def read(cls, path: Path) -> Self:
        room = read_head(path, cls)
        try:
            room = replace(room, pack=msgspec.convert(room.pack, game_named(room.game).pack_type))
            host_context(room.identity)
            room.check()
        except (ValueError, OSError, HolotableError):
            raise damaged(path) from None
        return room

    def check(self) -> None:
        """Raises `HolotableError` unless its guests can be invited, and its game can begin."""
        self.invitations()
        if set(self.started(fresh_seed(), dict.fromkeys(self.tokens, _ANY_CHAIN)).guests) != set(self.tokens):
            raise damaged(self.path)

    @property
    def path(self) -> Path:
        return room_path(self.id)

    @property
    def own_seats(self) -> tuple[int, ...]:
        return tuple([s for s, player in enumerate(self.players) if not player.bot and s not in self.tokens])

    def saved(self, **changes: Any) -> Self:
        room = replace(self, **changes)
        write_whole(room.path, msgspec.json.encode(room) + b"\n")
        return room

    def delivered_to(self, seat: int) -> Self:
        """Once every guest has the log, the keys are of no more use."""
        if owed := tuple([each for each in self.owed if each != seat]):
            return self.saved(owed=owed)
        self.discard()
        return replace(self, owed=())

    def discard(self) -> None:
        with suppress(OSError):  # If it stays, it only offers a game that nobody needs.
            self.path.unlink()

    def started(self, seed: str, chains: Mapping[int, str]) -> Started:
        players = [replace(player, chain=chains.get(seat)) for seat, player in enumerate(self.players)]
        settings = {"options": self.options, "pack": self.pack, "take_backs": False, "hints": False}
        return set_up(game_named(self.game), players, seed, seed_chosen=False, dice="shared", **settings)

    def invitations(self) -> dict[int | None, Invitation]:
        """By seat, and then that for spectators."""
        if self.address:
            address = read_reachable(self.address, self.listen.port or DEFAULT_PORT)
        else:
            address = (
                self.listen._replace(host=own_hosts()[0][0]) if self.listen.is_everywhere else self.listen
            )
        fingerprint = self.identity.fingerprint
        return {seat: Invitation(address, fingerprint, token) for seat, token in self._all_tokens()}

    def seats_with(self, token: str) -> list[int | None]:
        """One, or none if the token is wrong."""
        return [seat for seat, each in self._all_tokens() if hmac.compare_digest(each, token)]

    def _all_tokens(self) -> list[tuple[int | None, str]]:
        return [*self.tokens.items(), (None, self.spectators_token)]


def plan_room(
    game: Game,
    entries: Sequence[str | Player],
    *,
    options: Mapping[str, int | str] | None = None,
    pack: Pack | None = None,
    listen: str | None = None,
    address: str | None = None,
) -> Room:
    """A checked room, which isn't saved yet. Among the players, `guest:NAME` is on another machine."""
    guests = {seat: name for seat, entry in enumerate(entries) if (name := guest_named(entry)) is not None}
    if not guests:
        raise SetupError(Message("A hosted game needs a guest, as in: Ana,guest:Ben"))
    room = Room(
        game=game.name,
        players=read_players([Player(guests[s]) if s in guests else each for s, each in enumerate(entries)]),
        id=fresh_id(),
        options=dict(options or {}),
        pack=pack or game.pack,
        identity=new_identity(),
        tokens={seat: os.urandom(16).hex() for seat in guests},
        spectators_token=os.urandom(16).hex(),
        listen=read_address(listen) if listen else Address(),
        address=address or None,
    )
    room.check()
    return room
