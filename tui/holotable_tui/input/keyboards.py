"""What a key was meant as, on a keyboard with another layout or with a lock on."""

import unicodedata
from collections.abc import Iterator

from textual.events import Key
from textual.keys import key_to_character

_BY_POSITION = {
    # A French keyboard needs Shift for its digits. On a Mac, and in Belgium, 6 and 8 have other signs.
    **dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True)),
    # Russian, Ukrainian and Greek letters. None is taken for q, since a guess must never quit.
    **dict(zip("цукенгшщзфывапролдячсмитьі", "wertyuiopasdfghjklzxcvbnms", strict=True)),
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True)),
}
# The keypad's own names in newer terminals, and Enter as some others send it.
_SAME_AS = {"add": "plus", "subtract": "minus", "divide": "slash", "equal": "equals_sign", "ctrl+j": "enter"}


def other_readings(event: Key) -> Iterator[str]:
    """The keys that this one may stand for where it means nothing itself, the likeliest first."""
    key = event.key.removeprefix("shift+")
    yield _SAME_AS.get(key, key)
    control = "ctrl+" if key.startswith("ctrl+") else ""
    if character := key_to_character(key.removeprefix(control)) or event.character:
        yield control + character.swapcase()  # Caps Lock
        if len(character) == 1 and character.isdecimal():
            yield control + str(unicodedata.decimal(character))
        if same_place := _BY_POSITION.get(character.lower()):
            yield control + same_place
