"""Finding the album that a command names."""

from holotable_core.engine.messages import Message, listed, sentences
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import normalized, quoted
from holotable_saves.albums.opening import StoredAlbum
from holotable_saves.albums.stored import Albums
from holotable_saves.errors import FileError
from holotable_saves.library.names import index_of_name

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
