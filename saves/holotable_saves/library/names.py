"""Finding the player whom a person names."""

from collections.abc import Sequence

from holotable_core.engine.names import shown_name
from holotable_core.engine.text import normalized
from holotable_core.language.translation import spellings


def index_of_name(typed: str, names: Sequence[str]) -> int | None:
    """By a name as the log has it, or failing that as it is shown, in any case and without accents."""
    for forms in ([{name} for name in names], [spellings(shown_name(name)) for name in names]):
        for index, spelt in enumerate(forms):
            if normalized(typed) in map(normalized, spelt):
                return index
    return None
