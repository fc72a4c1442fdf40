"""Finding the player whom a person names."""

from collections.abc import Sequence

from holotable_core.engine.errors import SetupError
from holotable_core.engine.messages import Message, either
from holotable_core.engine.names import shown_name
from holotable_core.engine.text import normalized, quoted
from holotable_core.language.translation import spellings


def index_of_name(typed: str, names: Sequence[str]) -> int | None:
    """By a name as the log has it, or failing that as it is shown, in any case and without accents."""
    for forms in ([{name} for name in names], [spellings(shown_name(name)) for name in names]):
        for index, spelt in enumerate(forms):
            if normalized(typed) in map(normalized, spelt):
                return index
    return None


def seat_named(typed: str, names: Sequence[str]) -> int:
    """The same, among a game's players. Raises `SetupError`."""
    if (seat := index_of_name(typed, names)) is None:
        raise SetupError(
            Message(
                "Nobody in this game is called {name}. Use {names}.",
                name=quoted(typed),
                names=either(map(shown_name, names)),
            )
        )
    return seat
