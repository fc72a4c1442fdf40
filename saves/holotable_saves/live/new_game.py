"""Beginning a saved game from what a person asks for."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from typing import TypedDict, Unpack

from msgspec.structs import replace

from holotable_core.bots.players import read_players
from holotable_core.engine.errors import SetupError
from holotable_core.engine.events import LocalDice, Player, Stake, Started
from holotable_core.engine.game import Game
from holotable_core.engine.messages import Message, either, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.pack import Pack
from holotable_core.engine.setup import set_up
from holotable_core.engine.text import quoted
from holotable_saves.files.disk import saving
from holotable_saves.files.home import folder
from holotable_saves.files.locked_file import LockedFile
from holotable_saves.library.album import Album, album_of
from holotable_saves.library.names import index_of_name
from holotable_saves.library.saved_games import is_in_library
from holotable_saves.live.open_game import OpenGame, fresh_seed

_BUSY = Message("Another window is beginning a game for keeps. Try again in a moment.")


class GameRequest(TypedDict, total=False):
    """What a person may ask of a new game. Whatever is left out is as usual."""

    seed: str | None
    options: Mapping[str, int | str] | None
    pack: Pack | None
    collections: Mapping[str, Sequence[str]] | None  # Cards, by their player's name.
    albums: Collection[str]  # The names of those who play for keeps.
    take_backs: bool | None
    dice: LocalDice
    hints: bool | None  # As usual they are on, unless someone plays for keeps.


def begin_game(game: Game, players: Sequence[str | Player], **request: Unpack[GameRequest]) -> OpenGame:
    # Held until the log is written, so that two windows can't both open a game from one album.
    with _lock_albums() if request.get("albums") else nullcontext():
        return OpenGame.begin(game, plan_game(game, players, **request))


def _lock_albums() -> LockedFile:
    path = folder("locks") / "albums.lock"
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return LockedFile(path, _BUSY)


def plan_game(game: Game, players: Sequence[str | Player], **request: Unpack[GameRequest]) -> Started:
    """The checked record 0 of such a game. Nothing is written."""
    seated = list(read_players(players))
    pack, seed = request.get("pack") or game.pack, request.get("seed")
    for name, cards in (request.get("collections") or {}).items():
        seat = _seat_without_cards(name, seated)
        seated[seat] = replace(seated[seat], collection=tuple(cards))
    for name in request.get("albums", ()):
        seat = _seat_without_cards(name, seated)
        seated[seat] = _with_album(seated[seat], album_of(seated[seat].name, pack))
    hints = request.get("hints")
    return set_up(
        game,
        seated,
        fresh_seed() if seed is None else seed,
        seed_chosen=seed is not None,
        options=request.get("options"),
        pack=pack,
        take_backs=request.get("take_backs"),
        dice=request.get("dice", "seed"),
        hints=not request.get("albums") if hints is None else hints,
    )


def _seat_without_cards(name: str, players: Sequence[Player]) -> int:
    names = [player.name for player in players]
    if (seat := index_of_name(name, names)) is None:
        raise SetupError(
            Message(
                "Nobody in this game is called {name}. Give the cards to {names}.",
                name=quoted(name),
                names=either(map(_quoted_name, names)),
            )
        )
    if players[seat].collection or players[seat].album:
        raise SetupError(
            Message("{name} brings cards twice. Give them one collection or one album.", name=quoted(name))
        )
    return seat


def _quoted_name(name: str) -> str:
    shown = shown_name(name)
    return Message('"{text}"', text=shown) if isinstance(shown, Message) else quoted(name)


def _with_album(player: Player, album: Album) -> Player:
    if player.bot:
        raise SetupError(
            Message(
                "{name} is a bot, and only people have albums. Name a person.", name=_quoted_name(player.name)
            )
        )
    if path := album.open_game:
        if album.problem:
            advice = Message(
                "It is damaged. {problem} Put back an undamaged copy of {path}, or move it away.",
                problem=album.problem,
                path=str(path),
            )
        elif is_in_library(path):
            advice = Message(
                "If it continued in another folder, bring it back with holotable import. "
                "Otherwise finish it first: holotable resume {save}",
                save=path.stem,
            )
        else:
            advice = Message("It is in the bin, where it still counts. Restore it, and finish it first.")
        problem = Message(
            "{player}'s album is at stake in the game {save}.", player=album.name, save=path.stem
        )
        raise SetupError(sentences(problem, advice))
    cards = tuple(card for card, copies in album.cards.items() for _ in range(copies))
    return replace(player, collection=cards, album=Stake(album.name, album.fingerprint))
