"""Finding the album and the cards that a command names."""

from pathlib import Path

from holotable_core.albums.album import Album, AlbumError
from holotable_core.defi import DEFI
from holotable_core.engine.messages import Message, listed, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import nearest, normalized, quoted
from holotable_saves.albums.opening import StoredAlbum
from holotable_saves.albums.stored import Albums
from holotable_saves.errors import FileError
from holotable_saves.library.names import index_of_name
from holotable_saves.packs.collections import card_finder
from holotable_tui.cli.parameters import pack_in
from holotable_tui.cli.streams import as_typed
from holotable_tui.language import translated

REFUSED = 1  # The exit status of a swap or an order.

A_CARD = Message("CARD")
NO_ALBUMS = Message(
    "There are no albums yet. Start one with: holotable play defi --album NAME --rival Moustique"
)


def albums_of(name: str, albums: Albums) -> list[StoredAlbum]:
    """A person has one for each pack. Raises `FileError` if they have none."""
    names = list(dict.fromkeys([each.album.name for each in albums]))
    if (index := index_of_name(name, names)) is None:
        others = Message("There are albums for {players}.", players=listed(map(shown_name, names)))
        problem = Message("{name} has no album.", name=quoted(name))
        raise FileError(sentences(problem, *albums.problems, others if names else NO_ALBUMS))
    return [each for each in albums if normalized(each.album.name) == normalized(names[index])]


def one_album(name: str, albums: Albums, file: Path | None) -> Album:
    """Their only one, or else that of the pack in the file, or of the built-in pack."""
    found = albums_of(name, albums)
    if len(found) == 1 and not file:
        return found[0].album
    pack = pack_in(file, DEFI) or DEFI.pack
    if stored := albums.get(found[0].album.name, pack):
        return stored.album
    raise AlbumError(
        Message(
            "{player} has no album of {pack}. Name another with --pack.", player=name, pack=pack.quoted_name
        )
    )


def cards_named(names: tuple[str, ...], album: Album) -> tuple[str, ...]:
    """As the pack has them, or as they are shown."""
    pack, find = album.pack, card_finder(album.pack)
    shown = {translated(pack.shown(card)): card for card in pack.collectable()}
    by_shown = {normalized(text): card for text, card in shown.items()}
    cards = []
    for name in map(as_typed, names):
        if (card := find(name) or by_shown.get(normalized(name))) is None:
            problem = Message("{name} is not a card of {pack}.", name=quoted(name), pack=pack.quoted_name)
            meant = nearest(name, shown)
            raise AlbumError(
                sentences(problem, Message("Did you mean {name}?", name=quoted(meant)) if meant else None)
            )
        cards.append(card)
    return tuple(cards)
