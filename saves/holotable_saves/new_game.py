"""Beginning a saved game from what a person asks for."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext

from msgspec.structs import replace

from holotable_core.bots.players import read_players
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import Player, Stake
from holotable_core.engine.game import Game
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import set_up
from holotable_core.engine.text import folded, listed, quoted
from holotable_saves.album import Album, album_of
from holotable_saves.disk import Lock
from holotable_saves.home import folder
from holotable_saves.shelf import is_shelved
from holotable_saves.sitting import Sitting, fresh_seed

_BUSY = "Another window is beginning a game for keeps. Try again in a moment."


def begin_game(
    game: Game,
    players: Sequence[str | Player],
    *,
    seed: str | None = None,
    options: Mapping[str, int | str] | None = None,
    pack: Pack | None = None,
    collections: Mapping[str, Sequence[str]] | None = None,
    albums: Collection[str] = (),
    take_backs: bool | None = None,
) -> Sitting:
    """`collections` has cards by their player's name, and `albums` names those who play for keeps."""
    seated = list(read_players(players))
    pack = pack or game.pack
    for name, cards in (collections or {}).items():
        seat = _seat_without_cards(name, seated)
        seated[seat] = replace(seated[seat], collection=tuple(cards))
    # Held until the log is written, so that two windows can't both open a game from one album.
    with Lock(folder("games"), busy=_BUSY) if albums else nullcontext():
        for name in albums:
            seat = _seat_without_cards(name, seated)
            seated[seat] = _with_album(seated[seat], album_of(seated[seat].name, pack))
        started = set_up(
            game,
            seated,
            fresh_seed() if seed is None else seed,
            seed_chosen=seed is not None,
            options=options,
            pack=pack,
            take_backs=take_backs,
        )
        return Sitting.begin(game, started)


def _seat_without_cards(name: str, players: Sequence[Player]) -> int:
    for seat, player in enumerate(players):
        if folded(player.name) == folded(name):
            if player.collection or player.album:
                raise SetupError(f"{quoted(name)} brings cards twice. Give them one collection or one album.")
            return seat
    names = listed([quoted(player.name) for player in players], "or")
    raise SetupError(f"Nobody in this game is called {quoted(name)}. Give the cards to {names}.")


def _with_album(player: Player, album: Album) -> Player:
    if player.bot:
        raise SetupError(f"{quoted(player.name)} is a bot, and only people have albums. Name a person.")
    if path := album.open_game:
        if album.problem:
            advice = f"It is damaged at {album.problem} Put back a sound copy of {path}, or move it away."
        elif is_shelved(path):
            advice = f"Finish it first: holotable resume {path.stem}"
        else:
            advice = "It is in the bin, where it still counts. Restore it, and finish it first."
        raise SetupError(f"{album.name}'s album is at stake in the game {path.stem}. {advice}")
    cards = tuple(card for card, copies in album.cards.items() for _ in range(copies))
    return replace(player, collection=cards, album=Stake(album.name, album.fingerprint))
