"""Beginning a saved game from what a person asks for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypedDict, Unpack

from msgspec.structs import replace

from holotable_core.albums.album import Album
from holotable_core.albums.results import seat_for
from holotable_core.albums.rivals import RIVALS, Rival, rival_of
from holotable_core.bots.players import read_players
from holotable_core.defi import DEFI
from holotable_core.defi.pack import DefiPack
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import LocalDice, Player, Started
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, either
from holotable_core.engine.names import shown_name
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import check_name, check_text, set_up
from holotable_core.engine.text import MAX_SENTENCE, quoted, quoted_as_shown
from holotable_play.host.open_game import OpenGame, fresh_seed
from holotable_saves.albums.changes import lock_albums
from holotable_saves.albums.seating import with_albums
from holotable_saves.library.names import index_of_name


class GameRequest(TypedDict, total=False):
    """What a person may ask of a new game. Whatever is left out is as usual."""

    seed: str | None
    options: Mapping[str, int | str] | None
    pack: Pack | None
    collections: Mapping[str, Sequence[str]] | None  # Cards, by their player's name.
    albums: Collection[str]  # The names of those who play for keeps. Any rivals are the first one's.
    accept_pack: bool  # They have agreed to what an edited pack changes in their albums.
    take_backs: bool | None
    dice: LocalDice
    hints: bool | None  # As usual they are on, unless someone plays for keeps.


def begin_game(game: Game, players: Sequence[str | Player], **request: Unpack[GameRequest]) -> OpenGame:
    if not request.get("albums"):
        return OpenGame.begin(game, plan_game(game, players, **request))
    with lock_albums():  # So that two windows can't both open a game from one album.
        open_game = OpenGame.begin(game, plan_game(game, players, **request))
        open_game.update_albums(has_lock=True)
        return open_game


def begin_against(album: Album, rival: Rival, real_cards: Sequence[str] = ()) -> OpenGame:
    """One battle for keeps, by the printed rules. A new album may start from its owner's `real_cards`."""
    players = [Player(album.name), seat_for(rival, [album.name])]
    collections = {album.name: real_cards} if real_cards else None
    return begin_game(DEFI, players, pack=album.pack, albums=[album.name], collections=collections)


def plan_game(game: Game, players: Sequence[str | Player], **request: Unpack[GameRequest]) -> Started:
    """The checked record 0 of such a game. Nothing is written."""
    seated = list(read_players(players))
    pack, chosen = request.get("pack") or game.pack, request.get("seed")
    seed = fresh_seed() if chosen is None else chosen
    collections = request.get("collections") or {}
    for seat, cards in zip(_seats_of(collections, seated), collections.values(), strict=True):
        seated[seat] = replace(seated[seat], collection=tuple(cards))
    if keepers := _seats_of(request.get("albums", ()), seated):
        seated = _for_keeps(game, seated, keepers, pack, seed, request.get("accept_pack", False))
    elif any(rival_of(game, player.bot) and not player.collection for player in seated):
        raise SetupError(Message("A rival plays only for keeps. Seat a person who plays from their album."))
    hints = request.get("hints")
    return set_up(
        game,
        seated,
        seed,
        seed_chosen=chosen is not None,
        options=request.get("options"),
        pack=pack,
        take_backs=request.get("take_backs"),
        dice=request.get("dice", "seed"),
        hints=not request.get("albums") if hints is None else hints,
    )


def _seats_of(wanted: Iterable[str], players: Sequence[Player]) -> list[int]:
    names = [player.name for player in players]
    seats = []
    for name in wanted:
        if (seat := index_of_name(name, names)) is None:
            raise SetupError(
                Message(
                    "Nobody in this game is called {name}. Give the cards to {names}.",
                    name=quoted(name),
                    names=either(map(_quoted_name, names)),
                )
            )
        if seat in seats or players[seat].bot in RIVALS:
            raise SetupError(
                Message(
                    "{name} brings cards twice. Give them one collection or one album.", name=quoted(name)
                )
            )
        seats.append(seat)
    return seats


def _for_keeps(
    game: Game, players: list[Player], seats: list[int], pack: Pack, seed: str, accept_pack: bool
) -> list[Player]:
    for player in [players[seat] for seat in seats]:
        if player.bot:
            raise SetupError(
                Message(
                    "{name} is a bot, and only people have albums. Name a person.",
                    name=_quoted_name(player.name),
                )
            )
    if not isinstance(pack, DefiPack):
        raise SetupError(
            Message("{game} has no cards to collect. Play it with no collection or album.", game=game.title)
        )
    check_text(Message("The seed"), seed, MAX_SENTENCE)
    for player in players:  # An album's seed and file are named from these.
        check_name(Message("A player's name"), player.name)
    return with_albums(players, seats, pack, seed, accept_pack=accept_pack)


def _quoted_name(name: str) -> str:
    return quoted_as_shown(shown_name(name))
