"""All that a page and its server send each other. Each message is one JSON object."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from holotable_core.engine.messages import Message
from holotable_play.host.protocol import RefusedError
from holotable_play.network.requests import Codes, Word

State = Literal["seats", "waiting", "asking", "over"]
Panel = Literal["table", "story", "scores", "cards", "rules", "chat", "notices", "new"]


# From a page. A button's message is its `data-` attributes, so numbers come as text.


class FromPage(Struct, frozen=True, tag_field="do", tag=str.lower):
    pass


class Hello(FromPage, frozen=True):
    code: Word
    window: Word = ""
    is_returning: bool = False  # It has connected again by itself.
    languages: Annotated[tuple[Word, ...], Meta(max_length=50)] = ()
    is_still: bool = False  # Its reader has asked for reduced motion.
    is_hidden: bool = False
    # What this browser remembers of a server, for its list of tables.
    club: Word = ""
    seats: Codes = ()


class Take(FromPage, frozen=True):
    seat: int
    name: str = ""


class Rename(FromPage, frozen=True):
    name: str


class Tick(FromPage, frozen=True):
    """Pick an option, without playing it."""

    prompt: Word
    option: int


class Confirm(FromPage, frozen=True):
    prompt: Word


class Skip(FromPage, frozen=True):
    """Cut a motion or a pause short."""


class Leave(FromPage, frozen=True):
    """Hand the seat to the padawan."""


class Say(FromPage, frozen=True):
    text: str


class Show(FromPage, frozen=True):
    panel: Panel


class Speak(FromPage, frozen=True):
    language: Word


class Zoom(FromPage, frozen=True):
    """Between the whole board and the pawn that moves."""


class Replay(FromPage, frozen=True):
    """Go to a position, or some steps on. With neither, go back to the result."""

    position: int | None = None
    by: int = 0


class Download(FromPage, frozen=True):
    pass


class Wish(FromPage, frozen=True):
    game: Word


class Hide(FromPage, frozen=True):
    """It has gone out of sight, or come back."""

    is_hidden: bool


class Subscribe(FromPage, frozen=True):
    is_wanted: bool


class SeatABot(FromPage, frozen=True):
    seat: int


class Open(FromPage, frozen=True):
    """The club's form for a new table."""

    fields: Annotated[dict[Word, Word], Meta(max_length=50)]


FromAPlayer = Rename | Wish | Subscribe | SeatABot
Costly = FromAPlayer | Take | Say | Speak | Download | Open
Tap = Tick | Confirm | Skip | Leave | Show | Zoom | Replay | Hide | Costly

INVALID = Message("It was not a valid message.")
TOO_FAST = Message("That was too much at once. Wait a moment.")
_DECODER = msgspec.json.Decoder(Hello | Tap, strict=False)


def decode(data: str | bytes) -> Hello | Tap:
    """Raises `RefusedError`."""
    try:
        message: Hello | Tap = _DECODER.decode(data)
    except (ValueError, RecursionError):
        raise RefusedError(INVALID) from None
    return message


# To a page


class Changes(Struct, omit_defaults=True):
    """What is different from before. With nothing in it, it only shows that the host is still there."""

    marks: dict[str, str] = {}  # The `data-` attributes of the body, with its `State`.
    title: str = ""
    pictures: str = ""  # Symbols to keep, which parts then use.
    parts: dict[str, str] = {}  # What is inside each element, by its id.
    story: tuple[int, str] | None = None  # How many items of it stay, and what follows them.
    news: list[str] = []  # For a screen reader.
    notices: list[str] = []
    codes: tuple[str, str] | None = None  # The table's, and that of the seat which this window has.
    file: tuple[str, str] | None = None  # A name, and what to save under it.
    go_to: str = ""  # The code of a table that it has opened.
    farewell: str = ""
    may_return: bool = False  # After the farewell, the page should keep trying.
